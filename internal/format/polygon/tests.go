package polygon

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/ptoolkit/ptool/internal/format/foreign"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
)

const (
	maxTests     = 100_000
	maxTimeLimit = 7 * 24 * time.Hour
	maxMemory    = 1 << 40
)

var numberedPattern = lazy.Regexp(`^[^%]*%(0\d)?d[^%]*$`)

// A listedTest is a test as problem.xml has it, and the case that it gives.
type listedTest struct {
	problem.Case
	group  string
	points float64
	sample bool
}

func (r *reader) readTestset() {
	testsets := r.descriptor.Judging.Testsets
	if len(testsets) == 0 {
		r.refuse("download the package again", "the problem has no test set")
		return
	}
	main := max(0, slices.IndexFunc(testsets, func(t Testset) bool { return t.Name == MainTestset }))
	r.testset = testsets[main]
	for i, other := range testsets {
		if i != main && (other.TestCount > 0 || len(other.Tests) > 0) {
			r.refuse("move its tests into the first, or remove its <testset> element to do without them",
				"beside %.80q there is the test set %.80q, but a ptool problem has only one", r.testset.Name, other.Name)
		}
	}
	if limit := r.testset.TimeLimit; limit < 1 || limit > maxTimeLimit.Milliseconds() {
		r.refuse("give it in milliseconds", "the <time-limit> is missing or out of range")
	}
	if limit := r.testset.MemoryLimit; limit < 1 || limit > maxMemory {
		r.refuse("give it in bytes", "the <memory-limit> is missing or out of range")
	}
	r.Limits.Time, r.Limits.Memory = time.Duration(r.testset.TimeLimit)*time.Millisecond, r.testset.MemoryLimit
}

// numbered fills a test's number into a path pattern. An empty one stays empty.
func (r *reader) numbered(pattern string, number int) string {
	if !numberedPattern().MatchString(pattern) {
		if pattern != "" {
			r.refuse("write one such as tests/%02d", "the path pattern %.200q does not hold exactly one number", pattern)
		}
		return ""
	}
	return fmt.Sprintf(pattern, number)
}

func (r *reader) readTests() {
	declared := r.testset.Tests
	switch count := r.testset.TestCount; {
	case max(count, len(declared)) > maxTests || count < 0:
		r.refuse("remove some tests", "the number of tests must be from 0 to %d", maxTests)
		return
	case len(declared) == 0:
		declared = make([]Test, count)
	case count != len(declared):
		r.refuse("make the two agree", "<test-count> is %d, but %d tests are listed", count, len(declared))
	}
	r.Generators = map[string]problem.Program{}
	var tests []listedTest
	var absent []string
	samples, width := 0, max(2, len(strconv.Itoa(len(declared))))
	for i, test := range declared {
		if test.Sample {
			samples++
		}
		c := r.readCase(test, i+1)
		if c.File == "" && c.Run == nil {
			absent = append(absent, c.Where)
			continue
		}
		c.Name = fmt.Sprintf("%0*d", width, i+1)
		tests = append(tests, listedTest{c, test.Group, r.points(test.Points), test.Sample})
		if test.Sample {
			c.Args = r.groupArgs(test.Group, "")
			r.Samples, r.sampleOrdinals = append(r.Samples, c), append(r.sampleOrdinals, samples)
		}
	}
	if len(absent) > 0 {
		r.errorf("%s: left out, since the package has neither the input nor a generator for it", foreign.Some(absent))
	}
	r.readGroups(tests)
}

func (r *reader) points(points *Points) float64 {
	if points == nil {
		return 0
	}
	value := float64(*points)
	if math.IsNaN(value) || math.IsInf(value, 0) || value < 0 {
		r.refuse("give a number from 0 up", "a test or group has %g points", value)
	}
	return value
}

// readCase prefers the input that Polygon made to the line that made it.
func (r *reader) readCase(test Test, number int) problem.Case {
	place := r.numbered(r.testset.InputPattern, number)
	c := problem.Case{Where: place, Note: test.Description, Count: 1, File: r.data(place), Answer: r.data(r.numbered(r.testset.AnswerPattern, number))}
	line := splitLine(test.Cmd)
	if len(line) == 0 || test.Method == "manual" {
		return c
	}
	if line[0] = r.generator(line[0]); line[0] == "" {
		return c
	}
	if c.FromFile = test.FromFile; c.FromFile != "" && !filepath.IsLocal(c.FromFile) {
		r.refuse("give a plain name", "the from-file %.200q of test %d leaves the generator's folder", c.FromFile, number)
	}
	switch seeded := (problem.Case{Run: line}).Seeded(); {
	case c.File == "" && seeded:
		r.refuse("use a full package, which holds the tests", "the generator line of test %d holds %s, which ptool would replace", number, problem.SeedMark)
	case c.File == "":
		c.Run = line
	case !seeded:
		c.MadeBy = line
	}
	return c
}

// groupArgs tells the programs that ask for it Polygon's name of a test's group,
// where the judge would pass another or none.
func (r *reader) groupArgs(polygonName, name string) (args problem.Args) {
	words := []string{"--testset", r.testset.Name, "--group", polygonName}
	if polygonName != name && r.validatorSeesGroups {
		args.Validator = words
	}
	if polygonName != name && r.checkerSeesGroups {
		args.Checker = words
	}
	return args
}
