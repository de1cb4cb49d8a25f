// Package stress searches for an input that a solution fails, and shrinks it.
//
// Every input that it reports has passed the problem's validators, and its verdict
// comes from the problem's own checker or interactor. The same seed gives the same
// inputs, however many jobs run.
package stress

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/trace"
)

// A Bench judges solutions on inputs that are not among the tests. It is safe for
// concurrent use.
type Bench struct {
	Jury *judge.Jury
	// Test gives every input its group and arguments.
	Test   judge.Test
	Timing judge.Timing
	// Progress, if not nil, is told of each attempt and each smaller input.
	Progress func(tried int)
	Improved func(input []byte)
	// KeepInputs spares later searches of a seed the drawing, validating and answering.
	KeepInputs bool

	kept    sync.Map // seed and attempt → *keptInput
	tracer  *trace.Tracer
	sources []source
	// A desk is the stem of an input and its answer. All lie in dir, so that the
	// programs that write them need the same rights each time.
	dir       string
	desks     atomic.Int64
	idleDesks chan string
}

// NewBench prepares to make and judge inputs for a group; "" is the last one.
func NewBench(ctx context.Context, jury *judge.Jury, set *suite.Set, group string) (*Bench, error) {
	test, err := suite.TestFor(jury.Problem, judge.File{}, group)
	if err != nil {
		return nil, err
	}
	limit, err := jury.TimeLimit(ctx, set.JudgeTests(), func(int, int) {})
	if err != nil {
		return nil, err
	}
	b := &Bench{Jury: jury, Test: test, Timing: jury.Timing(limit), idleDesks: make(chan string, 1024)}
	if b.dir, err = jury.Engine.Cache.TempDir(); err != nil {
		return nil, err
	}
	if b.tracer, err = trace.Open(ctx, jury, test); err != nil {
		return nil, err
	}
	return b, b.findSources(set)
}

// Guarded reports whether the problem has a validator. Without one, only its
// generators' inputs can be trusted, and nothing can be shrunk.
func (b *Bench) Guarded() bool { return len(b.Jury.Problem.Validators) > 0 }

func (b *Bench) newDesk() string { return filepath.Join(b.dir, strconv.FormatInt(b.desks.Add(1), 10)) }

// atDesk lends work a desk.
func (b *Bench) atDesk(work func(desk string) error) error {
	var desk string
	select {
	case desk = <-b.idleDesks:
	default:
		desk = b.newDesk()
	}
	defer func() {
		select {
		case b.idleDesks <- desk:
		default:
		}
	}()
	return work(desk)
}

// withInput lends work the input as a test, on which nothing is cached.
func (b *Bench) withInput(input []byte, work func(test judge.Test) error) error {
	return b.atDesk(func(desk string) error {
		test, err := b.place(desk, input)
		if err != nil {
			return err
		}
		return work(test)
	})
}

func (b *Bench) place(desk string, input []byte) (judge.Test, error) {
	test := b.Test
	test.Input, test.Answer = judge.File{Path: desk + ".in"}, judge.File{Path: desk + ".ans"}
	return test, fsx.Rewrite(test.Input.Path, input)
}

// Valid reports whether the validators accept the input.
func (b *Bench) Valid(ctx context.Context, input []byte) (valid bool, err error) {
	err = b.withInput(input, func(test judge.Test) error {
		validation, err := b.Jury.Validate(ctx, test)
		valid = validation.Valid
		return err
	})
	return valid, err
}

// Try judges a solution on an input. The verdict is empty if the input is
// invalid, and FAIL if the reference solution or the checker fails on it.
func (b *Bench) Try(ctx context.Context, contestant judge.Contestant, input []byte) (outcome judge.Outcome, err error) {
	err = b.withInput(input, func(test judge.Test) error {
		outcome, err = b.try(ctx, contestant, test)
		return err
	})
	return outcome, err
}

func (b *Bench) try(ctx context.Context, contestant judge.Contestant, test judge.Test) (judge.Outcome, error) {
	if validation, err := b.Jury.Validate(ctx, test); err != nil || !validation.Valid {
		return judge.Outcome{}, err
	}
	return b.judge(ctx, contestant, test)
}

func (b *Bench) judge(ctx context.Context, contestant judge.Contestant, test judge.Test) (judge.Outcome, error) {
	var crash *judge.Crash
	if err := b.writeAnswer(ctx, test); errors.As(err, &crash) {
		return judge.Outcome{Ruling: judge.Ruling{Verdict: problem.FAIL, Message: crash.Error()}}, nil
	} else if err != nil {
		return judge.Outcome{}, err
	}
	return b.Jury.Judge(ctx, contestant, test, b.Timing)
}

func (b *Bench) writeAnswer(ctx context.Context, test judge.Test) error {
	recipe, err := b.Jury.Answering(ctx, test)
	if err != nil {
		return err
	}
	return recipe.Write(ctx, test.Answer.Path)
}

// Answer returns the reference solution's answer to a valid input, or nil if it fails.
func (b *Bench) Answer(ctx context.Context, input []byte) (answer []byte, err error) {
	err = b.withInput(input, func(test judge.Test) error {
		err := b.writeAnswer(ctx, test)
		if errors.As(err, new(*judge.Crash)) {
			return nil
		} else if err == nil {
			answer, err = os.ReadFile(test.Answer.Path)
		}
		return err
	})
	return answer, err
}
