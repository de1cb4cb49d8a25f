package probe

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/suite"
)

// largestSpoiled is the size of the largest file that is worth spoiling.
const largestSpoiled = 1 << 20

// hugeNumber overflows even 128 bits.
var hugeNumber = "1" + strings.Repeat("0", 40)

var (
	tokenPattern  = lazy.Regexp(`\S+`)
	numberPattern = lazy.Regexp(`^-?[0-9]+(\.[0-9]+)?$`)
)

// A span is the place of a token in a text.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

func (s span) replace(text, with string) string { return text[:s.start] + with + text[s.end:] }

func tokensOf(text string) (tokens []span) {
	for _, at := range tokenPattern().FindAllStringIndex(text, -1) {
		tokens = append(tokens, span{at[0], at[1]})
	}
	return tokens
}

func allNumbers(tokens []string) bool {
	return !slices.ContainsFunc(tokens, func(token string) bool { return !numberPattern().MatchString(token) })
}

// spread picks at most n items at even steps, the first and last among them.
func spread[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	picked := make([]T, n)
	for i := range picked {
		picked[i] = items[i*(len(items)-1)/max(n-1, 1)]
	}
	return picked
}

// smallTests picks n of the smaller tests, the smallest first.
func smallTests(tests []suite.Test, n int) []suite.Test {
	sizes := map[string]int64{}
	var small []suite.Test
	for _, test := range tests {
		if info, err := os.Stat(test.Input.Path); err == nil && info.Size() <= largestSpoiled {
			sizes[test.Name] = info.Size()
			small = append(small, test)
		}
	}
	slices.SortStableFunc(small, func(a, b suite.Test) int { return cmp.Compare(sizes[a.Name], sizes[b.Name]) })
	return spread(small[:min(len(small), max(n, len(small)/2))], n)
}

// excerpt quotes the spoiled text around its first difference from the sound one.
func excerpt(sound, spoiled string) string {
	const before, after = 16, 44
	at := 0
	for at < len(sound) && at < len(spoiled) && sound[at] == spoiled[at] {
		at++
	}
	start, end := max(at-before, 0), min(at+after, len(spoiled))
	quoted := fmt.Sprintf("%q", spoiled[start:end])
	if start > 0 {
		quoted = fmt.Sprintf("line %d, …%s", 1+strings.Count(spoiled[:at], "\n"), quoted)
	}
	if end < len(spoiled) {
		quoted += "…"
	}
	return quoted
}

// oneLine fits a program's message into a finding.
func oneLine(message string) string {
	const start, end = 100, 80
	// Of a Python traceback, only the last line says what happened.
	if before, frames, ok := strings.Cut(message, "Traceback (most recent call last):"); ok {
		message = before + frames[strings.LastIndexByte(strings.TrimRight(frames, "\n"), '\n')+1:]
	}
	runes := []rune(strings.Join(strings.Fields(message), " "))
	if len(runes) > start+end {
		return string(runes[:start]) + " … " + string(runes[len(runes)-end:])
	}
	return string(runes)
}
