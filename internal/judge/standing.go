package judge

import "github.com/ptoolkit/ptool/internal/problem"

// A Standing is how one solution did on a batch's tests.
type Standing struct {
	Solution problem.Solution
	// Skipped is the missing compiler that kept it from being judged.
	Skipped error
	// CompileLog is set if the verdict is CE.
	CompileLog string
	Outcomes   []Outcome

	// Verdict is FAIL if any test got that, else that of the first test to fail.
	Verdict problem.Verdict
	// Score is nil unless the problem is scored.
	Score  *float64
	Groups []GroupStanding
	// Unmet is nil if the solution got what it declares.
	Unmet *Unmet

	contestant Contestant
}

// Contestant returns the built solution.
func (s *Standing) Contestant() Contestant { return s.contestant }

// Slowest returns the index of the test that took longest, or -1.
func (s *Standing) Slowest() int {
	slowest := -1
	for i, outcome := range s.Outcomes {
		if outcome.Verdict != "" && (slowest < 0 || outcome.CPU > s.Outcomes[slowest].CPU) {
			slowest = i
		}
	}
	return slowest
}

// PeakMemory returns the most memory that any test took.
func (s *Standing) PeakMemory() (peak int64) {
	for _, outcome := range s.Outcomes {
		peak = max(peak, outcome.Memory)
	}
	return peak
}

// Cached reports whether every outcome was recalled rather than run.
func (s *Standing) Cached() bool {
	for _, outcome := range s.Outcomes {
		if outcome.Verdict != "" && !outcome.Cached {
			return false
		}
	}
	return len(s.Outcomes) > 0
}

// A Run is one solution on one test.
type Run struct {
	Standing *Standing
	Test     int
}

// Outcome returns the run's present outcome.
func (r Run) Outcome() Outcome { return r.Standing.Outcomes[r.Test] }
