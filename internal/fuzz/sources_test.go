package fuzz

import (
	"bytes"
	"context"
	"math/rand/v2"
	"testing"

	"github.com/ptoolkit/ptool/internal/audit/mutate"
	"github.com/ptoolkit/ptool/internal/program/flatten"
	"github.com/ptoolkit/ptool/internal/shrink"
)

func FuzzSource(f *testing.F) {
	f.Add("#include \"a.h\"\nint main() { long long x = 1LL << 40; vector<int> v; if (x < n - 1) printf(\"%lld\", x % M); }")
	f.Add("best = -INF\nfor i in range(n):\n    if a[i] <= 10**9: s = '''x'''\n")
	f.Fuzz(func(t *testing.T, text string) {
		source := []byte(text)
		for _, language := range []string{"cpp", "go", "java", "python"} {
			for _, mutant := range mutate.All(language, source) {
				if diff := mutant.Diff(); diff.Line < 1 || bytes.Equal(mutant.Source(), source) {
					t.Errorf("%s: the mutant %+v changes nothing", language, diff)
				}
			}
		}
		_, _ = flatten.C([]string{"main.c"}, map[string][]byte{"main.c": source, "a.h": source})
		if len(flatten.WithExplicitReturn(source)) < len(source) {
			t.Error("adding a return loses text")
		}
	})
}

func FuzzShrinkKeepsTheFailure(f *testing.F) {
	f.Add([]byte("3 2\n5 7 -9\n1 2\n2 3\n"))
	f.Add([]byte("2\nab7\n1.50 9223372036854775807\n"))
	f.Fuzz(func(t *testing.T, input []byte) {
		input = append(input[:min(len(input), 200):min(len(input), 200)], " 7\n"...)
		fails := func(_ context.Context, text []byte) (bool, error) { return bytes.Contains(text, []byte("7")), nil }
		small, err := shrink.BlackBox(t.Context(), input, shrink.Oracle{Fails: fails, Jobs: 1, Valid: func(context.Context, []byte) (bool, error) { return true, nil }})
		if err != nil || !bytes.Contains(small, []byte("7")) || len(small) > len(input) {
			t.Errorf("%q shrank to %q, %v", input, small, err)
		}
		r := rand.New(rand.NewPCG(1, uint64(len(input))))
		shrink.Mutate(r, input, r.Float64())
		shrink.Extreme(r, input)
	})
}
