package verify

import (
	"math"
	"slices"
	"time"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

// A Shard is one of Count machines, from 1, that share a verification. The zero
// Shard does it all.
type Shard struct {
	Index, Count int
	// Offset differs between problems, so that their odd jobs go to different shards.
	Offset int
}

// owns deals numbered jobs out in turn.
func (s Shard) owns(job int) bool { return s.Count == 0 || (job+s.Offset)%s.Count == s.Index-1 }

// ownsRun deals by diagonals, so that each shard gets its share of every slow
// solution and of every large test.
func (s Shard) ownsRun(solution, test int) bool { return s.owns(solution + test) }

// A Part is what one shard saw of a problem: all that [Merge] needs of it.
type Part struct {
	Shard Shard
	Basis basis
	// Findings leaves out those that rest on the runs.
	Findings []Finding
	Limit    time.Duration
	Rows     []row
	Twin     twinTally
}

// A basis is the same in all shards of one verification.
type basis struct {
	// Problem has only what is needed to hold outcomes to expectations.
	Problem  problem.Problem
	Tests    []judge.Test
	Given    []string
	Summary  string
	Choice   suite.Choice
	Aside    bool
	FailFast bool
	// Content covers the programs' sources and the tests' bytes.
	Content cache.Digest
}

// A row is a solution's standing, with its outcomes by test.
type row struct {
	Skipped, CompileLog string
	Broken              bool
	Outcomes            map[int]judge.Outcome
}

func (v *verifier) part() *Part {
	part := &Part{
		Shard: v.options.Shard, Limit: v.Batch.Timing.Limit, Twin: v.twin,
		Basis:    basis{Problem: outline(v.Problem), Given: v.given, Summary: v.Summary, FailFast: v.options.FailFast, Content: v.jury.Fingerprint(v.Batch.Tests)},
		Findings: slices.DeleteFunc(slices.Clone(v.Findings), func(f Finding) bool { return f.concluded }),
	}
	if v.Set != nil {
		part.Basis.Choice, part.Basis.Aside = v.Set.Choice, v.Set.Aside
	}
	for _, test := range v.Batch.Tests {
		part.Basis.Tests = append(part.Basis.Tests, judge.Test{Name: test.Name, Group: test.Group, Worth: test.Worth})
	}
	for _, s := range v.Standings {
		r := row{CompileLog: s.CompileLog, Broken: s.Verdict == problem.CE, Outcomes: map[int]judge.Outcome{}}
		if s.Skipped != nil {
			r.Skipped = s.Skipped.Error()
		}
		for i, outcome := range s.Outcomes {
			if outcome.Output = (cache.Blob{}); outcome.Verdict != "" {
				r.Outcomes[i] = outcome
			}
		}
		part.Rows = append(part.Rows, r)
	}
	return part
}

// outline leaves out the paths, which differ between machines.
func outline(p *problem.Problem) problem.Problem {
	o := problem.Problem{ID: p.ID, Format: p.Format, Limits: p.Limits}
	if p.Interactor != nil {
		o.Interactor = &problem.Program{}
	}
	for _, group := range p.Groups {
		group.Cases, group.Args = nil, problem.Args{}
		o.Groups = append(o.Groups, group)
	}
	for _, s := range p.Solutions {
		copied := problem.Solution{Name: s.Name, Reference: s.Reference, Expect: finite(s.Expect), ByGroup: map[string]problem.Expectation{}}
		for name, expect := range s.ByGroup {
			copied.ByGroup[name] = finite(expect)
		}
		o.Solutions = append(o.Solutions, copied)
	}
	return o
}

// finite is needed because JSON has no infinity.
func finite(e problem.Expectation) problem.Expectation {
	if e.Score != nil {
		e.Score = &problem.Range{Low: max(e.Score.Low, -math.MaxFloat64), High: min(e.Score.High, math.MaxFloat64)}
	}
	return e
}
