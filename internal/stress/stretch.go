package stress

import (
	"context"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ptoolkit/ptool/internal/suite"
)

// ladder holds the usual bounds of a variable, in rising order.
var ladder = func() []int64 {
	steps := []int64{0, 1<<31 - 1, -(1<<31 - 1), 1 << 30}
	for exponent := range 19 {
		power := int64(math.Pow10(exponent))
		for _, step := range []int64{power - 1, power, 2 * power, 3 * power, 5 * power} {
			steps = append(steps, step, -step)
		}
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}()

// A stretching is a test whose values go as far as the validator lets them. Weak
// tests often lack just those, and mutating tests stays within their range.
type stretching struct {
	test suite.Test
	sign int64

	mutex sync.Mutex
	made  *Input
}

// stretchings takes the smallest, middle and largest of tests that are sorted by size.
func stretchings(tests []suite.Test) (all []*stretching) {
	if len(tests) == 0 {
		return nil
	}
	for _, i := range slices.Compact([]int{0, len(tests) / 2, len(tests) - 1}) {
		all = append(all, &stretching{test: tests[i], sign: 1}, &stretching{test: tests[i], sign: -1})
	}
	return all
}

// input is made once, since that takes some hundred runs of the validator.
func (s *stretching) input(ctx context.Context, b *Bench) (Input, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.made != nil {
		return *s.made, nil
	}
	data, err := os.ReadFile(s.test.Input.Path)
	if err != nil {
		return Input{}, err
	}
	stretched, err := stretch(ctx, string(data), s.sign, b.Valid)
	if err != nil {
		return Input{}, err
	}
	s.made = &Input{[]byte(stretched), "test " + s.test.Name + " with its values stretched"}
	return *s.made, nil
}

// stretch moves each region's integers, in the direction of sign, to the last
// step of the ladder that leaves the input valid.
func stretch(ctx context.Context, input string, sign int64, valid func(context.Context, []byte) (bool, error)) (string, error) {
	for _, inRegion := range regions(strings.Count(input, "\n")) {
		var present []int64
		rewrite(input, inRegion, func(value int64) int64 {
			present = append(present, sign*value)
			return value
		})
		if len(present) == 0 {
			continue
		}
		low, _ := slices.BinarySearch(ladder, slices.Max(present))
		base := input
		for high := len(ladder); low < high; {
			middle := (low + high) / 2
			changed := rewrite(base, inRegion, func(int64) int64 { return sign * ladder[middle] })
			ok, err := valid(ctx, []byte(changed))
			switch {
			case err != nil:
				return "", err
			case ok:
				input, low = changed, middle+1
			default:
				high = middle
			}
		}
	}
	return input, nil
}

// A region is a guess at which words of an input are one variable.
type region func(line, column, width int) bool

// regions lists the words of the first line, the first arrays, the last line, and
// the columns of a table.
func regions(lines int) (all []region) {
	const narrow = 4
	for i := range narrow {
		all = append(all, func(line, column, _ int) bool { return line == 0 && column == i })
	}
	all = append(all, func(_, _, width int) bool { return width > narrow })
	for _, at := range slices.Compact([]int{1, 2, max(2, lines-1)}) {
		all = append(all, func(line, _, _ int) bool { return line == at })
	}
	for i := range narrow {
		all = append(all, func(line, column, width int) bool { return line > 0 && column == i && width <= narrow })
	}
	return all
}

func rewrite(input string, inRegion region, change func(int64) int64) string {
	lines := strings.Split(input, "\n")
	for i, line := range lines {
		words := strings.Split(line, " ")
		for column, word := range words {
			if !inRegion(i, column, len(words)) {
				continue
			}
			if value, err := strconv.ParseInt(word, 10, 64); err == nil {
				words[column] = strconv.FormatInt(change(value), 10)
			}
		}
		lines[i] = strings.Join(words, " ")
	}
	return strings.Join(lines, "\n")
}
