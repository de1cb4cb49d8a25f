package program

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/sandbox"
	"github.com/ptoolkit/ptool/kit"
)

// An Executable is a program ready to run, any number of times at once.
type Executable struct {
	// Key covers the sources, headers, constants, compiler and flags.
	Key      cache.Digest
	Language string
	// Linked says that it runs inside ptool, with neither its CPU time nor its
	// memory measured or limited.
	Linked bool
	// Allowance is how far a run's peak memory may pass its limit.
	Allowance int64

	pool *sandbox.Pool
	role Role
	// args and env are templates, for values and a call's limits to fill.
	args, env   []string
	values      map[string][]string
	outOfMemory string
	data        map[string][]byte
	access      sandbox.Access

	program   kit.Program
	constants map[string]string
}

// A Call is one run of a program.
type Call struct {
	// Paths in Args must be absolute, since a linked program cannot enter Dir.
	Args []string
	// Dir is the current folder, which the program may write.
	Dir string
	// A nil Stdin is empty, and a nil Stdout goes to the result's Log.
	Stdin, Stdout *os.File
	// StdoutDir is [sandbox.Command.StdoutDir].
	StdoutDir string
	Limits    sandbox.Limits
	// Write lists other files and folders that it may write.
	Write []string
	// Explain is [sandbox.Command.Explain].
	Explain bool
}

// Run runs the program to its end, or until ctx is done. A program that fails
// is a result, not an error.
func (e *Executable) Run(ctx context.Context, call Call) (sandbox.Result, error) {
	if e.Linked {
		return e.runLinked(ctx, call)
	}
	for name, content := range e.data {
		if err := fsx.WriteFile(filepath.Join(call.Dir, name), content); err != nil {
			return sandbox.Result{}, err
		}
	}
	access, limits, values := e.access, call.Limits, maps.Clone(e.values)
	access.Write = call.Write
	setMemory(values, limits.Memory)
	if limits.Memory > 0 {
		limits.Memory += e.Allowance
	}
	result, err := e.pool.Run(ctx, sandbox.Command{
		Args: append(expand(e.args, values), call.Args...), Env: environment(call.Dir, expand(e.env, values)), Dir: call.Dir,
		Stdin: call.Stdin, Stdout: call.Stdout, StdoutDir: call.StdoutDir, Limits: limits, Access: access,
		IgnoreSIGPIPE: e.role == Interactor, GiveStdout: e.role == Interactor, Explain: call.Explain,
	})
	if err == nil && e.wasRefusedMemory(result) {
		// It asked for more than the limit, though it may have touched little.
		result.Status, result.Memory = sandbox.MemoryExceeded, max(result.Memory, call.Limits.Memory)
	}
	return result, err
}

// wasRefusedMemory reports whether a run failed with its runtime's complaint.
func (e *Executable) wasRefusedMemory(result sandbox.Result) bool {
	// These codes are a jury's verdicts, whose message may quote a solution.
	const accepted, rejected = 42, 43
	isVerdict := e.role != Solution && (result.ExitCode == accepted || result.ExitCode == rejected)
	crashed := result.Status == sandbox.Signaled || result.Status == sandbox.Exited && result.ExitCode != 0 && !isVerdict
	if !crashed || e.outOfMemory == "" || result.Log == "" {
		return false
	}
	matched, _ := regexp.MatchString(`(?m)^(?:`+e.outOfMemory+`)`, result.Log)
	return matched
}

const systemPath = "/usr/local/bin:/usr/bin:/bin"

// environment is small and fixed, so that results do not depend on the shell.
func environment(home string, overrides []string) []string {
	env := slices.Clone(overrides)
	for _, setting := range []string{"PATH=" + systemPath, "HOME=" + home, "TMPDIR=" + home, "LANG=C.UTF-8", "TZ=UTC"} {
		name, _, _ := strings.Cut(setting, "=")
		if !slices.ContainsFunc(overrides, func(other string) bool { return strings.HasPrefix(other, name+"=") }) {
			env = append(env, setting)
		}
	}
	return env
}
