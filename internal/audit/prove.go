package audit

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ptoolkit/ptool/internal/audit/probe"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/stress"
)

const (
	// Every survivor gets a short search before any gets a long one.
	firstAttempts = 72
	allAttempts   = 128
	shrinkTime    = 5 * time.Second
)

// suspects returns the mutants that some group accepts, those that all do first.
func (a *auditor) suspects() []*Mutant { return slices.Concat(a.report.Survivors, a.scorers) }

// searchWith returns the stage that looks for an input that each suspect fails.
func (a *auditor) searchWith(attempts int) func(context.Context) error {
	return func(ctx context.Context) error {
		r := a.report
		if r.benches == nil {
			return nil
		}
		suspects := slices.DeleteFunc(a.suspects(), func(m *Mutant) bool { return m.searched >= attempts })
		progress := a.Progress("searching for inputs against survivors")
		for i, mutant := range suspects {
			gap, err := a.prove(ctx, mutant, attempts, share(ctx, min(0.8, 2/float64(len(suspects)-i))))
			if err != nil {
				return err
			}
			if gap != nil {
				r.Gaps = append(r.Gaps, gap)
				isIt := func(m *Mutant) bool { return m == mutant }
				r.Survivors, a.scorers = slices.DeleteFunc(r.Survivors, isIt), slices.DeleteFunc(a.scorers, isIt)
				if mutant.killed {
					r.Killed--
				}
			}
			progress(i+1, len(suspects))
		}
		return nil
	}
}

// prove returns nil if it finds no input, in a group that accepts the mutant,
// that tells it from its original.
func (a *auditor) prove(ctx context.Context, mutant *Mutant, attempts int, allowed time.Duration) (*Gap, error) {
	finished := true
	for _, group := range mutant.passes {
		bench := a.report.benches[group]
		for _, input := range a.report.gapInputs() {
			if gap, err := a.confirm(ctx, bench, mutant, []byte(input)); gap != nil || err != nil {
				return gap, err
			}
		}
		var failure *stress.Failure
		err := within(ctx, allowed/time.Duration(len(mutant.passes)), func(ctx context.Context) (err error) {
			var tried int
			// The longer search has a seed of its own, so as not to repeat the shorter.
			failure, tried, err = bench.Search(ctx, mutant.contestant, a.Seed+int64(attempts-firstAttempts), attempts)
			mutant.Tried, finished = mutant.Tried+tried, finished && !timeIsUp(ctx)
			return err
		})
		if err != nil {
			return nil, err
		}
		if failure == nil {
			continue
		}
		if gap, err := a.smallestGap(ctx, bench, mutant, failure); gap != nil || err != nil {
			return gap, err
		}
	}
	if finished {
		mutant.searched = attempts
	}
	return nil, nil
}

func (a *auditor) smallestGap(ctx context.Context, bench *stress.Bench, mutant *Mutant, failure *stress.Failure) (*Gap, error) {
	gap, err := a.confirm(ctx, bench, mutant, failure.Data)
	if gap == nil || err != nil {
		return nil, err
	}
	err = within(ctx, min(shrinkTime, share(ctx, 0.3)), func(ctx context.Context) (err error) {
		failure, err = bench.Shrink(ctx, mutant.contestant, failure)
		return err
	})
	var smaller *Gap
	if failure != nil && err == nil {
		smaller, err = a.confirm(ctx, bench, mutant, failure.Data)
	}
	if smaller != nil {
		return smaller, nil
	}
	if timeIsUp(ctx) {
		return gap, nil
	}
	return gap, err
}

// confirm returns the gap if the mutant fails the input and its original passes.
func (a *auditor) confirm(ctx context.Context, bench *stress.Bench, mutant *Mutant, input []byte) (*Gap, error) {
	o := mutant.original
	outcome, err := bench.Try(ctx, mutant.contestant, input)
	if err != nil || !outcome.Failed() {
		return nil, err
	}
	control, err := bench.Try(ctx, o.standing.Contestant(), input)
	switch {
	case err != nil:
		return nil, err
	case control.Failed() && control.Verdict != problem.TLE:
		a.blameOriginal(o, input, control)
		return nil, nil
	case outcome.Verdict == problem.FAIL:
		a.note(fmt.Sprintf("the jury gives FAIL to the mutant of %s:%d, `%s`, on the input %s: %s", mutant.File, mutant.Line, mutant.After, excerpt(input), outcome.Message))
		return nil, nil
	// Near the limit, a TLE tells nothing of the mutation.
	case control.Verdict != problem.AC, outcome.Verdict == problem.TLE && control.CPU > a.limit/2:
		return nil, nil
	}
	return &Gap{Mutant: mutant, Input: string(input), Group: bench.Test.Group, Verdict: outcome.Verdict, Message: outcome.Message, GroupOnly: mutant.killed}, nil
}

func (a *auditor) note(text string) {
	if !slices.Contains(a.report.Notes, text) {
		a.report.Notes = append(a.report.Notes, text)
	}
}

func (a *auditor) blameOriginal(o *original, input []byte, outcome judge.Outcome) {
	if !o.unsound {
		o.unsound = true
		a.report.Findings = append(a.report.Findings, probe.Finding{Check: "solution", Message: fmt.Sprintf(
			"%s is listed as accepted, but gets %s on the valid input %s; try `ptool stress` on it", o.solution.Name, outcome.Verdict, excerpt(input))})
	}
}

func excerpt(input []byte) string {
	const most = 120
	if len(input) > most {
		return fmt.Sprintf("%q… (%d bytes)", input[:most], len(input))
	}
	return fmt.Sprintf("%q", input)
}

// gapInputs returns the distinct inputs that prove gaps, shortest first.
func (r *Report) gapInputs() (inputs []string) {
	for _, gap := range r.Gaps {
		if !slices.Contains(inputs, gap.Input) {
			inputs = append(inputs, gap.Input)
		}
	}
	slices.SortStableFunc(inputs, func(x, y string) int { return len(x) - len(y) })
	return inputs
}
