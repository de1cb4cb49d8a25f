package pack

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/suite"
)

// Replaying says which parts of a problem the target judge uses.
type Replaying struct{ Scores, Validators bool }

// A replay holds a problem that was read back from a zip to the original.
type replay struct {
	*Job
	judgeName string
	shipped   *judge.Jury
	tests     []judge.Test
	// origins has the job's test for each shipped one, and places the reverse.
	origins, places []int
}

// Rejudge builds the programs of a problem that was read back from the zip, and
// judges again with them. Any difference from ptool is a [problem.Fault].
func (j *Job) Rejudge(ctx context.Context, judgeName string, readBack *problem.Problem, uses Replaying) error {
	p := *readBack
	if p.BuildDir = filepath.Join(j.Scratch, "replay"); !uses.Validators {
		p.Validators = nil
	}
	r := &replay{Job: j, judgeName: judgeName, shipped: judge.NewJury(j.Engine, &p)}
	if err := r.compareSettings(); err != nil {
		return err
	}
	set, err := suite.Current(ctx, r.shipped, suite.Options{})
	if set != nil {
		defer set.Close()
	}
	if problem.IsFault(err) {
		return r.differs("%w", err)
	} else if err != nil {
		return err
	}
	r.tests = set.JudgeTests()
	if err := r.matchTests(); err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{r.buildSolutions, r.validateSelfTests, r.checkProbes} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	for _, standing := range j.Standings {
		if err := r.rejudgeSolution(ctx, standing, uses.Scores && !j.lossy); err != nil {
			return err
		}
	}
	return nil
}

func (r *replay) differs(format string, args ...any) error {
	return problem.Faultf("%s would read the zip differently, so it was not written: %w", r.judgeName, fmt.Errorf(format, args...))
}

// compareSettings lets a lossy package change limits, having said so.
func (r *replay) compareSettings() error {
	own, got := r.Jury.Problem, r.shipped.Problem
	switch {
	case len(got.Errors) > 0:
		return r.differs("%s", got.Errors[0])
	case (own.Interactor == nil) != (got.Interactor == nil), (own.Limits.Passes > 1) != (got.Limits.Passes > 1):
		return r.differs("the problem would be %s, not %s", got.Kind(), own.Kind())
	case r.lossy:
		return nil
	case got.Limits.Time != 0 && got.Limits.Time != own.Limits.Time:
		return r.differs("the time limit would be %s, not %s", got.Limits.Time, own.Limits.Time)
	case !KeepsMemory(got.Limits.Memory, own.Limits.Memory):
		return r.differs("the memory limit would be %s, not %s", problem.FormatSize(got.Limits.Memory), problem.FormatSize(own.Limits.Memory))
	}
	return nil
}

// matchTests demands the job's tests in their order. Between them a package may
// repeat some, as one without dependencies between groups has to.
func (r *replay) matchTests() error {
	same := func(own suite.Test, got judge.Test) bool {
		return own.Input.Digest == got.Input.Digest && own.Answer.Digest == got.Answer.Digest
	}
	for i, got := range r.tests {
		origin := len(r.places)
		if origin < len(r.Tests) && same(r.Tests[origin], got) {
			r.places = append(r.places, i)
		} else if origin = slices.IndexFunc(r.Tests, func(own suite.Test) bool { return same(own, got) }); origin < 0 {
			return r.differs("its test %s is none of the problem's", got.Name)
		}
		r.origins = append(r.origins, origin)
	}
	if found := len(r.places); found < len(r.Tests) {
		return r.differs("test %s would be missing or out of order", r.Tests[found].Name)
	}
	return nil
}

func (r *replay) buildSolutions(ctx context.Context) error {
	if slices.ContainsFunc(r.Standings, func(s *judge.Standing) bool { return s.Verdict == problem.CE }) {
		return nil
	}
	solutions := r.shipped.Problem.Solutions
	return r.Each(ctx, "replaying the solutions", len(solutions), func(ctx context.Context, i int) error {
		_, err := r.shipped.Contestant(ctx, solutions[i].Program)
		if errors.As(err, new(*program.MissingToolError)) {
			return nil
		} else if errors.As(err, new(*program.CompileError)) && !r.lossy {
			return r.differs("%w", err)
		}
		return ctx.Err()
	})
}

// asLastTest gives a self-test's files the group and arguments of the last test on
// either side, because a package may carry a program's own arguments there.
func (r *replay) asLastTest(files judge.Test) (own, shipped judge.Test) {
	last := len(r.Tests) - 1
	own, shipped = r.Tests[last].Test, r.tests[r.places[last]]
	own.Input, own.Answer, shipped.Input, shipped.Answer = files.Input, files.Answer, files.Input, files.Answer
	return own, shipped
}

func (r *replay) validateSelfTests(ctx context.Context) error {
	if len(r.shipped.Problem.Validators) == 0 || len(r.Jury.Problem.Validators) == 0 || len(r.Tests) == 0 {
		return nil
	}
	selfTests := r.Jury.Problem.SelfTests
	return r.Each(ctx, "replaying the validators", len(selfTests), func(ctx context.Context, i int) error {
		input, err := r.Engine.File(selfTests[i].Input)
		if err != nil || selfTests[i].Output != "" {
			return err
		}
		own, shipped := r.asLastTest(judge.Test{Input: input})
		want, err := r.Jury.Validate(ctx, own)
		if err != nil {
			return err
		}
		got, err := r.shipped.Validate(ctx, shipped)
		if err != nil || got.Valid == want.Valid {
			return err
		}
		// A validator for a judge on Windows has to accept CRLF.
		if fault, err := suite.EncodingFault(r.Jury, input); err != nil || got.Valid && fault != "" {
			return err
		}
		return r.differs("its validator disagrees on the self-test %s\n  %s%s", selfTests[i].Name, want.Reason, got.Reason)
	})
}

func (r *replay) checkProbes(ctx context.Context) error {
	if len(r.Tests) == 0 {
		return nil
	}
	return r.Each(ctx, "replaying the checker", len(r.Probes), func(ctx context.Context, i int) (err error) {
		probe := r.Probes[i]
		shipped := r.tests[r.places[max(probe.index, 0)]]
		if probe.index < 0 {
			probe.Test, shipped = r.asLastTest(probe.Test)
			if probe.Want, err = r.Jury.Check(ctx, probe.Test, probe.Output); err != nil {
				return err
			}
		}
		got, err := r.shipped.Check(ctx, shipped, probe.Output)
		if err != nil {
			return err
		}
		return probe.Confirm(r.judgeName, got)
	})
}

// rejudgeSolution judges a solution on the shipped tests, and adds up its score
// by the shipped groups.
func (r *replay) rejudgeSolution(ctx context.Context, own *judge.Standing, scored bool) error {
	scored = scored && own.Score != nil
	if own.Outcomes == nil || !scored && !r.Jury.IsDialogue() {
		return nil
	}
	again := &judge.Standing{Solution: own.Solution, Outcomes: make([]judge.Outcome, len(r.tests))}
	err := r.Each(ctx, "comparing the tests", len(r.tests), func(ctx context.Context, i int) (err error) {
		again.Outcomes[i] = own.Outcomes[r.origins[i]]
		again.Outcomes[i].Ruling, err = r.rejudgeRun(ctx, judge.Run{Standing: own, Test: r.origins[i]}, r.tests[i])
		return err
	})
	if err != nil || !scored {
		return err
	}
	r.shipped.Tally(judge.Batch{Tests: r.tests}, again)
	if again.Score == nil {
		return r.differs("the problem would have no scores")
	} else if math.Abs(*again.Score-*own.Score) > 0.005 {
		return r.differs("%s would score %s, not %s", own.Solution.Name, judge.FormatScore(*again.Score), judge.FormatScore(*own.Score))
	}
	return nil
}

func (r *replay) rejudgeRun(ctx context.Context, run judge.Run, shipped judge.Test) (judge.Ruling, error) {
	want := run.Outcome()
	if !r.Jury.IsDialogue() && want.Checked() {
		ruling, found, err := r.shipped.CheckKept(ctx, r.shipped.Problem.Checker.Program, shipped, want.Output)
		if !found && err == nil {
			err = fmt.Errorf("the cache lost the output of %s", run.Standing.Solution.Name)
		}
		return ruling, err
	}
	// The clock's verdicts do not come from the package's programs.
	if !r.Jury.IsDialogue() || want.Verdict == problem.TLE {
		return want.Ruling, nil
	}
	r.dialogues.Add(1)
	probe := Probe{Name: run.Standing.Solution.Name + " on " + r.Tests[run.Test].Name, Test: r.Tests[run.Test].Test, Want: want.Ruling}
	// Twice the limit keeps load from passing for a difference.
	timing, contestant := r.Jury.Timing(2*r.Batch.Timing.Limit), run.Standing.Contestant()
	got, err := r.shipped.Judge(ctx, contestant, shipped, timing)
	if err != nil || probe.Confirm(r.judgeName, got.Ruling) == nil {
		return got.Ruling, err
	}
	// A randomised solution may get either verdict from either jury.
	const repeats = 8
	for range repeats {
		own, err := r.Jury.Judge(ctx, contestant, probe.Test.Uncached(), timing)
		if err != nil || own.Verdict == got.Verdict {
			return want.Ruling, err
		}
		if other, err := r.shipped.Judge(ctx, contestant, shipped.Uncached(), timing); err != nil || other.Verdict == want.Verdict {
			return other.Ruling, err
		}
	}
	return got.Ruling, probe.Confirm(r.judgeName, got.Ruling)
}
