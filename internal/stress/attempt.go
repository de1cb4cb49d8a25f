package stress

import (
	"context"
	"os"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

// A keptInput has been drawn, validated and answered, and lies on disk.
type keptInput struct {
	origin string
	// test has no input if the draw gave no valid one.
	test judge.Test
}

// attempt judges the contestant on the i-th input of a seed. It may leave out the
// data of an input that is no failure.
func (b *Bench) attempt(ctx context.Context, contestant judge.Contestant, seed int64, i int) (input Input, outcome judge.Outcome, err error) {
	key := [2]int64{seed, int64(i)}
	if known, ok := b.kept.Load(key); ok {
		kept := known.(*keptInput)
		if kept.test.Input.Path == "" {
			return Input{}, judge.Outcome{}, nil
		}
		input.Origin = kept.origin
		if outcome, err = b.Jury.Judge(ctx, contestant, kept.test, b.Timing); err == nil && outcome.Failed() {
			input.Data, err = os.ReadFile(kept.test.Input.Path)
		}
		return input, outcome, err
	}
	if input, err = b.Draw(ctx, seed, i); err != nil {
		return input, outcome, err
	}
	kept := &keptInput{origin: input.Origin}
	switch {
	case input.Data == nil:
	case !b.KeepInputs:
		outcome, err = b.Try(ctx, contestant, input.Data)
	default:
		if kept.test, err = b.place(b.newDesk(), input.Data); err == nil {
			outcome, err = b.try(ctx, contestant, kept.test)
		}
	}
	if outcome.Verdict == "" {
		kept.test = judge.Test{}
	}
	// After FAIL the answer may be missing.
	if err == nil && b.KeepInputs && outcome.Verdict != problem.FAIL {
		b.kept.Store(key, kept)
	}
	return input, outcome, err
}
