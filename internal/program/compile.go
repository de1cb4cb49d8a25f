package program

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// The layout of a build's folder.
const (
	sourceDir   = "src"
	scratchDir  = "tmp"
	programFile = "program"
	classFile   = "main-class"
	failureFile = "compile-error"
)

var compileLimits = sandbox.Limits{CPU: 5 * time.Minute, Wall: 10 * time.Minute, Memory: 4 << 30, Output: 1 << 30}

// A recipe is one build, decided but not yet run.
type recipe struct {
	snapshot *Snapshot
	tool     tool
	files    []File
	sources  []string
	command  []string
	env      []string
	// goCache is the one folder outside the build that it may write.
	goCache string
}

// plan makes a recipe; goarch is "" except for a static Go build.
func (b *Builder) plan(ctx context.Context, snapshot *Snapshot, role Role, goarch string) (*recipe, error) {
	if snapshot.Language == nil || snapshot.displayName(snapshot.Main) == "" {
		return nil, errors.New("a snapshot needs a language and a main file")
	}
	for _, file := range snapshot.Files {
		if !filepath.IsLocal(file.Name) {
			return nil, fmt.Errorf("the file %q lies outside its program", file.Name)
		}
	}
	found, err := findTool(ctx, snapshot.Language)
	if err != nil {
		return nil, err
	}
	r := &recipe{snapshot: snapshot, tool: found, files: snapshot.Files, sources: snapshot.sources(), command: snapshot.Language.Compile}
	switch snapshot.Language.Name {
	case goName:
		err = b.planGo(ctx, r, role, goarch)
	case javaName:
		r.nameForJavac()
	case kotlinName:
		r.env = []string{"JAVACMD=" + found.runner}
	case scriptName:
		r.files = runnableScripts(r.files)
	}
	return r, err
}

func (r *recipe) key() cache.Digest {
	s := r.snapshot
	parts := []string{"build 1", runtime.GOOS, runtime.GOARCH, s.Language.digest().String(), s.Main, r.tool.path, r.tool.version, r.tool.runner, r.tool.runnerVersion, r.tool.libraries, digestFiles(r.files).String()}
	for _, list := range [][]string{r.command, r.env, r.sources, s.Include, slices.Sorted(maps.Keys(s.Data))} {
		parts = append(parts, cache.Key(list...).String())
	}
	return cache.Key(parts...)
}

func digestFiles(files []File) cache.Digest {
	var parts []string
	for _, file := range files {
		parts = append(parts, file.Name, cache.Sum(file.Content).String(), strconv.FormatBool(file.Executable))
	}
	return cache.Key(parts...)
}

// placeholders starts each name with "./", so that none is taken for a flag.
func (r *recipe) placeholders(dir string) map[string][]string {
	prefixed := func(prefix string, names []string) (args []string) {
		for _, name := range names {
			args = append(args, prefix+name)
		}
		return args
	}
	return map[string][]string{
		"{tool}":      {r.tool.path},
		"{runner}":    {r.tool.runner},
		"{libraries}": {r.tool.libraries},
		"{dir}":       {filepath.Join(dir, sourceDir)},
		"{program}":   {filepath.Join(dir, programFile)},
		"{main}":      {filepath.Join(dir, sourceDir, r.snapshot.Main)},
		"{sources}":   prefixed("./", r.sources),
		"{includes}":  prefixed("-I./", r.snapshot.Include),
	}
}

func (r *recipe) needsClass() bool { return slices.Contains(r.snapshot.Language.Run, "{class}") }

// build returns the folder of a successful build.
func (b *Builder) build(ctx context.Context, key cache.Digest, r *recipe) (string, error) {
	dir, err := b.folder(ctx, key, func(dir string) error { return b.compile(ctx, r, dir) })
	if err != nil {
		return "", err
	}
	log, err := os.ReadFile(filepath.Join(dir, failureFile))
	if errors.Is(err, os.ErrNotExist) {
		return dir, nil
	}
	if err != nil {
		return "", err
	}
	return "", r.snapshot.compileError(string(log))
}

func (b *Builder) folder(ctx context.Context, key cache.Digest, fill func(dir string) error) (string, error) {
	return b.folders.get(ctx, key, func() (string, error) { return b.options.Cache.Folder(ctx, key, fill) })
}

// compile fills a build's folder. A failure that would happen again is stored
// there; any other is an error, which the cache does not keep.
func (b *Builder) compile(ctx context.Context, r *recipe, dir string) error {
	headers, err := b.precompiledHeaders(ctx, r)
	if err != nil {
		return err
	}
	select {
	case b.compilers <- struct{}{}:
		defer func() { <-b.compilers }()
	case <-ctx.Done():
		return ctx.Err()
	}
	sources := filepath.Join(dir, sourceDir)
	if err := stage(sources, r.files); err != nil {
		return err
	}
	result, err := b.runCompiler(ctx, r, dir, headers)
	if headers != "" && err == nil && !result.ExitedWith(0) && mayBlameHeaders(result.Log, headers) {
		result, err = b.runCompiler(ctx, r, dir, "")
	}
	switch {
	case err != nil:
		return err
	case result.ExitedWith(0) && r.needsClass():
		class, complaint, err := mainClass(filepath.Join(dir, programFile), r.snapshot)
		if err != nil {
			return err
		}
		if result.Log = complaint; complaint == "" {
			return os.WriteFile(filepath.Join(dir, classFile), []byte(class), 0o600)
		}
	case result.ExitedWith(0):
		if r.snapshot.Language.Name != scriptName || os.Chmod(filepath.Join(sources, runScript), 0o700) == nil {
			return nil
		}
		result.Log += "the build script made no file named run\n"
	case isMachineFault(result):
		return fmt.Errorf("cannot build %s: the compiler %s\n%s", r.snapshot.displayName(r.snapshot.Main), result.Ending(), strings.TrimSpace(result.Log))
	case result.Status != sandbox.Exited || r.snapshot.Language.Name == scriptName:
		// A script may fail for want of a tool, which its key knows nothing of.
		return r.snapshot.compileError(result.Log + "the build " + result.Ending())
	}
	return os.WriteFile(filepath.Join(dir, failureFile), []byte(result.Log), 0o600)
}

// runCompiler searches the folder headers first, unless that is "".
func (b *Builder) runCompiler(ctx context.Context, r *recipe, dir, headers string) (sandbox.Result, error) {
	sources, scratch := filepath.Join(dir, sourceDir), filepath.Join(dir, scratchDir)
	values := r.placeholders(dir)
	values["{main}"] = []string{"./" + r.snapshot.Main}
	if headers != "" {
		values["{includes}"] = []string{"-I" + headers}
	}
	args := expand(r.command, values)
	if script := filepath.Join(sources, buildScript); r.snapshot.Language.Name == scriptName && fsx.IsFile(script) {
		args = scriptCommand(script)
	}
	if len(args) == 0 {
		return sandbox.Result{}, nil
	}
	if err := os.Mkdir(scratch, 0o700); err != nil {
		return sandbox.Result{}, err
	}
	env, writable := append([]string{"PATH=" + os.Getenv("PATH")}, r.env...), []string{dir}
	if r.goCache != "" {
		env, writable = append(env, "GOCACHE="+r.goCache, "GOPATH="+filepath.Join(scratch, "go")), append(writable, r.goCache)
	}
	if b.options.Busy != nil {
		defer b.options.Busy("building " + cmp.Or(r.snapshot.displayName(r.snapshot.Main), wholeLibrary))()
	}
	result, err := b.options.Sandbox.Run(ctx, sandbox.Command{
		Args: args, Env: environment(scratch, env), Dir: sources, Limits: compileLimits,
		Access: sandbox.Access{ReadAll: true, Write: writable},
	})
	return result, errors.Join(err, fsx.RemoveAll(scratch))
}

func stage(dir string, files []File) error {
	for _, file := range files {
		mode := os.FileMode(0o600)
		if file.Executable {
			mode = 0o700
		}
		if err := fsx.Stage(filepath.Join(dir, file.Name), bytes.NewReader(file.Content), mode); err != nil {
			return err
		}
	}
	return nil
}

var (
	quotedSourcePattern = lazy.Regexp(`(?m)^ *\d* \|.*$`)
	buildNamePattern    = lazy.Regexp(`\./[^:"\n]+`)
)

// isMachineFault looks in the log, because a compiler whose helper was killed
// or could not write exits just as it does for a syntax error.
func isMachineFault(result sandbox.Result) bool {
	log := strings.ToLower(quotedSourcePattern().ReplaceAllString(result.Log, ""))
	return result.Status == sandbox.Signaled || result.Status == sandbox.Exited && slices.ContainsFunc([]string{
		"no space left on device", "disk quota exceeded", "file size limit exceeded", "file too large",
		"signal terminated program", "terminated with signal", "signal: killed", "signal: terminated", "signal: interrupt",
		"out of memory", "java.lang.outofmemoryerror", "insufficient memory", "could not reserve enough space", "linker `cc` not found",
		"cannot allocate memory", "memory exhausted", "resource temporarily unavailable",
		"too many open files", "input/output error", "permission denied", "read-only file system",
		"cannot execute", "unable to execute command", "unsupported goos/goarch",
	}, func(symptom string) bool { return strings.Contains(log, symptom) })
}

// compileError puts the user's names for the files into a compiler's log.
func (s *Snapshot) compileError(log string) *CompileError {
	log = buildNamePattern().ReplaceAllStringFunc(strings.TrimPrefix(log, "# command-line-arguments\n"), func(name string) string {
		if shown := s.displayName(path.Clean(name)); shown != "" {
			return shown
		}
		// A Java source may have been moved into a folder of its old name.
		if shown := s.displayName(path.Dir(name)); shown != "" {
			return shown
		}
		return name
	})
	if strings.Contains(log, "testlib.h: No such file") || strings.Contains(log, "testlib.h' file not found") {
		log += "  hint: put testlib.h beside the program, or list its folder under `include` in the manifest or in ptool's config.yaml\n"
	}
	return &CompileError{s.displayName(s.Main), log}
}
