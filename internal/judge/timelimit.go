package judge

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
)

// derivingTiming holds the solutions from which a limit is derived.
var derivingTiming = Timing{Limit: time.Minute, Cutoff: time.Minute}

// MustFit reports whether the time limit has to leave the solution a margin.
func MustFit(solution problem.Solution, margins problem.Margins) bool {
	return solution.Expect.Only(problem.AC) || margins.WrongMustFit && !solution.Expect.Permits(problem.TLE)
}

// LimitFor returns the least time limit that leaves a run its margin.
func LimitFor(slowest time.Duration, margins problem.Margins) time.Duration {
	steps := math.Ceil(float64(slowest) * margins.Accepted / float64(margins.Resolution))
	return time.Duration(max(steps, 1)) * margins.Resolution
}

// SlowestFitting returns the slowest finished run among the solutions that must
// fit. While matters says so of its time, it is timed again alone, since load
// only ever makes a run slower.
func (j *Jury) SlowestFitting(ctx context.Context, batch Batch, standings []*Standing, matters func(time.Duration) bool) (slowest Run, err error) {
	const mostRepeats = 8
	var repeated []Run
	for {
		slowest = Run{}
		for _, standing := range standings {
			for i, outcome := range standing.Outcomes {
				if MustFit(standing.Solution, j.Problem.Limits.Margins) && outcome.Verdict != "" && !outcome.Stopped &&
					(slowest.Standing == nil || outcome.CPU > slowest.Outcome().CPU) {
					slowest = Run{standing, i}
				}
			}
		}
		if slowest.Standing == nil || slowest.Outcome().Settled || !matters(slowest.Outcome().CPU) ||
			len(repeated) == mostRepeats || slices.Contains(repeated, slowest) {
			return slowest, nil
		}
		repeated = append(repeated, slowest)
		if err := j.Retime(ctx, slowest.Standing, slowest.Test, batch.Tests[slowest.Test], batch.Timing); err != nil {
			return Run{}, err
		}
	}
}

// TimeLimit returns the problem's limit, or derives one from its solutions.
func (j *Jury) TimeLimit(ctx context.Context, tests []Test, progress func(done, total int)) (time.Duration, error) {
	limits := j.Problem.Limits
	if limits.Time > 0 {
		return limits.Time, nil
	}
	batch := Batch{Tests: tests, Timing: derivingTiming}
	for _, solution := range j.Problem.Solutions {
		if MustFit(solution, limits.Margins) {
			batch.Solutions = append(batch.Solutions, solution)
		}
	}
	batch.Observe = func(row, column int, _ problem.Verdict) {
		progress(row*len(tests)+column, len(batch.Solutions)*len(tests))
	}
	standings, err := j.JudgeAll(ctx, batch)
	if err != nil {
		return 0, err
	}
	slowest, err := j.SlowestFitting(ctx, batch, standings, func(spent time.Duration) bool {
		return LimitFor(spent, limits.Margins) > limits.Margins.Resolution
	})
	if err != nil {
		return 0, err
	}
	if slowest.Standing == nil {
		causes := []error{errors.New("the package states no time limit, and no accepted solution ran from which to derive one")}
		for _, standing := range standings {
			causes = append(causes, standing.Skipped)
		}
		return 0, hint.With(errors.Join(causes...), "write the limit in seconds to a file named .timelimit in the package")
	}
	return LimitFor(slowest.Outcome().CPU, limits.Margins), nil
}
