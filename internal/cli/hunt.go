package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/locate"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/stress"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/ui"
)

// huntFlags are the flags that stress and shrink share.
type huntFlags struct {
	out, group, language string
	save                 bool
	shrinkTime           time.Duration
}

func (f *huntFlags) add(cmd *cobra.Command, timeFlag string) {
	cmd.Flags().StringVarP(&f.out, "out", "o", "", "write the input to `FILE` (default build/ID/stress/SOLUTION.in)")
	cmd.Flags().StringVar(&f.group, "group", "", groupUsage)
	cmd.Flags().StringVar(&f.language, "lang", "", "take the solution to be in `LANGUAGE`, whatever its extension")
	cmd.Flags().BoolVar(&f.save, "save", false, "add the shrunk input to the manifest's plan")
	cmd.Flags().DurationVar(&f.shrinkTime, timeFlag, 25*time.Second, "shrink for at most `D`")
}

// A hunt is one solution on a bench.
type hunt struct {
	*app
	flags      *huntFlags
	set        *suite.Set
	bench      *stress.Bench
	solution   problem.Solution
	contestant judge.Contestant
}

type huntJSON struct {
	Found         bool            `json:"found"`
	Seed          *int64          `json:"seed,omitempty"`
	Tried         int             `json:"tried,omitempty"`
	Rate          float64         `json:"per_second,omitempty"`
	Verdict       problem.Verdict `json:"verdict,omitempty"`
	Message       string          `json:"message,omitempty"`
	Origin        string          `json:"origin,omitempty"`
	OriginalBytes int             `json:"original_bytes,omitempty"`
	Input         string          `json:"input,omitempty"`
	Path          string          `json:"path,omitempty"`
	Saved         string          `json:"saved,omitempty"`
}

// startHunt reads a problem and that many files, the first a solution. The caller
// closes the set.
func (a *app) startHunt(cmd *cobra.Command, args []string, wanted int, flags *huntFlags) (*hunt, []string, error) {
	ctx := cmd.Context()
	jury, files, err := a.juryAndFiles(ctx, args)
	if err != nil {
		return nil, nil, err
	}
	if len(files) != wanted {
		return nil, nil, usageError(cmd, fmt.Errorf("expected %d arguments after the problem, but found %d", wanted, len(files)))
	}
	if flags.save && !a.isEditable(jury.Problem) {
		return nil, nil, hint.With(errors.New("--save needs a manifest of your own"), "use --out, or rewrite a package with `ptool import` first")
	}
	solutions, err := a.solutions(cmd, jury.Problem, files[:1], flags.language)
	if err := errors.Join(err, oneStdin(files)); err != nil {
		return nil, nil, err
	}
	withSolution := *jury.Problem
	withSolution.Solutions = slices.Concat(withSolution.Solutions, solutions)
	if err := checkOutPath(flags.out, []locate.Entry{{ID: withSolution.ID, Problem: &withSolution}}); err != nil {
		return nil, nil, err
	}
	h := &hunt{app: a, flags: flags, solution: solutions[0]}
	if h.contestant, err = jury.Contestant(ctx, h.solution.Program); err != nil {
		return nil, nil, err
	}
	if h.set, err = a.currentSet(cmd, jury, &setFlags{}); err != nil {
		return nil, nil, err
	}
	if h.bench, err = stress.NewBench(ctx, jury, h.set, flags.group); err != nil {
		h.set.Close()
		return nil, nil, err
	}
	return h, files, nil
}

// conclude shrinks a failure, saves it and shows it.
func (h *hunt) conclude(ctx context.Context, failure *stress.Failure, result huntJSON) error {
	if !h.bench.Guarded() {
		h.console.Warnf("the problem has no validator, so the input is not shrunk")
	}
	show := h.console.Status()
	h.bench.Improved = func(input []byte) { show("shrinking: %d of %d bytes left", len(input), len(failure.Data)) }
	shrinking, cancel := context.WithTimeout(ctx, h.flags.shrinkTime)
	defer cancel()
	small, err := h.bench.Shrink(shrinking, h.contestant, failure)
	if err != nil {
		return err
	}
	if shrinking.Err() != nil {
		h.console.Notef("shrinking stopped after %s; `ptool shrink` on the result may get further", h.flags.shrinkTime)
	}
	result.Found, result.Origin, result.OriginalBytes = true, failure.Origin, len(failure.Data)
	result.Verdict, result.Message, result.Input = small.Outcome.Verdict, small.Outcome.Message, string(small.Data)
	if err := h.keep(small.Data, &result); err != nil {
		return err
	}
	switch {
	case h.json:
		err = h.console.JSON(result)
	case h.flags.out == "-":
		h.console.Printf("%s", result.Input)
	default:
		h.show(result)
	}
	if err != nil {
		return err
	}
	return exitStatus(exitFound)
}

func (h *hunt) keep(input []byte, result *huntJSON) (err error) {
	p, name := h.set.Problem, problem.SafeName(problem.Stem(h.solution.Path))
	if h.flags.out != "-" {
		result.Path = cmp.Or(h.flags.out, filepath.Join(p.BuildDir, "stress", name+".in"))
		if err := fsx.WriteFile(result.Path, input); err != nil {
			return err
		}
	}
	if !h.flags.save {
		return nil
	}
	for _, test := range h.set.Tests {
		if test.Input.Digest == cache.Sum(input) && test.Group == h.bench.Test.Group {
			h.console.Notef("the plan already has this input, as %s", test.Name)
			return nil
		}
	}
	result.Saved, err = problem.AddCase(p, h.bench.Test.Group, "breaks-"+name, input)
	return err
}

func (h *hunt) show(result huntJSON) {
	shrunk := ""
	if len(result.Input) < result.OriginalBytes {
		shrunk = fmt.Sprintf(", shrunk from %d to %d bytes", result.OriginalBytes, len(result.Input))
	}
	h.console.Printf("%s gets %s on this input%s:\n", h.solution.Name, h.console.Verdict(result.Verdict), shrunk)
	h.console.Printf("    %s\n", ui.Indent(ui.Excerpt(strings.TrimSuffix(result.Input, "\n")), "    "))
	if result.Message != "" {
		h.console.Printf("  %s\n", ui.Indent(result.Message, "  "))
	}
	if result.Verdict == problem.FAIL {
		h.console.Printf("  the jury is at fault: the solution may beat the reference, or the checker or the reference is wrong\n")
	}
	h.console.Printf("  input: %s\n", fsx.Display(result.Path))
	if result.Saved != "" {
		h.console.Printf("  added to the plan: %s\n", fsx.Display(result.Saved))
	}
}
