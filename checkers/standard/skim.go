package standard

import "math/bits"

// skim is the fast path. It passes over as much of the two windows as plainly
// matches, jumping from one differing byte to the next, and never rejects:
// whatever is wrong, or crosses the end of a window, it leaves to the caller.
// It starts and stops outside any token.
func (m *matcher) skim() {
	a, b := m.answer.window(), m.output.window()
	free := m.freeSpace()
	i, j := 0, 0
	aligned := 0 // a[aligned] is not inside a token, and i and j have moved as one since
	for {
		// When differences are dense, a few words find the next without a call.
		var diff uint64
		for limit := i + min(32, len(a)-i, len(b)-j) - 8; i <= limit; i, j = i+8, j+8 {
			if diff = word(a, i) ^ word(b, j); diff != 0 {
				break
			}
		}
		same := bits.TrailingZeros64(diff) / 8
		if diff == 0 {
			same = commonPrefix(a[i:], b[j:])
		}
		i, j = i+same, j+same
		if i >= len(a) || j >= len(b) {
			break
		}

		x, y := a[i], b[j]
		if (free[x] || free[y]) && (spaces[x] && spaces[y] || i == aligned || spaces[a[i-1]]) {
			i, j = free.skip(a, i), free.skip(b, j)
			aligned = i
			continue
		}
		if m.foldsCase() && lower(x) == lower(y) {
			i, j = i+1, j+1
			continue
		}
		if m.Kind != Float {
			break
		}
		back := tokenBytes.tail(a[aligned:i])
		endA, endB := tokenBytes.skip(a, i), tokenBytes.skip(b, j)
		if endA == len(a) || endB == len(b) || !m.closeNumbers(a[i-back:endA], b[j-back:endB]) {
			break
		}
		i, j = endA, endB
		if !m.countsSpace() {
			i, j = m.skimNumbers(a, b, i, j)
		}
		aligned = i
	}
	back := tokenBytes.tail(a[aligned:i])
	if m.countsSpace() {
		// A message shows the whole gap, wherever the windows happen to end.
		back += spaces.tail(a[aligned : i-back])
	}
	m.answer.next += i - back
	m.output.next += j - back
}

// skimNumbers goes on from the end of a token for as long as both files hold
// plain numbers that are close, and stops at the end of one. Once they keep being
// equal, comparing bytes is quicker.
func (m *matcher) skimNumbers(a, b []byte, i, j int) (int, int) {
	for equal := 0; equal < 4; equal++ {
		expected, endA := plainDecimal(a, spaces.skip(a, i))
		found, endB := plainDecimal(b, spaces.skip(b, j))
		if endA == 0 || endB == 0 || !m.within(expected, found) {
			break
		}
		if expected != found || endA-i != endB-j {
			equal = 0
		}
		i, j = endA, endB
	}
	return i, j
}

// freeSpace returns the whitespace whose amount does not matter.
func (m *matcher) freeSpace() *class {
	switch {
	case m.countsSpace():
		return &noBytes
	case m.Kind == Lines:
		return &blanks
	}
	return &spaces
}

// closeNumbers reports whether two tokens are short numbers within tolerance.
func (m *matcher) closeNumbers(a, b []byte) bool {
	if len(a) > maxDigits || len(b) > maxDigits {
		return false
	}
	expected, okA := parseNumber(a)
	found, okB := parseNumber(b)
	return okA && okB && m.within(expected, found)
}
