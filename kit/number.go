package kit

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// MaxNumberLength is the most bytes that a number in any file may have.
const MaxNumberLength = 4096

const maxInt64Digits = 19

func leadingDigits(text []byte) int {
	n := 0
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}

// decimalFault says why text is not a canonical decimal, or returns "".
func decimalFault(text []byte, allowFraction bool) string {
	if len(text) > MaxNumberLength {
		return "is too long for a number"
	}
	digits := trimSign(text)
	whole := leadingDigits(digits)
	end := whole
	if allowFraction && end < len(digits) && digits[end] == '.' {
		if decimals := leadingDigits(digits[end+1:]); decimals > 0 {
			end += 1 + decimals
		}
	}
	switch {
	case whole > 0 && end == len(digits):
	case bytes.IndexByte(text, 0) >= 0:
		return "holds a NUL byte"
	case allowFraction:
		return "is not a plain decimal such as 12.5"
	default:
		return "is not an integer"
	}
	switch {
	case text[0] == '+':
		return "has a plus sign"
	case digits[0] == '0' && whole > 1:
		return "has a leading zero"
	case text[0] == '-' && len(bytes.Trim(digits, "0.")) == 0:
		return "is a negative zero"
	}
	return ""
}

func trimSign(text []byte) []byte {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[1:]
	}
	return text
}

// parseInteger reads a canonical integer in [lo, hi]. Unless the outcome is
// accepted, complaint completes a sentence that starts with the variable.
func parseInteger(text []byte, lo, hi int64) (value int64, o outcome, complaint string) {
	if fault := decimalFault(text, false); fault != "" {
		return 0, outcomeMalformed, fmt.Sprintf("is %s, which %s", quoteBytes(text), fault)
	}
	value, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil {
		return 0, outcomeMalformed, fmt.Sprintf("is %s, which overflows 64 bits; it must be in [%d, %d]", quoteBytes(text), lo, hi)
	}
	if value < lo || value > hi {
		return 0, outcomeWrong, fmt.Sprintf("is %d, but must be in [%d, %d]", value, lo, hi)
	}
	return value, outcomeAccepted, ""
}

// isLenientReal allows signs, leading zeros, a bare point and an exponent. It
// keeps out what only strconv would add: nan, inf, hex and underscores.
func isLenientReal(text []byte) bool {
	rest := trimSign(text)
	digits := leadingDigits(rest)
	rest = rest[digits:]
	if len(rest) > 0 && rest[0] == '.' {
		decimals := leadingDigits(rest[1:])
		digits += decimals
		rest = rest[1+decimals:]
	}
	if digits > 0 && len(rest) > 0 && (rest[0] == 'e' || rest[0] == 'E') {
		exponent := trimSign(rest[1:])
		return len(exponent) > 0 && leadingDigits(exponent) == len(exponent)
	}
	return digits > 0 && len(rest) == 0
}

func parseLenientReal(text []byte) (float64, bool) {
	if len(text) > MaxNumberLength || !isLenientReal(text) {
		return 0, false
	}
	value, err := strconv.ParseFloat(string(text), 64)
	return value, err == nil
}

// compareToBound orders a canonical decimal, which rounds to value, against a
// bound. On a tie it compares digits, for 1.00000000000000000001 exceeds 1.
func compareToBound(text []byte, value, bound float64) int {
	if value != bound {
		return cmp.Compare(value, bound)
	}
	whole, fraction, _ := strings.Cut(string(trimSign(text)), ".")
	boundWhole, boundFraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(bound), 'f', -1, 64), ".")
	order := cmp.Or(
		cmp.Compare(len(whole), len(boundWhole)),
		cmp.Compare(whole, boundWhole),
		cmp.Compare(strings.TrimRight(fraction, "0"), boundFraction),
	)
	if text[0] == '-' {
		return -order
	}
	return order
}

// Within reports whether found is within tolerance of expected, absolutely or
// relative to expected. It allows a further 1e-15 for rounding, as testlib
// does. A NaN or an infinity is close to nothing.
func Within(found, expected, tolerance float64) bool {
	distance := math.Abs(found - expected)
	return !math.IsInf(distance, 0) && distance <= (tolerance+1e-15)*max(1, math.Abs(expected))
}

// newList reserves only so much in advance, since n may come from a file that
// then ends early. Pages that stay untouched cost nothing.
func newList[T any](name string, n int) []T {
	if n < 0 {
		endWith(outcomeFailed, "cannot read %d values of %s", n, name)
	}
	return make([]T, 0, min(n, 1<<26))
}

// withRoom grows a full list of n values in few steps. Those of append would copy it five times over.
func withRoom[T any](values []T, n int) []T {
	if len(values) < cap(values) {
		return values
	}
	return append(make([]T, 0, min(n, 16*len(values))), values...)
}

// readList reads n values, numbering them from 1.
func readList[T any](name string, n int, read func(variable) T) []T {
	values := newList[T](name, n)
	for i := 1; i <= n; i++ {
		values = append(withRoom(values, n), read(variable{name, i}))
	}
	return values
}
