package trace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// ErrInvalid is wrapped by the error for an input that the validator rejects.
var ErrInvalid = errors.New("the input is invalid")

// A Tracer runs one kit validator. It is safe for concurrent use.
type Tracer struct {
	jury       *judge.Jury
	label      string
	executable *program.Executable
	args       []string
}

// Open returns a tracer that gives the validator the test's arguments, or nil
// if no validator uses kit.
func Open(ctx context.Context, jury *judge.Jury, test judge.Test) (*Tracer, error) {
	for _, validator := range jury.Problem.Validators {
		// A source that cannot be read is reported when it validates.
		snapshot, err := jury.Engine.Builder.Inspect(jury.Source(validator, program.Validator))
		if err != nil || !slices.ContainsFunc(snapshot.Files, takesKitValidator) {
			continue
		}
		executable, err := jury.Ready(ctx, validator, program.Validator)
		if err != nil {
			return nil, err
		}
		return &Tracer{jury, jury.Label(validator), executable, jury.ValidatorArgs(validator, test)}, nil
	}
	return nil, nil
}

func takesKitValidator(file program.File) bool {
	return strings.HasSuffix(file.Name, ".go") &&
		bytes.Contains(file.Content, []byte(strconv.Quote(program.KitImport))) && bytes.Contains(file.Content, []byte("Validator"))
}

// Read returns the trace of a valid input.
func (t *Tracer) Read(ctx context.Context, input []byte) (Trace, error) {
	output, err := t.run(ctx, input, "--ptool-trace")
	if err != nil {
		return nil, err
	}
	trace, err := parseTrace(string(output))
	if err != nil {
		return nil, problem.Faultf("cannot read the trace of validator %s: %w; it must print nothing to standard output", t.label, err)
	}
	return trace, nil
}

// Draw returns a random input, or nil if the validator rejected every try. A
// size of 0 keeps counts tiny, and 1 allows their bounds; other values use their
// whole range at any size. An extreme input leans towards the bounds.
func (t *Tracer) Draw(ctx context.Context, seed int64, size float64, extreme bool) ([]byte, error) {
	return t.draw(ctx, nil, seed, fmt.Sprint("--ptool-size=", size), fmt.Sprint("--ptool-extreme=", extreme))
}

// DrawAt returns an input in which the variable is once at the bound that the
// validator gives it there, or nil if it finds none.
func (t *Tracer) DrawAt(ctx context.Context, seed int64, name string, high bool) ([]byte, error) {
	if high {
		return t.draw(ctx, nil, seed, "--ptool-high="+name)
	}
	return t.draw(ctx, nil, seed, "--ptool-low="+name)
}

// redraw returns the input with one value replaced, and whatever no longer
// fits dropped or drawn again; or nil.
func (t *Tracer) redraw(ctx context.Context, input []byte, trace Trace, changed int, text string) ([]byte, error) {
	var given []byte
	for i, read := range trace {
		value := input[read.Start:read.End]
		if i == changed {
			value = []byte(text)
		}
		given = fmt.Appendf(given, "%q\t%s\n", read.Name, value)
	}
	return t.draw(ctx, given, 0, "--ptool-steer")
}

func (t *Tracer) draw(ctx context.Context, stdin []byte, seed int64, mode ...string) ([]byte, error) {
	output, err := t.run(ctx, stdin, append(mode, fmt.Sprint("--ptool-draw=", seed))...)
	if errors.Is(err, ErrInvalid) {
		return nil, nil
	}
	return output, err
}

func (t *Tracer) run(ctx context.Context, input []byte, mode ...string) ([]byte, error) {
	dir, err := t.jury.Engine.Cache.TempDir()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	inputPath, outputPath := filepath.Join(dir, "input"), filepath.Join(dir, "output")
	if err := os.WriteFile(inputPath, input, 0o600); err != nil {
		return nil, err
	}
	stdin, err := os.Open(inputPath)
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	stdout, err := os.Create(outputPath)
	if err != nil {
		return nil, err
	}
	defer stdout.Close()
	result, err := t.executable.Run(ctx, program.Call{Args: slices.Concat(mode, t.args), Dir: dir, Stdin: stdin, Stdout: stdout, Limits: judge.JuryLimits})
	const accepted = 42
	switch {
	case err != nil:
		return nil, err
	case result.ExitedWith(accepted):
		return os.ReadFile(outputPath)
	case result.Status == sandbox.Exited:
		// As in validation, a crash counts as a rejection.
		return nil, fmt.Errorf("%w: %s", ErrInvalid, strings.TrimSpace(result.Log))
	}
	return nil, problem.Faultf("validator %s %s", t.label, result.Ending())
}
