package stress

import (
	"context"
	"fmt"
	"testing"
)

func TestStretchKeepsCountsAndFindsBounds(t *testing.T) {
	valid := func(_ context.Context, input []byte) (bool, error) {
		var n, a, b int
		_, err := fmt.Sscan(string(input), &n, &a, &b)
		return n == 2 && min(a, b) >= -50 && max(a, b) <= 200000, err
	}
	for sign, want := range map[int64]string{1: "2\n200000 200000\n", -1: "2\n-50 -50\n"} {
		if got, err := stretch(context.Background(), "2\n7 4\n", sign, valid); got != want || err != nil {
			t.Errorf("sign %d: got %q, %v; want %q", sign, got, err, want)
		}
	}
}

func TestLadderEndsAtARoundBound(t *testing.T) {
	if low, high := ladder[0], ladder[len(ladder)-1]; low != -5e18 || high != 5e18 {
		t.Errorf("the ladder runs from %d to %d", low, high)
	}
}
