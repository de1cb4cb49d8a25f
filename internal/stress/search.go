package stress

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/shrink"
	"github.com/ptoolkit/ptool/internal/suite"
)

// A Failure is a valid input on which a solution does not get AC.
type Failure struct {
	Input
	Outcome judge.Outcome
}

// Search tries the seed's inputs in order, up to attempts of them or without end
// if that is 0, until ctx's deadline. It returns the first failure, or nil, and the
// number of valid inputs tried.
func (b *Bench) Search(ctx context.Context, contestant judge.Contestant, seed int64, attempts int) (*Failure, int, error) {
	if attempts == 0 {
		attempts = math.MaxInt32
	}
	var tried atomic.Int64
	for start := 0; start < attempts && len(b.sources) > 0; {
		failure, at, err := b.firstFailure(ctx, contestant, seed, start, attempts, &tried)
		if failure == nil {
			return nil, int(tried.Load()), ignoreDeadline(ctx, err)
		}
		// The other jobs have stopped, so a slow run can be timed alone.
		if failure.Outcome.Verdict == problem.TLE {
			if failure.Outcome, err = b.Try(ctx, contestant, failure.Data); err != nil {
				return nil, int(tried.Load()), ignoreDeadline(ctx, err)
			}
		}
		if start = at + 1; failure.Outcome.Failed() {
			return failure, int(tried.Load()), nil
		}
	}
	return nil, int(tried.Load()), nil
}

func ignoreDeadline(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil
	}
	return err
}

// firstFailure lets every earlier attempt finish before it names a failure, so
// that the result does not depend on which job is faster.
func (b *Bench) firstFailure(ctx context.Context, contestant judge.Contestant, seed int64, start, end int, tried *atomic.Int64) (first *Failure, at int, err error) {
	var mutex sync.Mutex
	err = b.Jury.Engine.Each(ctx, end-start, func(ctx context.Context, offset int) error {
		i := start + offset
		input, outcome, err := b.attempt(ctx, contestant, seed, i)
		if err != nil || outcome.Verdict == "" {
			return err
		}
		if count := tried.Add(1); b.Progress != nil {
			b.Progress(int(count))
		}
		if !outcome.Failed() {
			return nil
		}
		mutex.Lock()
		defer mutex.Unlock()
		if first == nil || i < at {
			first, at = &Failure{input, outcome}, i
		}
		return judge.ErrEnough
	})
	return first, at, err
}

// kind is what shrinking must keep: the verdict, and for a crash how it came about.
func kind(outcome judge.Outcome) string {
	if outcome.Verdict != problem.RTE && outcome.Verdict != problem.FAIL {
		return string(outcome.Verdict)
	}
	ending, _, _ := strings.Cut(outcome.Message, ":")
	return string(outcome.Verdict) + suite.Gist(ending)
}

// Shrink returns the smallest failure of the same kind that it finds before ctx's
// deadline. Without a validator that is the failure as it is.
func (b *Bench) Shrink(ctx context.Context, contestant judge.Contestant, failure *Failure) (*Failure, error) {
	if !b.Guarded() {
		return failure, nil
	}
	var outcomes sync.Map // digest of a failing input → its outcome
	oracle := shrink.Oracle{Valid: b.Valid, Answer: b.Answer, Jobs: b.Jury.Engine.Jobs, Improved: b.Improved}
	if failure.Outcome.Verdict == problem.TLE {
		// Load must not keep a slow run failing.
		oracle.Jobs = 1
	}
	oracle.Fails = func(ctx context.Context, input []byte) (fails bool, err error) {
		err = b.withInput(input, func(test judge.Test) error {
			outcome, err := b.judge(ctx, contestant, test)
			if fails = err == nil && kind(outcome) == kind(failure.Outcome); fails {
				outcomes.Store(cache.Sum(input), outcome)
			}
			return err
		})
		return fails, err
	}
	shrinkers := []func(context.Context, []byte, shrink.Oracle) ([]byte, error){shrink.BlackBox}
	if b.tracer != nil {
		shrinkers = slices.Insert(shrinkers, 0, b.tracer.Shrink)
	}
	best := *failure
	for _, shrinker := range shrinkers {
		smaller, err := shrinker(ctx, best.Data, oracle)
		if err := ignoreDeadline(ctx, err); err != nil {
			return nil, err
		}
		if outcome, ok := outcomes.Load(cache.Sum(smaller)); ok {
			best.Data, best.Outcome = smaller, outcome.(judge.Outcome)
		}
	}
	return &best, ignoreDeadline(ctx, ctx.Err())
}
