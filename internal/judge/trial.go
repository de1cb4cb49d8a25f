package judge

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// A trial is the cached record of one run. It is kept apart from the time limit,
// so that changing the limit repeats only the runs that it must.
type trial struct {
	Result sandbox.Result
	Output cache.Blob
	// Cutoff is the CPU time at which the run would have been stopped.
	Cutoff  time.Duration
	Settled bool `json:",omitempty"`
	// Ruling is set if the jury took part in the run. With RulingFirst, it came
	// before anything else that went wrong.
	Ruling      *Ruling `json:",omitempty"`
	RulingFirst bool    `json:",omitempty"`
	// Stall says why a dialogue came to a halt.
	Stall string `json:",omitempty"`
	// Excused is wall time that the solution is not to blame for.
	Excused time.Duration `json:",omitempty"`
}

func (t trial) stopped() bool {
	return t.Result.Status == sandbox.CPUTimeExceeded || t.Result.Status == sandbox.WallTimeExceeded
}

// crowded reports whether other processes kept the run from the CPU for long
// enough to doubt its time.
func (t trial) crowded() bool {
	return t.Result.Waited > 20*time.Millisecond+t.Result.Wall/5
}

// noteDenial tells of a refused access that may lie behind a wrong output.
func (t trial) noteDenial(outcome Outcome) Outcome {
	if outcome.Verdict == problem.WA && t.Result.Denied != "" {
		outcome.Message += "\nthe sandbox kept the solution from " + t.Result.Denied + "; --no-sandbox lifts it"
	}
	return outcome
}

// isRepeatable leaves out of the cache what the machine may have caused.
func (t trial) isRepeatable() bool {
	killed := t.Result.Status == sandbox.Signaled && (t.Result.Signal == "SIGKILL" || t.Result.Signal == "SIGTERM")
	starved := t.stopped() && t.crowded()
	return !killed && !starved && (t.Ruling == nil || t.Ruling.Verdict != problem.FAIL)
}

func (j *Jury) stillHolds(t trial, timing Timing) bool {
	switch {
	case timing.Alone && !t.Settled:
		return false
	case t.stopped():
		return t.Cutoff >= timing.Cutoff && (t.Result.CPU > timing.Limit || t.Cutoff == timing.Cutoff)
	}
	return t.Cutoff <= timing.Cutoff || t.Result.CPU > timing.Limit || t.Result.Wall-t.Excused <= j.wallLimit(timing.Cutoff)
}

func (j *Jury) trialMemo(ctx context.Context, c Contestant, test Test) (memo, error) {
	limits := j.Problem.Limits
	details := append([]string{fmt.Sprint(limits.Memory, limits.Output, limits.Passes, len(c.Args))}, c.Args...)
	if !j.IsDialogue() {
		return j.Engine.memo("run", c.Executable.Key, []File{test.Input}, details...), nil
	}
	for role, p := range []*problem.Program{j.Problem.Interactor, j.Problem.Checker.Program} {
		if p == nil {
			continue
		}
		role := []program.Role{program.Interactor, program.Checker}[role]
		executable, err := j.Ready(ctx, *p, role)
		if err != nil {
			return memo{}, err
		}
		details = slices.Concat(details, []string{executable.Key.String(), string(j.Protocol(*p, role))}, p.Args)
	}
	details = slices.Concat(details, []string{test.Group, j.scoreRules(test)}, test.Args.Checker)
	return j.Engine.memo("dialogue", c.Executable.Key, []File{test.Input, test.Answer}, details...), nil
}
