package ui

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

func TestTableFitsEightyColumnsAndLosesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	letters := []string{"a", "b", "题", "é"}
	for range 200 {
		var out strings.Builder
		row, want := make([]string, len(letters)), map[string]int{}
		for i, letter := range letters {
			for range r.IntN(1 << r.IntN(8)) {
				row[i] += letter + []string{" ", "/", ""}[min(r.IntN(20), 2)]
				want[letter]++
			}
		}
		if err := (&Console{Out: &out}).Table([]string{"W", "X", "Y", "Z"}, [][]string{row}); err != nil {
			t.Fatal(err)
		}
		for line := range strings.SplitSeq(out.String(), "\n") {
			if twwidth.Width(line) > 80 {
				t.Fatalf("too wide:\n%s", &out)
			}
		}
		for letter, n := range want {
			if strings.Count(out.String(), letter) != n {
				t.Fatalf("want %d of %s in\n%s", n, letter, &out)
			}
		}
	}
}
