package judge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// A Contestant is a solution that has been built for timing.
type Contestant struct {
	Executable *program.Executable
	Args       []string
}

// Contestant builds a solution. One that does not compile gives a
// [program.CompileError].
func (j *Jury) Contestant(ctx context.Context, solution problem.Program) (Contestant, error) {
	executable, err := j.Engine.Builder.Build(ctx, j.Source(solution, program.Solution))
	return Contestant{executable, solution.Args}, err
}

// An Outcome is how a solution did on one test.
type Outcome struct {
	// The Verdict is empty if the test was not run.
	Ruling
	CPU, Wall time.Duration
	Memory    int64
	// Stopped says that the run was cut off, so it would have taken longer.
	Stopped bool
	// Settled says that it was timed on an idle machine.
	Settled bool
	Cached  bool
	// Output is the solution's output, or the transcript of an interactive or
	// multi-pass test.
	Output cache.Blob
}

// Failed reports whether the test was run and not accepted.
func (o Outcome) Failed() bool { return o.Verdict != "" && o.Verdict != problem.AC }

// Checked reports whether the verdict is the checker's.
func (o Outcome) Checked() bool {
	return o.Verdict == problem.AC || o.Verdict == problem.WA || o.Verdict == problem.FAIL
}

// A Timing is a time limit, and how a run is to be held to it.
type Timing struct {
	// A run goes on past Limit until Cutoff, to show by how much it is too slow.
	Limit, Cutoff time.Duration
	// Alone promises that nothing else of ours is running, and repeats a run that
	// was timed beside others.
	Alone bool
}

// Timing returns the usual way of holding runs to a limit.
func (j *Jury) Timing(limit time.Duration) Timing {
	return Timing{Limit: limit, Cutoff: time.Duration(float64(limit) * max(j.Problem.Limits.Margins.TooSlow, 1.2))}
}

// wallLimit stops a run that uses no CPU. In a dialogue, both sides take time.
func (j *Jury) wallLimit(cutoff time.Duration) time.Duration {
	if j.Problem.Interactor != nil {
		return 2*cutoff + time.Second
	}
	return cutoff + cutoff/4 + 750*time.Millisecond
}

// Judge runs a solution on a test. The solution's failure is an outcome, and so
// is the checker's.
func (j *Jury) Judge(ctx context.Context, c Contestant, test Test, timing Timing) (Outcome, error) {
	memo, err := j.trialMemo(ctx, c, test)
	if err != nil {
		return Outcome{}, err
	}
	var t trial
	if memo.get(&t) && j.stillHolds(t, timing) {
		outcome, complete, err := j.conclude(ctx, t, test, timing, "")
		if outcome.Cached = true; complete || err != nil {
			return t.noteDenial(outcome), err
		}
	}
	room, err := j.Engine.takeRoom()
	if err != nil {
		return Outcome{}, err
	}
	defer j.Engine.returnRoom(room)
	t, output, err := j.try(ctx, c, test, timing, room)
	if err != nil {
		return Outcome{}, err
	}
	if t.isRepeatable() {
		memo.put(t)
	}
	outcome, _, err := j.conclude(ctx, t, test, timing, output)
	return t.noteDenial(outcome), err
}

// try runs the solution, and returns where its output lies. A run that the wall
// clock stopped through no fault of its own gets more time.
func (j *Jury) try(ctx context.Context, c Contestant, test Test, timing Timing, room *room) (t trial, output string, err error) {
	limits := sandbox.Limits{CPU: timing.Cutoff, Wall: j.wallLimit(timing.Cutoff), Memory: j.Problem.Limits.Memory, Output: j.Problem.Limits.Output}
	allowed := limits.Wall
	output = room.output()
	for extensions := 0; ; extensions++ {
		if j.IsDialogue() {
			t, err = j.converse(ctx, c, test, limits, room, output)
		} else {
			t = trial{}
			t.Result, err = j.Engine.run(ctx, c.Executable, room, call{args: c.Args, stdin: test.Input.Path, stdout: output, amongScratch: true, limits: limits})
		}
		if err != nil {
			return trial{}, "", err
		}
		t.Excused += t.Result.Waited
		if t.Result.Status != sandbox.WallTimeExceeded || t.Result.CPU > timing.Limit || t.Result.Wall-t.Excused > allowed*3/4 || extensions == 3 {
			break
		}
		limits.Wall *= 4
		if err := room.reset(); err != nil {
			return trial{}, "", err
		}
	}
	t.Cutoff, t.Settled = timing.Cutoff, timing.Alone && !t.crowded()
	if !j.IsDialogue() && !t.Result.ExitedWith(0) {
		if err := errors.Join(keepStart(output), j.explain(ctx, c, test, limits, room, &t.Result)); err != nil {
			return trial{}, "", err
		}
	}
	t.Output, output, err = j.Engine.Cache.Keep(output)
	return t, output, err
}

// explain repeats a short run that crashed, watching for a denied read. That is
// too slow to do in a timed run.
func (j *Jury) explain(ctx context.Context, c Contestant, test Test, limits sandbox.Limits, room *room, result *sandbox.Result) error {
	crashed := result.Status == sandbox.Exited || result.Status == sandbox.Signaled
	if !crashed || result.Denied != "" || result.CPU > time.Second/2 || j.Engine.Sandbox.Unconfined {
		return nil
	}
	if err := room.reset(); err != nil {
		return err
	}
	again, err := j.Engine.run(ctx, c.Executable, room, call{args: c.Args, stdin: test.Input.Path, stdout: room.file("again"), limits: limits, explain: true})
	result.Denied = again.Denied
	return err
}

// conclude turns a trial into an outcome. It is not complete if the output has to
// be checked, and the cache has lost it.
func (j *Jury) conclude(ctx context.Context, t trial, test Test, timing Timing, output string) (_ Outcome, complete bool, err error) {
	outcome := Outcome{CPU: t.Result.CPU, Wall: t.Result.Wall, Memory: t.Result.Memory, Stopped: t.stopped(), Settled: t.Settled, Output: t.Output}
	blame, failed := blameRun(t, timing.Limit, j.Problem.Limits)
	switch {
	case t.RulingFirst:
		outcome.Ruling, outcome.Stopped = *t.Ruling, false
	case failed:
		outcome.Ruling = blame
	case t.Ruling != nil:
		outcome.Ruling = *t.Ruling
	case output != "":
		outcome.Ruling, err = j.Check(ctx, test, File{output, t.Output.Digest})
	default:
		outcome.Ruling, complete, err = j.CheckKept(ctx, j.Problem.Checker.Program, test, t.Output)
		return outcome, complete, err
	}
	return outcome, true, err
}

func tooSlow(spent, limit time.Duration) Ruling {
	return Ruling{Verdict: problem.TLE, Message: fmt.Sprintf("the solution took %.2f s; the limit is %s", spent.Seconds(), limit)}
}

// HeldTo returns the outcome under a lower time limit than the one that it had.
func (o Outcome) HeldTo(limit time.Duration) Outcome {
	if o.CPU > limit && o.Verdict != problem.TLE {
		o.Ruling = tooSlow(o.CPU, limit)
	}
	return o
}

// blameRun gives the verdict of a run that failed before its output mattered.
func blameRun(t trial, limit time.Duration, limits problem.Limits) (ruling Ruling, failed bool) {
	switch result := t.Result; {
	case result.Status == sandbox.WallTimeExceeded && result.CPU <= limit:
		return Ruling{Verdict: problem.TLE, Message: "the solution " + result.Ending() + t.Stall}, true
	case t.stopped():
		return Ruling{Verdict: problem.TLE, Message: fmt.Sprintf("the solution was stopped after %.2f s; the limit is %s", result.CPU.Seconds(), limit)}, true
	case result.CPU > limit:
		return tooSlow(result.CPU, limit), true
	case result.Status == sandbox.MemoryExceeded:
		return Ruling{Verdict: problem.MLE, Message: "the solution needs more than the limit of " + problem.FormatSize(limits.Memory)}, true
	case result.Status == sandbox.OutputExceeded:
		return Ruling{Verdict: problem.OLE, Message: "the solution wrote more than the limit of " + problem.FormatSize(limits.Output)}, true
	case !result.ExitedWith(0):
		return Ruling{Verdict: problem.RTE, Message: "the solution " + account(result)}, true
	}
	return Ruling{}, false
}
