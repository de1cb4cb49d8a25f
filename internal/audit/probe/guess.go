package probe

import (
	"context"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/suite"
)

// guessInputAt is [prober.inputAt] for a validator that names a bound but not
// its place: the value is put into small tests until the validator's log has it.
func (p *prober) guessInputAt(ctx context.Context, witness suite.Test, b Bound, high bool) ([]byte, error) {
	value := b.Min
	if high {
		value = b.Max
	}
	own := slices.DeleteFunc(slices.Clone(p.set.Tests), func(test suite.Test) bool { return test.Group != witness.Group })
	for _, test := range smallTests(own, 3) {
		data, err := os.ReadFile(test.Input.Path)
		if err != nil {
			return nil, err
		}
		for guess := range withValue(string(data), value) {
			if reached, err := p.reaches(ctx, witness, guess, b, high); err != nil {
				return nil, err
			} else if reached {
				return []byte(guess), nil
			}
		}
	}
	return nil, nil
}

// withValue puts the value in place of each word at the start of the first and
// last lines. Where the word may count a later line's words, or lines, those are
// also cut or repeated to agree.
func withValue(text, value string) iter.Seq[string] {
	const edge, mostItems = 4, 1 << 20
	var lines [][]string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.Fields(line))
	}
	join := func(lines [][]string) string {
		var joined strings.Builder
		for _, words := range lines {
			joined.WriteString(strings.Join(words, " ") + "\n")
		}
		return joined.String()
	}
	wanted, err := strconv.Atoi(value)
	isCount := err == nil && wanted >= 0 && wanted <= mostItems
	return func(yield func(string) bool) {
		for i, words := range lines {
			for column := 0; column < min(len(words), edge) && (i < edge || i == len(lines)-1); column++ {
				changed := slices.Clone(lines)
				changed[i] = slices.Replace(slices.Clone(words), column, column+1, value)
				guesses := [][][]string{changed}
				if count, _ := strconv.Atoi(words[column]); isCount && count > 0 {
					guesses = append(guesses, recounted(changed, i+1, count, wanted)...)
				}
				for _, guess := range guesses {
					if !yield(join(guess)) {
						return
					}
				}
			}
		}
	}
}

// recounted takes count for the width of the lines from start on, for the number
// of lines there, and for the number of last lines.
func recounted(lines [][]string, start, count, wanted int) [][][]string {
	widened := slices.Clone(lines)
	for i := start; i < len(lines) && i < start+8; i++ {
		if len(lines[i]) == count {
			widened[i] = cycled(lines[i], wanted)
		}
	}
	guesses := [][][]string{widened}
	for _, first := range slices.Compact([]int{start, len(lines) - count}) {
		if first >= start && count <= len(lines)-first && len(lines[first])*wanted <= 1<<22 {
			guesses = append(guesses, slices.Concat(lines[:first], cycled(lines[first:first+count], wanted), lines[first+count:]))
		}
	}
	return guesses
}

func cycled[T any](items []T, n int) []T { return slices.Repeat(items, n/len(items)+1)[:n] }
