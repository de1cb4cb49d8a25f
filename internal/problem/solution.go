package problem

import (
	"fmt"
	"slices"
	"strings"
)

// A Verdict is the result of a solution on a test.
type Verdict string

// The verdicts. FAIL blames the jury, never the solution.
const (
	AC   Verdict = "AC"
	WA   Verdict = "WA"
	TLE  Verdict = "TLE"
	MLE  Verdict = "MLE"
	OLE  Verdict = "OLE"
	RTE  Verdict = "RTE"
	CE   Verdict = "CE"
	FAIL Verdict = "FAIL"
)

// A Solution is a program that the jury holds to an expectation.
type Solution struct {
	Program
	// Name is unique in the problem, and short: "accepted/greedy.cpp".
	Name      string
	Reference bool
	Expect    Expectation
	// ByGroup holds further expectations, each over one group's tests.
	ByGroup map[string]Expectation
}

// An Expectation is what a solution declares about a set of tests.
type Expectation struct {
	// Verdicts are the allowed overall verdicts. Unless AC is among them, some
	// test must get one of them.
	Verdicts []Verdict
	// Tolerated are verdicts that single tests may get beside those and AC.
	Tolerated []Verdict
	// Score is nil if any will do.
	Score *Range
}

// A Range is a closed interval.
type Range struct{ Low, High float64 }

// Accepted is the expectation of a correct solution.
func Accepted() Expectation { return Expectation{Verdicts: []Verdict{AC}} }

// Permits reports whether a single test may get the verdict.
func (e Expectation) Permits(verdict Verdict) bool {
	return verdict == AC || slices.Contains(e.Verdicts, verdict) || slices.Contains(e.Tolerated, verdict)
}

// Only reports whether verdict is the one allowed overall verdict.
func (e Expectation) Only(verdict Verdict) bool {
	return len(e.Verdicts) == 1 && e.Verdicts[0] == verdict
}

// String lists the allowed overall verdicts, as in "AC or TLE".
func (e Expectation) String() string {
	names := make([]string, len(e.Verdicts))
	for i, verdict := range e.Verdicts {
		names[i] = string(verdict)
	}
	return strings.Join(names, " or ")
}

// Brief gives the declared score, if the verdicts say next to nothing.
func (e Expectation) Brief() string {
	switch {
	case len(e.Verdicts) < len(runVerdicts()):
		return e.String()
	case e.Score == nil:
		return "verdicts by group"
	case e.Score.Low == e.Score.High:
		return fmt.Sprintf("%g points", e.Score.Low)
	}
	return fmt.Sprintf("%g to %g points", e.Score.Low, e.Score.High)
}
