package trace

import (
	"slices"
	"strings"
	"testing"
)

func FuzzParseTrace(f *testing.F) {
	f.Add("int 0 1 0 5 1 9 \"n\"\nreal 2 5 1 1.5 0 2 \"x y\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		if reads, err := parseTrace(text); err == nil && len(reads) != len(slices.Collect(strings.Lines(text))) {
			t.Errorf("%d reads from %q", len(reads), text)
		}
	})
}
