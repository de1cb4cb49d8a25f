package cli

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/stress"
)

func (a *app) stressCommand() *cobra.Command {
	var flags huntFlags
	var budget time.Duration
	var seed int64
	cmd := &cobra.Command{
		Use:   "stress [PROBLEM] SOLUTION",
		Short: "Search for an input that a solution fails, and shrink it",
		Long: `Search for an input that a solution fails, and shrink it.

Inputs come from the plan's generator lines, from a kit validator run backwards,
and from mutating the tests. The exit code is 1 if one is found.`,
		Example: `  ptool stress lockout mine.cpp
  ptool stress shik greedy.py --time 2m --seed 41 --save`,
		Args: arguments(cobra.RangeArgs(1, 2)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if budget <= 0 {
				return usageError(cmd, errors.New("--time must be above zero"))
			}
			if !cmd.Flags().Changed("seed") {
				seed = rand.Int64N(math.MaxInt32)
			}
			h, _, err := a.startHunt(cmd, args, 1, &flags)
			if err != nil {
				return err
			}
			defer h.set.Close()
			return h.stress(cmd.Context(), seed, budget)
		},
	}
	flags.add(cmd, "shrink-time")
	cmd.Flags().DurationVar(&budget, "time", 30*time.Second, "search for at most `D`, such as 10s or 2m")
	cmd.Flags().Int64Var(&seed, "seed", 0, "repeat the search that printed seed `S`")
	return cmd
}

func (h *hunt) stress(ctx context.Context, seed int64, budget time.Duration) error {
	sources := h.bench.Sources()
	if len(sources) == 0 {
		return hint.With(errors.New("there is no way to make valid inputs"), "add a validator, or a generator line with %s", problem.SeedMark)
	}
	h.console.Notef("seed %d; inputs from %s", seed, strings.Join(sources, ", "))
	started, show := time.Now(), h.console.Status()
	rate := func(tried int) float64 { return float64(tried) / time.Since(started).Seconds() }
	h.bench.Progress = func(tried int) {
		show("%d inputs, %.0f a second, at most %s left", tried, rate(tried), max(budget-time.Since(started), 0).Round(time.Second))
	}
	searching, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	failure, tried, err := h.bench.Search(searching, h.contestant, seed, 0)
	if err != nil {
		return err
	}
	if tried == 0 {
		return hint.With(errors.New("no valid input was judged in that time"), "give a longer --time, or check the validator with `ptool validate`")
	}
	result := huntJSON{Seed: &seed, Tried: tried, Rate: math.Round(rate(tried))}
	if failure != nil {
		h.console.Notef("%s after %d inputs (%.0f a second), on %s", failure.Outcome.Verdict, tried, result.Rate, failure.Origin)
		return h.conclude(ctx, failure, result)
	}
	if h.json {
		return h.console.JSON(result)
	}
	h.console.Printf("%s passed %d inputs (%.0f a second, seed %d)\n", h.solution.Name, tried, result.Rate, seed)
	return nil
}

func (a *app) shrinkCommand() *cobra.Command {
	var flags huntFlags
	cmd := &cobra.Command{
		Use:   "shrink [PROBLEM] SOLUTION INPUT",
		Short: "Shrink a failing input, keeping it valid",
		Long: `Shrink a failing input, keeping it valid and the failure of the same kind.

The exit code is 1 for a counterexample, and 0 if the solution passes INPUT.`,
		Example: `  ptool shrink shik mine.cpp big.in --out small.in
  ptool shrink shik mine.cpp secret/042`,
		Args: arguments(cobra.RangeArgs(2, 3)),
		RunE: func(cmd *cobra.Command, args []string) error {
			h, files, err := a.startHunt(cmd, args, 2, &flags)
			if err != nil {
				return err
			}
			defer h.set.Close()
			return h.shrink(cmd.Context(), files[1])
		},
	}
	flags.add(cmd, "time")
	return cmd
}

func (h *hunt) shrink(ctx context.Context, arg string) error {
	if !h.bench.Guarded() {
		return hint.With(errors.New("the problem has no validator, so a shrunk input could not be trusted"), "write one first")
	}
	test, err := h.input(ctx, h.bench.Jury, arg, h.flags.group)
	if err != nil {
		return err
	}
	if err := requireValid(ctx, h.bench.Jury, test); err != nil {
		return err
	}
	if h.flags.group == "" && test.Group != h.bench.Test.Group && test.Group != "" {
		if h.bench, err = stress.NewBench(ctx, h.bench.Jury, h.set, test.Group); err != nil {
			return err
		}
	}
	failure := &stress.Failure{Input: stress.Input{Origin: arg}}
	if failure.Data, err = os.ReadFile(test.Input.Path); err != nil {
		return err
	}
	if failure.Outcome, err = h.bench.Try(ctx, h.contestant, failure.Data); err != nil {
		return err
	}
	switch {
	case failure.Outcome.Verdict == "":
		return hint.With(problem.Faultf("%s is not valid input for group %s", arg, h.bench.Test.Group), "choose one with --group")
	case failure.Outcome.Failed():
		return h.conclude(ctx, failure, huntJSON{})
	case h.json:
		return h.console.JSON(huntJSON{})
	}
	h.console.Printf("%s gets AC on %s, so there is nothing to shrink\n", h.solution.Name, arg)
	return nil
}
