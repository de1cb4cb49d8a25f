package problem

import (
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/checkers/standard"
)

// SeedMark stands in a generator line for the test's seed.
const SeedMark = "{seed}"

// A Case is one line of the test plan: a file, or a call of a generator.
type Case struct {
	// Name is unique among the samples, or within its group.
	Name string
	// Where locates the line for messages, as in "problem.yaml:31".
	Where string
	Note  string

	File string
	// Answer is the file of a given answer; without it the reference makes one.
	Answer string

	// Run is a generator's name and arguments, with constants filled in.
	Run []string
	// MadeBy is the generator line from which a package says that File came.
	MadeBy []string
	// FromFile names the file that the generator writes, if not standard output.
	FromFile string
	// Count is how many tests a seeded line gives; for any other it is 1.
	Count int

	// Points is each of its tests' worth where the group adds them up. Tests
	// without it share equally what is left of the group's points.
	Points *float64
	Args   Args
	// Shown replaces a sample in the statement.
	Shown Shown
}

// Seeded reports whether the line can give any number of tests.
func (c Case) Seeded() bool {
	return slices.ContainsFunc(c.Run, func(word string) bool { return strings.Contains(word, SeedMark) })
}

// Args are what the jury's programs get for one test. A case's are complete:
// readers have already merged in those of its group.
type Args struct {
	Validator []string
	// ByValidator replaces Validator for the validator with the given stem.
	ByValidator map[string][]string
	// Checker goes to a custom checker or an interactor.
	Checker []string
	// Comparison, if not nil, replaces the problem's standard comparison.
	Comparison *standard.Comparison
}

// For returns the arguments that a test adds to a validator's own.
func (a Args) For(validator Program) []string {
	if own, ok := a.ByValidator[Stem(validator.Path)]; ok {
		return own
	}
	return a.Validator
}

// Shown holds the files that a statement shows for a sample. Any may be empty.
type Shown struct{ Input, Output, Interaction string }

// A Group is a set of secret tests that is scored as one.
type Group struct {
	Name    string
	Points  float64
	Scoring Scoring
	// StopAtFailure leaves the tests after a rejected one out of the score.
	StopAtFailure bool
	// DependsOn names earlier groups, or [SampleGroup], that must be accepted
	// whole for this one to score.
	DependsOn []string
	// Args are the group's own, for inputs that are not among its cases.
	Args  Args
	Cases []Case
}

// Worths returns what each test of each case is worth, if the cases give so many tests.
func (g Group) Worths(tests func(*Case) int) []float64 {
	left, sharing := g.Points, 0
	for i, c := range g.Cases {
		if c.Points != nil {
			left -= *c.Points * float64(tests(&g.Cases[i]))
		} else {
			sharing += tests(&g.Cases[i])
		}
	}
	worths := make([]float64, len(g.Cases))
	for i, c := range g.Cases {
		switch {
		case c.Points != nil:
			worths[i] = *c.Points
		case g.Scoring == Sum:
			worths[i] = max(left, 0) / float64(sharing)
		default:
			worths[i] = g.Points
		}
	}
	return worths
}

// SampleGroup names the samples where a group is expected.
const SampleGroup = "sample"

// Scoring is how a group's score follows from those of its tests. A rejected
// test scores 0; an accepted one scores what the checker says, or else its
// worth: a share of the group's points under Sum, otherwise all of them.
type Scoring string

// The ways of scoring a group.
const (
	Min     Scoring = "min"
	Sum     Scoring = "sum"
	Average Scoring = "average"
	Max     Scoring = "max"
)

// A SelfTest is an input that the validators must accept or reject, or an
// output that the checker must.
type SelfTest struct {
	// Name includes the kind's folder, as in "invalid_input/crlf".
	Name  string
	Input string
	// Output is empty in a test of the validators. Answer may be empty.
	Output, Answer string
	Valid          bool
	// Group is passed to testlib programs.
	Group string
	Args  Args
}
