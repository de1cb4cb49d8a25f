// Package sandbox runs one process under limits, confined to its own files.
//
// Each run goes through a launcher: this binary, started again and taken over
// by the package's init. The launcher is small, since a child's peak memory
// starts at its parent's. It measures the process and its descendants, and
// ends them all when the run is over or its own parent dies. Confinement
// (Landlock and seccomp) stops accidents, not determined attackers.
//
// A program that fails or passes a limit is a [Result]; an error means that the
// sandbox itself could not do its job. The package knows nothing of problems,
// languages or verdicts.
package sandbox

import (
	"fmt"
	"os"
	"time"
)

// Limits bound one run. A zero field is no limit.
type Limits struct {
	CPU, Wall time.Duration
	// Memory bounds resident bytes; the stack may grow as far.
	Memory int64
	// Output bounds the size of standard output and of any file written. What
	// goes to a pipe or to Result.Log does not count.
	Output int64
}

// Access says which files a process may use, beside the system's own.
type Access struct {
	// ReadAll lets it read every file, and set the modes, owners and times of
	// those that it may write.
	ReadAll bool
	// Read and Write list files and folders. Command.Dir is always writable.
	Read, Write []string
}

// A Command is one process to run.
type Command struct {
	// Args starts with the program's absolute path.
	Args []string
	Env  []string
	Dir  string
	// A nil Stdin is empty, and a nil Stdout goes to Result.Log. As with
	// os/exec, an end of an os.Pipe goes back to blocking mode.
	Stdin, Stdout *os.File
	// StdoutDir, if given, is a scratch folder that holds Stdout. The process may
	// use any file there, and in return starts sooner.
	StdoutDir string
	Limits    Limits
	Access    Access
	// IgnoreSIGPIPE makes a write to a closed pipe fail rather than kill.
	IgnoreSIGPIPE bool
	// GiveStdout closes Stdout once the process has it, so that the reader of a
	// pipe sees its end as soon as the process closes it.
	GiveStdout bool
	// Explain lets Result.Denied name a denied read too. It slows every open,
	// so it is for repeating a run that failed.
	Explain bool
}

// Status says how a run ended.
type Status uint8

// A limit that was passed outranks the exit code or signal that followed.
const (
	Exited Status = iota
	Signaled
	CPUTimeExceeded
	WallTimeExceeded
	MemoryExceeded
	OutputExceeded
)

// A Result is what became of a process.
type Result struct {
	Status   Status `json:",omitempty"`
	ExitCode int    `json:",omitempty"`
	// Signal is a name such as SIGSEGV.
	Signal    string `json:",omitempty"`
	CPU, Wall time.Duration
	// Waited is how long it was ready to run but had no processor; 0 if unknown.
	Waited time.Duration `json:",omitempty"`
	// Ended is when the launcher saw the exit.
	Ended time.Time `json:"-"`
	// Memory is the peak of resident bytes.
	Memory int64
	// Requested is the size of an allocation too large for the machine, if the
	// status is MemoryExceeded for that reason.
	Requested int64 `json:",omitempty"`
	// Denied is the last thing that confinement refused, such as "writing /tmp/x".
	Denied string `json:",omitempty"`
	// Log is standard error, without its middle if it is long.
	Log string `json:",omitempty"`
}

// ExitedWith reports whether the process ended by itself with the given code.
func (r Result) ExitedWith(code int) bool { return r.Status == Exited && r.ExitCode == code }

// Ending completes the sentence "the program …".
func (r Result) Ending() string {
	if r.Denied != "" {
		return r.cause() + " after the sandbox stopped it from " + r.Denied + " (--no-sandbox allows that)"
	}
	return r.cause()
}

func (r Result) cause() string {
	switch r.Status {
	case Signaled:
		return "was killed by " + r.Signal
	case CPUTimeExceeded:
		return fmt.Sprintf("ran out of time after %.2f s", r.CPU.Seconds())
	case WallTimeExceeded:
		return fmt.Sprintf("had not ended after %.2f s, of which it computed for %.2f s", r.Wall.Seconds(), r.CPU.Seconds())
	case MemoryExceeded:
		if r.Requested > 0 {
			return fmt.Sprintf("ran out of memory asking for %d MiB at once", r.Requested>>20)
		}
		return fmt.Sprintf("ran out of memory at %d MiB", r.Memory>>20)
	case OutputExceeded:
		return "wrote more than the output limit"
	default:
		return fmt.Sprintf("exited with code %d", r.ExitCode)
	}
}
