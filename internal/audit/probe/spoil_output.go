package probe

import (
	"slices"
	"strconv"
	"strings"
)

// harmlessOutputs differ from the text only in whitespace.
func harmlessOutputs(text string) []spoiling {
	body := strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	return []spoiling{
		{"whitespace", "no final newline", body, true},
		{"whitespace", "an empty line at the end", body + "\n\n", true},
		{"whitespace", "a space at the end of each line", strings.ReplaceAll(body+"\n", "\n", " \n"), true},
		{"whitespace", "CRLF line ends", strings.ReplaceAll(body+"\n", "\n", "\r\n"), true},
		// Spaces within a line matter in a drawing.
		{"whitespace", "doubled spaces", strings.ReplaceAll(body+"\n", " ", "  "), false},
	}
}

// wrongOutputs are what a broken solution might print in place of the text.
func wrongOutputs(text string, tokens []span) []spoiling {
	numeric := allNumbers(strings.Fields(text))
	body := strings.TrimRight(text, "\r\n") + "\n"
	spoilings := []spoiling{
		{"empty", "nothing in it", "", true},
		{"trailing", "a trailing token", body + "extra\n", true},
		// A list of no stated length may have room for one more.
		{"trailing", "a trailing number", body + "1\n", false},
		{"junk", "only junk in it", "?junk! %s%n\n", numeric},
		{"junk", "only binary data in it", "\x00\xff\xfe\x80\x1b\x00\n", true},
		{"junk", "only one very long token in it", strings.Repeat("z", 100_000) + "\n", numeric},
	}
	if len(tokens) > 1 {
		spoilings = append(spoilings,
			spoiling{"truncated", "its second half cut off", text[:tokens[len(tokens)/2].start], false},
			spoiling{"truncated", "its last token cut off", text[:tokens[len(tokens)-1].start], false})
	}
	head := min(len(tokens), 2)
	for _, token := range slices.Concat(tokens[:head], spread(tokens[head:], 2)) {
		old := token.of(text)
		isNumber := numberPattern().MatchString(old)
		spoilings = append(spoilings, spoiling{"junk", "a token replaced by junk", token.replace(text, "?junk!"), numeric})
		if !isNumber {
			continue
		}
		// NaN fails every comparison, so it passes a test such as `abs(a-b) > eps`.
		spoilings = append(spoilings, spoiling{"nan", "a number replaced by nan", token.replace(text, "nan"), numeric})
		whole, fraction, _ := strings.Cut(old, ".")
		next := strings.TrimSuffix(plus(whole, 1)+"."+fraction, ".")
		for _, value := range []string{next, "0", "-1", "2000000000", "-2000000000", hugeNumber} {
			spoilings = append(spoilings, spoiling{"changed", "one token changed", token.replace(text, value), false})
		}
	}
	for _, i := range spread(indices(len(tokens)-1), 3) {
		spoilings = append(spoilings, spoiling{"copied", "one token changed to the one before it", tokens[i+1].replace(text, tokens[i].of(text)), false})
	}
	return spoilings
}

func indices(n int) (list []int) {
	for i := range n {
		list = append(list, i)
	}
	return list
}

// permutationIn returns the longest run of tokens that holds each of 1 to n
// once: a line, the whole text, or all but its first line.
func permutationIn(text string, tokens []span) (longest []span) {
	runs := [][]span{tokens}
	for start, i := 0, 0; i < len(tokens); i++ {
		if i+1 < len(tokens) && !strings.Contains(text[tokens[i].end:tokens[i+1].start], "\n") {
			continue
		}
		if start == 0 {
			runs = append(runs, tokens[i+1:])
		}
		runs, start = append(runs, tokens[start:i+1]), i+1
	}
	for _, run := range runs {
		if len(run) > len(longest) && isPermutation(text, run) {
			longest = run
		}
	}
	return longest
}

func isPermutation(text string, run []span) bool {
	seen := make([]bool, len(run)+1)
	for _, token := range run {
		value, err := strconv.Atoi(token.of(text))
		if err != nil || value < 1 || value > len(run) || seen[value] {
			return false
		}
		seen[value] = true
	}
	return true
}

// repeatedElements overwrites an element of a permutation with a neighbour.
func repeatedElements(text string, run []span, certain bool) (spoilings []spoiling) {
	const what = "an element of its permutation repeated"
	for _, i := range spread(indices(len(run)-1), 3) {
		spoilings = append(spoilings,
			spoiling{"copied", what, run[i+1].replace(text, run[i].of(text)), certain},
			spoiling{"copied", what, run[i].replace(text, run[i+1].of(text)), certain})
	}
	return spoilings
}
