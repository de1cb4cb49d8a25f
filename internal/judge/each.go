package judge

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// ErrEnough makes [Engine.Each] start no further work, but finish what it has begun.
var ErrEnough = errors.New("no further work is wanted")

const (
	// After quickStreak items in a row that each took under quickItem, the spare
	// workers join. Each leaves again at its first slower item.
	quickStreak = 16
	quickItem   = 50 * time.Millisecond
)

// Each calls work for 0 to n-1, Jobs at a time and starting in that order, and
// stops at the first error.
func (e *Engine) Each(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next, streak, spares atomic.Int64
	var worker func(spare bool) error
	worker = func(spare bool) error {
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
			if err := ctx.Err(); err != nil {
				return err
			}
			started := time.Now()
			if err := work(ctx, i); errors.Is(err, ErrEnough) {
				next.Store(int64(n))
			} else if err != nil {
				return err
			}
			if time.Since(started) > quickItem {
				if streak.Store(0); spare {
					spares.Add(-1)
					return nil
				}
			} else if known := spares.Load(); streak.Add(1) >= quickStreak && known < int64(e.Spare) && spares.CompareAndSwap(known, known+1) {
				group.Go(func() error { return worker(true) })
			}
		}
		return nil
	}
	for range min(max(e.Jobs, 1), n) {
		group.Go(func() error { return worker(false) })
	}
	return group.Wait()
}
