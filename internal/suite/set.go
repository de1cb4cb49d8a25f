// Package suite turns a problem's plan into tests: generated, validated,
// answered and written to a folder.
//
// The same sources, count and seed give the same bytes, however many jobs run.
// A folder changes only once the new set is whole, and only files that its
// index lists are ever replaced.
package suite

import (
	"fmt"
	"path"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

// DefaultSeed is the base seed of the plan.
const DefaultSeed = 1

// MaxCount is the most secret tests that a set may have.
const MaxCount = 100_000

// A Choice selects one of the sets that a plan can give.
type Choice struct {
	// Count is the number of secret tests, or 0 for the plan's own.
	Count int   `json:"count,omitempty"`
	Seed  int64 `json:"seed"`
}

// A Test is one test of a set.
type Test struct {
	judge.Test
	Sample bool
	Case   *problem.Case
	// Line is the generator call with its seed filled in, and Command is the
	// same as one would type it. Both are empty for a file.
	Line    []string
	Command string
	// Seed is 0 unless the line is seeded.
	Seed int64
}

// A Set is a problem's tests in judging order, samples first.
type Set struct {
	Problem *problem.Problem
	Choice  Choice
	// Dir holds the tests. It is empty if they are used where they lie.
	Dir string
	// Aside says that flags chose the set in place of the one last generated.
	Aside bool
	Tests []Test
	// Untidy lists files of a foreign package that can be judged but not shipped.
	Untidy Defects
	// Warnings are for the user, such as an edited test that was set aside.
	Warnings []string

	lock *fsx.Lock
}

// Close lets other processes replace the tests.
func (s *Set) Close() {
	if s.lock != nil {
		s.lock.Close()
	}
}

// Samples returns the leading tests that are samples.
func (s *Set) Samples() []Test {
	n := 0
	for n < len(s.Tests) && s.Tests[n].Sample {
		n++
	}
	return s.Tests[:n]
}

// JudgeTests returns the tests as the judge takes them.
func (s *Set) JudgeTests() []judge.Test {
	tests := make([]judge.Test, len(s.Tests))
	for i, test := range s.Tests {
		tests[i] = test.Test
	}
	return tests
}

// IsPlan reports whether the set is what a plain `gen` gives.
func (s *Set) IsPlan() bool {
	return s.Choice.Seed == DefaultSeed && len(s.Tests)-len(s.Samples()) == plannedCount(s.Problem)
}

// Summary names the set in one line.
func (s *Set) Summary() string {
	origin := "the plan"
	if s.Choice.Count != 0 {
		origin = fmt.Sprintf("--count %d --seed %d", s.Choice.Count, s.Choice.Seed)
	} else if s.Choice.Seed != DefaultSeed {
		origin = fmt.Sprintf("--seed %d", s.Choice.Seed)
	}
	samples := len(s.Samples())
	return fmt.Sprintf("%s and %s (%s)", plural(len(s.Tests)-samples, "secret test"), plural(samples, "sample"), origin)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Lacks lists the plan's fixed cases and groups that a small count left out.
func (s *Set) Lacks() (missing []string) {
	present := map[*problem.Case]bool{}
	for _, test := range s.Tests {
		present[test.Case] = true
	}
	for _, group := range s.Problem.Groups {
		empty := true
		for i := range group.Cases {
			c := &group.Cases[i]
			empty = empty && !present[c]
			if !present[c] && !c.Seeded() {
				missing = append(missing, "case "+path.Join(group.Name, c.Name))
			}
		}
		if empty && group.Name != "" {
			missing = append(missing, "group "+group.Name)
		}
	}
	return missing
}

// Matches reports whether a glob matches the test's name: whole, without its
// folders, without its number, or by its number alone.
func (t Test) Matches(glob string) bool {
	glob = strings.TrimSuffix(glob, ".in")
	base := path.Base(t.Name)
	number, _, _ := strings.Cut(base, "-")
	_, belowKind, _ := strings.Cut(t.Name, "/")
	for _, name := range []string{t.Name, belowKind, base, t.Case.Name, number, strings.TrimLeft(number, "0"), path.Dir(t.Name) + "/" + number, path.Dir(t.Name)} {
		if ok, _ := path.Match(glob, name); ok {
			return true
		}
	}
	return false
}
