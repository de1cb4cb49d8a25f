package kit

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func integersOfEveryLength(r *Rand) []int {
	values := []int{math.MinInt, math.MaxInt}
	for power := 1; power > 0 && len(values) < 2+19*12; power *= 10 {
		for _, value := range []int{power - 1, power, power + 1, r.Int(0, power), r.Int(0, power), r.Int(0, power)} {
			values = append(values, value, -value)
		}
	}
	return values
}

func TestDigitsAgreeWithStrconv(t *testing.T) {
	r := NewRand(1)
	for range 200 {
		for _, value := range integersOfEveryLength(r) {
			want := strconv.Itoa(value)
			if got := string(appendInt([]byte("x"), value)); got != "x"+want {
				t.Fatalf("appendInt(%d) = %q", value, got)
			}
			got, length := plainInt([]byte(want + " " + strings.Repeat("7", plainIntRoom)))
			if isShort := len(strings.TrimPrefix(want, "-")) <= 18; isShort && (got != int64(value) || length != len(want)) || !isShort && length != 0 {
				t.Fatalf("plainInt(%q) = %d, %d", want, got, length)
			}
		}
	}
	for value := range uint64(10000) {
		word := spreadDigits(value*10001) + '0'*eachByte
		var text []byte
		for ; word > 0; word >>= 8 {
			text = append(text, byte(word))
		}
		if want := fmt.Sprintf("%04d%04[1]d", value); string(text) != want {
			t.Fatalf("spreadDigits gives %q, want %q", text, want)
		}
	}
}

// Ints runs ahead over a list, and must end as reading each value in turn does.
func compareListReads(t *testing.T, text string, n int) (valid bool) {
	const lo, hi = -1e17, 1e17
	var values [2][]int
	var logs [2]bytes.Buffer
	var codes [2]int
	for i, read := range []func(*Validator) []int{
		func(v *Validator) []int { return v.Ints("a", n, lo, hi) },
		func(v *Validator) []int {
			return readList("a", n, func(item variable) int {
				v.spaceBefore(item)
				word := v.readWord(item, MaxNumberLength)
				value, o, complaint := parseInteger(word, lo, hi)
				v.Require(o == outcomeAccepted, "%v %s", item, complaint)
				return int(value)
			})
		},
	} {
		codes[i] = ValidatorProgram(func(v *Validator) {
			values[i] = read(v)
			v.Newline()
		})(Process{Stdin: strings.NewReader(text), Stderr: &logs[i]})
	}
	if codes[0] != codes[1] || logs[0].String() != logs[1].String() || !slices.Equal(values[0], values[1]) {
		t.Fatalf("%d values of %.200q: exit %d, %q; one at a time: exit %d, %q", n, text, codes[0], &logs[0], codes[1], &logs[1])
	}
	return codes[0] == exitKattisAccept
}

func TestListsAgreeWithSingleReads(t *testing.T) {
	r, valid := NewRand(2), 0
	for round := range 1500 {
		words := make([]string, r.Int(1, 30)+map[bool]int{true: 9000}[round%100 == 0])
		for i := range words {
			words[i] = strconv.Itoa(r.Int(-1e17*(round%2), 1e17) >> r.Int(0, 60))
		}
		if r.Chance(0.6) {
			at := r.Int(0, len(words)-1)
			words[at] = Pick(r, []string{"", "0", "-", "+", " ", "9", words[at]}) + words[at] + Pick(r, []string{"", "\n", "\r", "\t", ":", "/", "\xb1", "\xff"})
		}
		if compareListReads(t, strings.Join(words, " ")+"\n", len(words)+r.Int(-1, 9)/9-r.Int(0, 9)/9) {
			valid++
		}
	}
	if valid < 300 || valid > 1200 {
		t.Errorf("the cases are lopsided: %d are valid", valid)
	}
}

func FuzzLists(f *testing.F) {
	f.Add("1 -22 0 12345678 123456789012345678 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7\n", uint8(20))
	f.Fuzz(func(t *testing.T, text string, n uint8) { compareListReads(t, text, int(n)) })
}
