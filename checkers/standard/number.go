package standard

import (
	"math"
	"strconv"
	"unsafe"
)

// maxDigits is more than the 768 significant digits that can decide how a
// decimal rounds to a float64.
const maxDigits = 780

// within reports whether found is close enough to expected.
func (c *Comparison) within(expected, found float64) bool {
	diff := math.Abs(found - expected)
	return c.Absolute != nil && diff <= *c.Absolute ||
		c.Relative != nil && diff <= *c.Relative*math.Abs(expected)
}

// parseNumber parses a finite decimal, without allocating if it is one.
func parseNumber(token []byte) (float64, bool) {
	// ParseFloat alone would also take hexadecimal, inf and nan.
	if numberBytes.skip(token, 0) < len(token) {
		return 0, false
	}
	value, err := strconv.ParseFloat(unsafe.String(unsafe.SliceData(token), len(token)), 64)
	return value, err == nil
}

// exactPowers are the powers of ten that plainDecimal divides by.
var exactPowers = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// plainDecimal reads a token such as -12.5 that whitespace follows, and returns
// where it ends, or 0. Its digits and their power of ten are both exact as
// floats, so the one division rounds as ParseFloat does.
func plainDecimal(text []byte, i int) (value float64, end int) {
	sign := 1.0
	if i < len(text) && text[i] == '-' {
		sign, i = -1, i+1
	}
	whole, point := digitsFrom(text, i, 0)
	digits, end, decimals := whole, point, 0
	if point < len(text) && text[point] == '.' {
		digits, end = digitsFrom(text, point+1, whole)
		decimals = end - point - 1
	}
	if point == i || point-i+decimals >= len(exactPowers) || digits > 1<<53 || end == len(text) || !spaces[text[end]] {
		return 0, 0
	}
	return sign * float64(int64(digits)) / exactPowers[decimals], end
}

func digitsFrom(text []byte, i int, value uint64) (uint64, int) {
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		value = value*10 + uint64(text[i]-'0')
	}
	return value, i
}

// A decimal reads a number of any length in parts, keeping only what decides
// its value: ±0.digits × 10^(point ± exponent).
type decimal struct {
	digits          []byte
	point, exponent int64

	previous                   byte
	negative, negativeExponent bool
	hasDigit, hasPoint         bool
	inExponent, malformed      bool
}

func (d *decimal) reset() { *d = decimal{digits: d.digits[:0]} }

func (d *decimal) add(part []byte) {
	for _, b := range part {
		if d.malformed {
			return
		}
		b = lower(b)
		sign := b == '+' || b == '-'
		switch {
		case isDigit(b) && d.inExponent:
			d.exponent = min(d.exponent*10+int64(b-'0'), 1e17)
		case isDigit(b):
			d.addDigit(b)
		case sign && d.previous == 0:
			d.negative = b == '-'
		case sign && d.previous == 'e':
			d.negativeExponent = b == '-'
		case b == '.' && !d.hasPoint && !d.inExponent:
			d.hasPoint = true
		case b == 'e' && d.hasDigit && !d.inExponent:
			d.inExponent = true
		default:
			d.malformed = true
		}
		d.previous = b
	}
}

func (d *decimal) addDigit(b byte) {
	d.hasDigit = true
	if !d.hasPoint {
		d.point++
	}
	switch {
	case b == '0' && len(d.digits) == 0:
		d.point--
	case len(d.digits) < maxDigits:
		d.digits = append(d.digits, b)
	case b != '0':
		// This far out, a digit can only break a tie, and any but 0 does that.
		d.digits[maxDigits-1] = b
	}
}

func (d *decimal) value() (float64, bool) {
	if d.malformed || !d.hasDigit || d.inExponent && !isDigit(d.previous) {
		return 0, false
	}
	exponent := d.point + d.exponent
	if d.negativeExponent {
		exponent = d.point - d.exponent
	}
	text := make([]byte, 0, maxDigits+32)
	if d.negative {
		text = append(text, '-')
	}
	text = append(append(append(text, "0."...), d.digits...), 'e')
	return parseNumber(strconv.AppendInt(text, exponent, 10))
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
