package domjudge

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
)

// A defaultValidator models DOMjudge's built-in comparison. It shares no code
// with ptool's own, so that a replay tests the one against the other.
type defaultValidator struct {
	caseSensitive, spaceSensitive bool
	absolute, relative            *big.Float
}

func parseFlags(flags []string) (defaultValidator, error) {
	var v defaultValidator
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; flag {
		case "case_sensitive":
			v.caseSensitive = true
		case "space_change_sensitive":
			v.spaceSensitive = true
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			var tolerance *big.Float
			if i++; i < len(flags) {
				tolerance, _ = scanFloat(flags[i])
			}
			if tolerance == nil {
				return v, fmt.Errorf("the validator flag %s needs a number", flag)
			}
			if flag != "float_relative_tolerance" {
				v.absolute = tolerance
			}
			if flag != "float_absolute_tolerance" {
				v.relative = tolerance
			}
		default:
			return v, fmt.Errorf("DOMjudge has no validator flag %q", flag)
		}
	}
	return v, nil
}

func (v defaultValidator) acceptsFile(answerPath, outputPath string) (bool, error) {
	answer, err := os.Open(answerPath)
	if err != nil {
		return false, err
	}
	defer answer.Close()
	output, err := os.Open(outputPath)
	if err != nil {
		return false, err
	}
	defer output.Close()
	return v.accepts(answer, output)
}

func (v defaultValidator) accepts(answer, output io.Reader) (bool, error) {
	jury, team := v.scanner(answer), v.scanner(output)
	for {
		juryHasMore, teamHasMore := jury.Scan(), team.Scan()
		if !juryHasMore || !teamHasMore {
			return juryHasMore == teamHasMore, errors.Join(jury.Err(), team.Err())
		}
		if !v.matches(jury.Bytes(), team.Bytes()) {
			return false, nil
		}
	}
}

const spaces = " \t\n\v\f\r"

// scanner yields tokens and, if they count, single bytes of whitespace.
func (v defaultValidator) scanner(text io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(text)
	scanner.Buffer(nil, math.MaxInt)
	scanner.Split(func(data []byte, atEnd bool) (int, []byte, error) {
		rest := data
		if !v.spaceSensitive {
			rest = bytes.TrimLeft(data, spaces)
		}
		skipped := len(data) - len(rest)
		length := bytes.IndexAny(rest, spaces)
		switch {
		case length == 0:
			length = 1
		case length < 0 && atEnd && len(rest) > 0:
			length = len(rest)
		case length < 0:
			return skipped, nil, nil
		}
		return skipped + length, rest[:length], nil
	})
	return scanner
}

func (v defaultValidator) matches(jury, team []byte) bool {
	if bytes.Equal(jury, team) {
		return true
	}
	if v.absolute != nil || v.relative != nil {
		if want, isNumber := scanFloat(string(jury)); isNumber {
			got, isNumber := scanFloat(string(team))
			return isNumber && v.near(want, got)
		}
	}
	return !v.caseSensitive && bytes.Equal(lowerASCII(jury), lowerASCII(team))
}

func (v defaultValidator) near(want, got *big.Float) bool {
	if want == nil || got == nil {
		return want == got
	}
	if want.Cmp(got) == 0 {
		return true
	}
	if want.IsInf() || got.IsInf() {
		return false
	}
	difference := new(big.Float).Sub(got, want)
	within := func(amount, tolerance *big.Float) bool {
		return tolerance != nil && new(big.Float).Abs(amount).Cmp(tolerance) <= 0
	}
	return within(difference, v.absolute) || within(new(big.Float).Quo(difference, want), v.relative)
}

var cFloat = lazy.Regexp(`^[+-]?(inf|infinity|nan|(\d+\.?\d*|\.\d+)(e[+-]?\d*)?|0x([\da-f]+\.?[\da-f]*|\.[\da-f]+)(p[+-]?\d+)?)$`)

// scanFloat reads a number as C does, to the precision of x86's long double.
// NaN is nil.
func scanFloat(token string) (value *big.Float, isNumber bool) {
	const longDoubleBits = 64
	token = string(lowerASCII([]byte(token)))
	if !cFloat().MatchString(token) {
		return nil, false
	}
	if strings.HasSuffix(token, "nan") {
		return nil, true
	}
	if !strings.Contains(token, "x") {
		token = strings.TrimRight(token, "e+-") // glibc's scanf reads "1e" as 1
	}
	value, _, err := big.ParseFloat(strings.TrimSuffix(token, "inity"), 0, longDoubleBits, big.ToNearestEven)
	return value, err == nil
}

func lowerASCII(text []byte) []byte {
	lower := bytes.Clone(text)
	for i, letter := range lower {
		if 'A' <= letter && letter <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return lower
}
