package verify

import (
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

// Severity tells what must be mended from what deserves a look.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Finding is one cause for concern.
type Finding struct {
	Severity Severity `json:"severity"`
	// Check names the part of the verification that found it.
	Check   string `json:"check"`
	Message string `json:"message"`
	// Solution and Test name a run that shows it, if there is one.
	Solution string `json:"solution,omitempty"`
	Test     string `json:"test,omitempty"`

	// concluded says that it rests on the runs, of which a shard has only some.
	concluded bool
}

// A Report is what became of one problem.
type Report struct {
	Problem *problem.Problem
	// Set is nil if the tests could not be made. The caller closes the report.
	Set *suite.Set
	// Summary names the set.
	Summary   string
	Batch     judge.Batch
	Standings []*judge.Standing
	// Time is nil if no solution was timed.
	Time     *TimeAnalysis
	Findings []Finding
	// Skipped names the checks that an earlier fault made pointless.
	Skipped []string
	// Part is set by a shard.
	Part *Part
}

// Close releases the tests.
func (r *Report) Close() {
	if r.Set != nil {
		r.Set.Close()
	}
}

// Count returns the number of findings of one severity.
func (r *Report) Count(severity Severity) (n int) {
	for _, finding := range r.Findings {
		if finding.Severity == severity {
			n++
		}
	}
	return n
}
