package suite

import (
	"encoding/binary"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/shell"
)

// A slot is a test in the making.
type slot struct {
	Test
	// index counts the tests of one line, and attempt this test's redraws.
	index, attempt int
	defect         *Defect
	untidy         *Defect
}

func plannedCount(p *problem.Problem) (count int) {
	for _, c := range secretCases(p) {
		count += max(c.Count, 1)
	}
	return count
}

func secretCases(p *problem.Problem) (cases []*problem.Case) {
	for _, group := range p.Groups {
		for i := range group.Cases {
			cases = append(cases, &group.Cases[i])
		}
	}
	return cases
}

// apportion shares count tests among the cases: the fixed ones first, then
// always the seeded line that is furthest behind its part of the plan. So each
// line gets one test before any gets two, and a larger count only adds tests.
func apportion(cases []*problem.Case, count int) (map[*problem.Case]int, error) {
	shares := map[*problem.Case]int{}
	var seeded []*problem.Case
	left := count
	for _, c := range cases {
		if c.Seeded() {
			seeded = append(seeded, c)
		} else if left > 0 {
			shares[c] = 1
			left--
		}
	}
	if left > 0 && len(seeded) == 0 {
		return nil, hint.With(fmt.Errorf("cannot make %d secret tests from a plan of %s", count, plural(len(cases), "fixed case")),
			"lower --count, or add a generator line with %s", problem.SeedMark)
	}
	for ; left > 0; left-- {
		behind := seeded[0]
		for _, c := range seeded {
			if shares[c]*behind.Count < shares[behind]*c.Count {
				behind = c
			}
		}
		shares[behind]++
	}
	return shares, nil
}

// expand lists the tests of a choice, under the names of their cases.
func expand(p *problem.Problem, choice Choice) ([]*slot, error) {
	count := choice.Count
	if count == 0 {
		count = plannedCount(p)
	}
	if count > MaxCount {
		return nil, fmt.Errorf("%d secret tests are more than the limit of %d", count, MaxCount)
	}
	shares, err := apportion(secretCases(p), count)
	if err != nil {
		return nil, err
	}
	var slots []*slot
	add := func(c *problem.Case, folder, group string, n int, worth float64) {
		for index := range n {
			test := judge.Test{Name: path.Join(folder, c.Name), Group: group, Args: c.Args, Worth: worth}
			slots = append(slots, &slot{Test: Test{Test: test, Sample: folder == problem.SampleGroup, Case: c}, index: index})
		}
	}
	for i := range p.Samples {
		add(&p.Samples[i], problem.SampleGroup, "", max(p.Samples[i].Count, 1), 0)
	}
	for _, group := range p.Groups {
		for i, worth := range group.Worths(func(c *problem.Case) int { return shares[c] }) {
			add(&group.Cases[i], path.Join("secret", group.Name), group.Name, shares[&group.Cases[i]], worth)
		}
	}
	return slots, nil
}

// number gives each test its file name. The numbers have one width, so that
// every judge sorts them alike.
func number(slots []*slot) {
	width := max(3, len(strconv.Itoa(len(slots))))
	next := map[bool]int{}
	for _, s := range slots {
		next[s.Sample]++
		folder := path.Join("secret", s.Group)
		if s.Sample {
			folder = problem.SampleGroup
		}
		s.Name = fmt.Sprintf("%s/%0*d-%s", folder, width, next[s.Sample], strings.ReplaceAll(s.Case.Name, "/", "-"))
	}
}

// draw fills in the slot's generator line. The seed depends on nothing but the
// base seed and the test's place in its own line, and fits a 32-bit int.
func (s *slot) draw(base int64) {
	if s.Case.Seeded() {
		key := cache.Key(fmt.Sprint(base), fmt.Sprint(s.Sample), s.Group, s.Case.Name, fmt.Sprint(s.index), fmt.Sprint(s.attempt))
		s.Seed = 1 + int64(binary.BigEndian.Uint64(key[:])%(1<<31-1))
	}
	s.Line = WithSeed(s.Case.Run, s.Seed)
	s.Command = shell.Join(s.Line...)
}

// WithSeed fills a seed into a generator line.
func WithSeed(line []string, seed int64) []string {
	filled := make([]string, len(line))
	for i, word := range line {
		filled[i] = strings.ReplaceAll(word, problem.SeedMark, strconv.FormatInt(seed, 10))
	}
	return filled
}
