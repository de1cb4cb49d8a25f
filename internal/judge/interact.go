package judge

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

const (
	// messageCost is the wall time that passing on one message may take.
	messageCost = 200 * time.Microsecond
	// A rejected solution gets this long to end, so that its time can be shown.
	partingTime = 200 * time.Millisecond
)

// ChecksAfterInteraction reports whether the checker judges what the interactor wrote.
func (j *Jury) ChecksAfterInteraction() bool {
	p := j.Problem
	return p.Interactor != nil && p.Checker.Program != nil && j.Protocol(*p.Interactor, program.Interactor) == problem.Testlib
}

func interactorOutput(feedback *room) string { return filepath.Join(feedback.work, "interactor.out") }

// A side is one program of a dialogue, under way.
type side struct {
	result sandbox.Result
	err    error
	ended  chan struct{}
}

func startSide(ctx context.Context, executable *program.Executable, c program.Call) *side {
	s := &side{ended: make(chan struct{})}
	go func() {
		defer close(s.ended)
		s.result, s.err = executable.Run(ctx, c)
	}()
	return s
}

func (j *Jury) interactorArgs(test Test, feedback *room) ([]string, error) {
	interactor := *j.Problem.Interactor
	args := []string{test.Input.Path, test.Answer.Path, feedback.work + "/"}
	var err error
	if j.Protocol(interactor, program.Interactor) == problem.Testlib {
		args = []string{test.Input.Path, interactorOutput(feedback), test.Answer.Path}
		err = os.WriteFile(args[1], nil, 0o600)
	}
	return slices.Concat(args, interactor.Args, test.Args.Checker), err
}

// interact runs a solution against the interactor. The first cause decides: a
// rejection stands if the interactor reached it from what the solution said, and
// the solution's own failure stands if the interactor was still listening.
func (j *Jury) interact(ctx context.Context, c Contestant, test Test, limits sandbox.Limits, room, feedback *room, log *transcript) (trial, error) {
	executable, err := j.Ready(ctx, *j.Problem.Interactor, program.Interactor)
	if err != nil {
		return trial{}, err
	}
	args, err := j.interactorArgs(test, feedback)
	if err != nil {
		return trial{}, err
	}
	toSolution, err := startRelay(fromJury, log)
	if err != nil {
		return trial{}, err
	}
	defer toSolution.close()
	toJury, err := startRelay(fromSolution, log)
	if err != nil {
		return trial{}, err
	}
	defer toJury.close()

	patient := JuryLimits
	patient.Wall = limits.Wall + 5*time.Second
	solutionCtx, dismiss := context.WithCancel(ctx)
	defer dismiss()
	juryCtx, dismissJury := context.WithCancel(ctx)
	defer dismissJury()
	jury := startSide(juryCtx, executable, program.Call{Args: args, Dir: feedback.work, Stdin: toJury.ear, Stdout: toSolution.mouth, Limits: patient})
	solution := startSide(solutionCtx, c.Executable, program.Call{Args: c.Args, Dir: room.work, Stdin: toSolution.ear, Stdout: toJury.mouth, Limits: limits})
	rule := func() Ruling {
		return j.readRuling("the interactor", j.Protocol(*j.Problem.Interactor, program.Interactor), jury.result, feedback, test)
	}

	var t trial
	juryFirst := true
	select {
	case <-jury.ended:
		toJury.listenerEnded()
		go toSolution.speakerEnded()
		if jury.err != nil || rule().Verdict != problem.AC {
			defer time.AfterFunc(partingTime, dismiss).Stop()
		}
		<-solution.ended
		if solutionCtx.Err() != nil {
			solution.err = ctx.Err()
		}
	case <-solution.ended:
		idle := solution.result.Status == sandbox.WallTimeExceeded
		if idle && toSolution.writing.Load() {
			// The interactor might take minutes over the backlog, and is not to blame.
			dismissJury()
			<-jury.ended
			toSolution.close()
			toJury.close()
			return trial{Result: solution.result, Stall: "; it was not reading what the interactor sent, so the pipe was full"}, ctx.Err()
		}
		t.Stall = "; both sides may have been waiting for each other: does it flush its output?"
		toSolution.listenerEnded()
		if !solution.result.ExitedWith(0) {
			juryFirst = !toJury.listenerWantsMore(jury.ended)
		}
		go toJury.speakerEnded()
		<-jury.ended
		// An interactor that hangs explains a solution that waits, and no other failure.
		if jury.result.Status == sandbox.WallTimeExceeded && !idle && !solution.result.ExitedWith(0) {
			juryFirst = false
		}
	}
	if err := errors.Join(jury.err, solution.err, j.Engine.checkSpace(feedback.dir)); err != nil {
		return trial{}, err
	}
	toSolution.close()
	toJury.close()
	ruling := rule()
	t.Result, t.Ruling = solution.result, &ruling
	t.RulingFirst = ruling.Verdict != problem.AC && juryFirst
	t.Excused = jury.result.CPU + jury.result.Waited + time.Duration(log.messages)*messageCost
	return t, nil
}

// answerByInteraction writes what the checker will compare with: the interactor's
// output for the reference solution.
func (j *Jury) answerByInteraction(ctx context.Context, reference Contestant, test Test, path string) error {
	room, err := j.Engine.takeRoom()
	if err != nil {
		return err
	}
	defer j.Engine.returnRoom(room)
	feedback, err := j.Engine.takeRoom()
	if err != nil {
		return err
	}
	defer j.Engine.returnRoom(feedback)
	test.Answer = File{Path: os.DevNull}
	t, err := j.interact(ctx, reference, test, JuryLimits, room, feedback, &transcript{})
	if err != nil {
		return err
	}
	who := "reference solution " + j.Problem.Reference().Name
	if err := crashOf(who, t.Result); err != nil && !t.RulingFirst {
		return err
	}
	if t.Ruling.Verdict != problem.AC {
		return problem.Faultf("%w", &Crash{who, "got " + string(t.Ruling.Verdict) + ": " + t.Ruling.Message})
	}
	return fsx.StageCopy(path, interactorOutput(feedback), 0o666)
}
