package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

// Merge gives the report of one whole verification from the parts of all its
// shards. It runs nothing, and reads no file of the problem.
func Merge(ctx context.Context, parts []*Part) (*Report, error) {
	b := parts[0].Basis
	for _, part := range parts {
		if !reflect.DeepEqual(part.Basis, b) {
			return nil, hint.With(fmt.Errorf("shards %d and %d saw different tests, programs or limits", parts[0].Shard.Index, part.Shard.Index),
				"run all shards on one commit with the same flags, and check that the generators and the reference solution are deterministic")
		}
	}
	p := &b.Problem
	v := &verifier{Report: &Report{Problem: p, Summary: b.Summary, Findings: []Finding{}}, jury: judge.NewJury(nil, p), given: b.Given, merging: true}
	if b.Summary != "" {
		v.Set = &suite.Set{Problem: p, Choice: b.Choice, Aside: b.Aside}
	}
	if err := v.joinRuns(parts); err != nil {
		return nil, err
	}
	for _, part := range parts {
		v.twin.add(part.Twin)
	}
	for _, step := range v.steps() {
		if !v.begin(step) {
			continue
		}
		for _, part := range parts {
			for _, finding := range part.Findings {
				if finding.Check == step.name {
					v.add(finding)
				}
			}
		}
		if err := v.conclude(ctx, step); err != nil {
			return nil, err
		}
	}
	return v.Report, nil
}

var errDamaged = hint.With(errors.New("a shard's result lacks runs, or is damaged"), "run the shard again")

func (v *verifier) joinRuns(parts []*Part) error {
	b := parts[0].Basis
	// A shard that met a fault before judging has reported it.
	if slices.ContainsFunc(parts, func(part *Part) bool { return part.Rows == nil && part.hasError() }) || len(b.Tests) == 0 {
		return nil
	}
	// Shards that derive a limit may differ. Load only ever makes a run slower.
	limit := slices.MinFunc(parts, func(x, y *Part) int { return cmp.Compare(x.Limit, y.Limit) }).Limit
	v.Batch = judge.Batch{Solutions: v.Problem.Solutions, Tests: b.Tests, Timing: v.jury.Timing(limit), FailFast: b.FailFast}
	if len(b.Given) != len(b.Tests) || slices.ContainsFunc(parts, func(part *Part) bool { return len(part.Rows) != len(v.Problem.Solutions) }) {
		return errDamaged
	}
	for i, solution := range v.Problem.Solutions {
		s := &judge.Standing{Solution: solution, Outcomes: make([]judge.Outcome, len(b.Tests))}
		for _, part := range parts {
			r := part.Rows[i]
			if (r.Skipped == "") != (parts[0].Rows[i].Skipped == "") {
				return hint.With(fmt.Errorf("only one of shards %d and %d could judge %s", parts[0].Shard.Index, part.Shard.Index, solution.Name), "install its compiler on every runner")
			}
			if r.Skipped != "" {
				s.Skipped, s.Outcomes = errors.New(r.Skipped), nil
			} else if r.Broken {
				s.Verdict, s.CompileLog, s.Outcomes = problem.CE, r.CompileLog, nil
			}
			for test := range s.Outcomes {
				if outcome, ok := r.Outcomes[test]; ok && part.Shard.ownsRun(i, test) {
					if s.Outcomes[test] = outcome; part.Limit != limit {
						s.Outcomes[test] = outcome.HeldTo(limit)
					}
				}
			}
		}
		lacksRun := slices.ContainsFunc(s.Outcomes, func(o judge.Outcome) bool { return o.Verdict == "" })
		if lacksRun && (!b.FailFast || !slices.ContainsFunc(s.Outcomes, judge.Outcome.Failed)) {
			return errDamaged
		}
		v.jury.Tally(v.Batch, s)
		v.Standings = append(v.Standings, s)
	}
	return nil
}

func (p *Part) hasError() bool {
	return slices.ContainsFunc(p.Findings, func(f Finding) bool { return f.Severity == Error })
}
