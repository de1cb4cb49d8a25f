package judge

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
)

// A Batch is a grid of solutions by tests.
type Batch struct {
	Solutions []problem.Solution
	Tests     []Test
	Timing    Timing
	// Partial says that some tests are left out, so no failure or score is owed.
	Partial bool
	// Only, if not nil, picks the runs that are made.
	Only func(solution, test int) bool
	// FailFast skips a group's tests after a failure that settles its score.
	FailFast bool
	// Observe, if not nil, is told of each outcome, from several goroutines.
	Observe func(solution, test int, verdict problem.Verdict)
}

// Runs counts the runs that the batch asks for.
func (b Batch) Runs() (count int) {
	for cell := range len(b.Solutions) * len(b.Tests) {
		if b.Only == nil || b.Only(cell/len(b.Tests), cell%len(b.Tests)) {
			count++
		}
	}
	return count
}

// JudgeAll judges in parallel, and then repeats one at a time the runs whose time
// could decide a verdict. Nothing else may use the engine meanwhile.
func (j *Jury) JudgeAll(ctx context.Context, batch Batch) ([]*Standing, error) {
	standings, err := j.enter(ctx, batch)
	if err != nil {
		return nil, err
	}
	// A failure that does not hold up when repeated reopens the tests after it.
	for overturned := true; overturned; {
		if err := j.runPending(ctx, batch, standings); err != nil {
			return nil, err
		}
		overturned = false
		for row, standing := range standings {
			changed, err := j.settle(ctx, batch, row, standing)
			if err != nil {
				return nil, err
			}
			overturned = overturned || changed && batch.FailFast
		}
	}
	for _, standing := range standings {
		j.Tally(batch, standing)
	}
	return standings, nil
}

// enter builds the solutions, and beside them the programs that will judge them.
func (j *Jury) enter(ctx context.Context, batch Batch) ([]*Standing, error) {
	standings := make([]*Standing, len(batch.Solutions))
	judges := map[program.Role]*problem.Program{program.Checker: j.Problem.Checker.Program, program.Interactor: j.Problem.Interactor}
	roles := []program.Role{program.Checker, program.Interactor}
	err := j.Engine.Each(ctx, len(roles)+len(standings), func(ctx context.Context, i int) (err error) {
		if i < len(roles) {
			if p := judges[roles[i]]; p != nil {
				_, err = j.Ready(ctx, *p, roles[i])
			}
			return err
		}
		standing := &Standing{Solution: batch.Solutions[i-len(roles)]}
		standings[i-len(roles)] = standing
		var broken *program.CompileError
		switch standing.contestant, err = j.Contestant(ctx, standing.Solution.Program); {
		case errors.As(err, &broken):
			standing.Verdict, standing.CompileLog = problem.CE, strings.TrimSpace(broken.Log)
		case errors.As(err, new(*program.MissingToolError)):
			standing.Skipped = err
		case err != nil:
			return err
		default:
			standing.Outcomes = make([]Outcome, len(batch.Tests))
		}
		return nil
	})
	return standings, err
}

func (j *Jury) runPending(ctx context.Context, batch Batch, standings []*Standing) error {
	type part struct {
		row  int
		name string
	}
	var mutex sync.Mutex
	firstFailure := map[part]int{}
	width := len(batch.Tests)
	return j.Engine.Each(ctx, len(standings)*width, func(ctx context.Context, cell int) (err error) {
		row, column := cell/width, cell%width
		standing, test := standings[row], batch.Tests[column]
		if standing.Outcomes == nil || batch.Only != nil && !batch.Only(row, column) {
			return nil
		}
		outcome, where := &standing.Outcomes[column], part{row, test.Part()}
		mutex.Lock()
		first, failed := firstFailure[where]
		mutex.Unlock()
		if outcome.Verdict == "" && (!failed || column < first) {
			if *outcome, err = j.Judge(ctx, standing.contestant, test, batch.Timing); err != nil {
				return err
			}
			batch.observe(row, column, outcome.Verdict)
		}
		if batch.FailFast && outcome.Failed() && j.oneFailureSettles(test) {
			mutex.Lock()
			defer mutex.Unlock()
			if first, failed := firstFailure[where]; !failed || column < first {
				firstFailure[where] = column
			}
		}
		return nil
	})
}

func (b Batch) observe(row, column int, verdict problem.Verdict) {
	if b.Observe != nil {
		b.Observe(row, column, verdict)
	}
}

// oneFailureSettles reports whether failing the test fixes its group's score.
func (j *Jury) oneFailureSettles(test Test) bool {
	for _, group := range j.Problem.Groups {
		if group.Name == test.Part() {
			return group.Points == 0 || group.Scoring == problem.Min || group.StopAtFailure
		}
	}
	return true
}

// dropAfterFailure forgets the runs that were under way when a failure was met,
// so that the result does not depend on the number of jobs.
func (j *Jury) dropAfterFailure(tests []Test, standing *Standing) {
	failed := map[string]bool{}
	for i := range standing.Outcomes {
		if part := tests[i].Part(); failed[part] {
			standing.Outcomes[i] = Outcome{}
		} else {
			failed[part] = standing.Outcomes[i].Failed() && j.oneFailureSettles(tests[i])
		}
	}
}

// settle repeats a solution's runs that are near or past the limit, until a
// group has a TLE that load cannot have caused.
func (j *Jury) settle(ctx context.Context, batch Batch, row int, standing *Standing) (overturned bool, err error) {
	tooSlow := map[string]bool{}
	for i := range standing.Outcomes {
		outcome, test := &standing.Outcomes[i], batch.Tests[i]
		near := outcome.Verdict == problem.TLE || outcome.CPU > batch.Timing.Limit*9/10
		decided := tooSlow[test.Part()] && outcome.Stopped
		if near && !decided {
			before := outcome.Verdict
			if err := j.Retime(ctx, standing, i, test, batch.Timing); err != nil {
				return false, err
			}
			overturned = overturned || before != outcome.Verdict
			batch.observe(row, i, outcome.Verdict)
		}
		if outcome.Verdict == problem.TLE && j.oneFailureSettles(test) {
			tooSlow[test.Part()] = true
		}
	}
	return overturned, nil
}

// Retime repeats one outcome alone, unless it was timed so already. While other
// processes load the machine it waits a little and tries again.
func (j *Jury) Retime(ctx context.Context, standing *Standing, i int, test Test, timing Timing) (err error) {
	timing.Alone = true
	outcome := &standing.Outcomes[i]
	for pause := time.Duration(0); !outcome.Settled && pause < time.Second; pause += 500 * time.Millisecond {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
		if *outcome, err = j.Judge(ctx, standing.contestant, test, timing); err != nil || outcome.Verdict != problem.TLE {
			return err
		}
	}
	return nil
}
