package probe

import (
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/suite"
)

// leastWitnesses is how many tests must agree before their shape counts as a rule.
const leastWitnesses = 3

// A habit is what one part of the input looks like in every test.
type habit struct {
	// words says that some token is no number, and irregular that some is no
	// plain integer of 64 bits.
	words, irregular bool
	// loose says that some line is empty, or has more than single spaces.
	loose bool
	// widths holds the numbers of tokens that a line has.
	widths map[int]bool
}

func (h *habit) see(line string) (width int) {
	for token := range strings.SplitSeq(line, " ") {
		if token == "" {
			h.loose = true
			continue
		}
		if width++; !h.words && !isPlainInteger(token) {
			h.irregular = true
			h.words = !numberPattern().MatchString(token)
		}
	}
	if h.widths == nil {
		h.widths = map[int]bool{}
	}
	h.widths[width] = true
	return width
}

// isPlainInteger is called on every token of every test, so it avoids a regexp.
func isPlainInteger(token string) bool {
	value, err := strconv.ParseInt(token, 10, 64)
	var digits [20]byte
	return err == nil && string(strconv.AppendInt(digits[:0], value, 10)) == token
}

// An evidence is what the tests together tell of the input's format.
type evidence struct {
	tests            int
	first, last, all habit
	// uncounted says that in some test, the last line's width is given neither
	// on the first line nor on the one before it.
	uncounted bool
}

func gatherEvidence(ctx context.Context, tests []suite.Test) (e evidence, err error) {
	for _, test := range tests {
		if err := ctx.Err(); err != nil {
			return e, err
		}
		data, err := os.ReadFile(test.Input.Path)
		if err != nil {
			return e, err
		}
		var first, previous, last string
		count := 0
		for line := range strings.Lines(string(data)) {
			previous, last = last, strings.TrimRight(line, "\r\n")
			if count++; count == 1 {
				first = last
			}
			e.all.see(last)
		}
		e.tests++
		e.first.see(first)
		width := strconv.Itoa(e.last.see(last))
		counted := count > 1 && (slices.Contains(strings.Fields(first), width) || slices.Contains(strings.Fields(previous), width))
		e.uncounted = e.uncounted || !counted
	}
	return e, nil
}

// at returns the habit of the line that holds an offset of the text.
func (e evidence) at(text string, offset int) habit {
	switch {
	case !strings.Contains(text[:offset], "\n"):
		return e.first
	case !strings.Contains(strings.TrimSuffix(text[offset:], "\n"), "\n"):
		return e.last
	}
	return e.all
}

// fixesFirstWidth reports whether the first line is a fixed number of numbers.
func (e evidence) fixesFirstWidth() bool {
	return e.tests >= leastWitnesses && !e.first.words && len(e.first.widths) == 1
}

// fixesLastWidth reports whether the last line is a fixed or stated number of numbers.
func (e evidence) fixesLastWidth() bool {
	return e.tests >= leastWitnesses && !e.last.words && (len(e.last.widths) == 1 || !e.uncounted)
}
