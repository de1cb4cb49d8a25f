package verify

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

// A TimeAnalysis sets the time limit against the solutions on either side of it.
type TimeAnalysis struct {
	Limit   time.Duration
	Derived bool
	Margins problem.Margins
	// Slowest is the slowest run that must fit. TooSlow is the slowest run of the
	// fastest solution that must not, or nil.
	Slowest, TooSlow *TimedRun
	// Suggested keeps both margins as far as the runs show, or is 0 if none can.
	Suggested time.Duration
}

// A TimedRun is the time of a solution on a test.
type TimedRun struct {
	Solution, Test string
	CPU            time.Duration
	// Stopped says that it would have taken longer.
	Stopped bool
}

func (v *verifier) timedRun(run judge.Run) *TimedRun {
	outcome := run.Outcome()
	timed := &TimedRun{run.Standing.Solution.Name, v.Batch.Tests[run.Test].Name, outcome.CPU, outcome.Stopped}
	if outcome.Stopped {
		timed.CPU = v.Batch.Timing.Cutoff
	}
	return timed
}

func (t *TimeAnalysis) floor() time.Duration {
	return time.Duration(float64(t.Slowest.CPU) * t.Margins.Accepted)
}

func (t *TimeAnalysis) ceiling() time.Duration {
	return time.Duration(float64(t.TooSlow.CPU) / t.Margins.TooSlow)
}

// Arithmetic shows, a line each, where the bounds on the limit come from.
func (t *TimeAnalysis) Arithmetic() []string {
	lines := []string{fmt.Sprintf("slowest accepted: %.2f s × %g = %.2f s (%s on %s)",
		t.Slowest.CPU.Seconds(), t.Margins.Accepted, t.floor().Seconds(), t.Slowest.Solution, t.Slowest.Test)}
	if slow := t.TooSlow; slow != nil {
		over := map[bool]string{true: "over "}[slow.Stopped]
		lines = append(lines, fmt.Sprintf("fastest too slow: %s%.2f s ÷ %g = %s%.2f s (%s on %s)",
			over, slow.CPU.Seconds(), t.Margins.TooSlow, over, t.ceiling().Seconds(), slow.Solution, slow.Test))
	}
	if t.Suggested == 0 {
		return append(lines, "no limit keeps both margins")
	}
	return append(lines, "suggested limit: "+t.Suggested.String())
}

func (v *verifier) checkTimeLimit(ctx context.Context) error {
	margins, limit := v.Problem.Limits.Margins, v.Batch.Timing.Limit
	slowest, err := v.jury.SlowestFitting(ctx, v.Batch, v.Standings, func(spent time.Duration) bool {
		return !v.merging && float64(spent)*margins.Accepted > float64(limit)
	})
	if err != nil || slowest.Standing == nil {
		return err
	}
	t := &TimeAnalysis{Limit: limit, Derived: v.Problem.Limits.Time == 0, Margins: margins, Slowest: v.timedRun(slowest)}
	for _, standing := range v.Standings {
		if run := v.slowestOfTooSlow(standing); run != nil && (t.TooSlow == nil || run.CPU < t.TooSlow.CPU) {
			t.TooSlow = run
		}
	}
	t.suggest()
	v.Time = t
	advice := t.Arithmetic()
	if t.floor() > limit && t.Slowest.CPU <= limit {
		v.warnf("the time limit of %s leaves accepted solutions too little margin\n  %s\n  %s", limit, advice[0], advice[len(advice)-1])
	}
	if slow := t.TooSlow; slow != nil && !slow.Stopped && slow.CPU > limit && t.ceiling() < limit {
		v.warnf("a too-slow solution comes near the time limit of %s\n  %s\n  %s", limit, advice[1], advice[2])
	}
	return nil
}

// slowestOfTooSlow returns nil unless the solution has to exceed the limit.
func (v *verifier) slowestOfTooSlow(standing *judge.Standing) (slowest *TimedRun) {
	must := standing.Solution.Expect.Only(problem.TLE)
	for _, expect := range standing.Solution.ByGroup {
		must = must || expect.Only(problem.TLE)
	}
	// One that is not too slow at all is an error of its own.
	if !must || !slices.ContainsFunc(standing.Outcomes, func(o judge.Outcome) bool { return o.Verdict == problem.TLE }) {
		return nil
	}
	for i := range standing.Outcomes {
		if run := v.timedRun(judge.Run{Standing: standing, Test: i}); slowest == nil || run.CPU > slowest.CPU {
			slowest = run
		}
	}
	return slowest
}

// suggest prefers a round limit, and takes tenths where the margins leave none.
func (t *TimeAnalysis) suggest() {
	for _, resolution := range []time.Duration{t.Margins.Resolution, t.Margins.Resolution / 10} {
		margins := t.Margins
		margins.Resolution = max(resolution, time.Millisecond)
		limit := judge.LimitFor(t.Slowest.CPU, margins)
		// A stopped run shows no ceiling above the present limit, so a higher one is
		// worth trying.
		if t.TooSlow == nil || limit <= t.ceiling() || t.TooSlow.Stopped && t.floor() > t.Limit {
			t.Suggested = limit
			return
		}
	}
}
