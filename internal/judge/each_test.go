package judge

import (
	"context"
	"runtime"
	"sync/atomic"
	"testing"
)

func TestEachKeepsToItsWorkersAndFinishesEarlierItems(t *testing.T) {
	for _, spare := range []int{0, 2} {
		const enough = 400
		var running atomic.Int64
		var calls [100 * enough]atomic.Int64
		err := (&Engine{Jobs: 2, Spare: spare}).Each(t.Context(), len(calls), func(ctx context.Context, i int) error {
			defer running.Add(-1)
			if n := running.Add(1); n > int64(2+spare) {
				t.Errorf("%d items run at once with %d spare workers", n, spare)
			}
			runtime.Gosched()
			if calls[i].Add(1); i >= enough {
				return ErrEnough
			}
			return ctx.Err()
		})
		for i := range calls {
			if n := calls[i].Load(); err != nil || n > 1 || i <= enough && n == 0 || i > enough+2+spare && n > 0 {
				t.Fatalf("item %d ran %d times; error = %v", i, n, err)
			}
		}
	}
}
