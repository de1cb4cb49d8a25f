package audit

import (
	"context"
	"slices"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

// An Addition is a test that [Fix] has added to the plan.
type Addition struct {
	Path  string `json:"path"`
	Group string `json:"group,omitempty"`
	// Closes counts the faults that it is the first to close.
	Closes int `json:"closes"`
}

// A remedy is an input with the faults that it closes, numbered gaps first.
type remedy struct {
	group, input string
	closes       []int
}

// Fix adds to the plan a small set of tests that closes the report's gaps and
// reaches its missed bounds. On an error it still returns what it has added.
func Fix(ctx context.Context, jury *judge.Jury, report *Report) (added []Addition, err error) {
	remedies, err := report.remedies(ctx, jury.Engine)
	if err != nil {
		return nil, err
	}
	for _, r := range cover(remedies) {
		path, err := problem.AddCase(jury.Problem, r.group, "audit", []byte(r.input))
		if err != nil {
			return added, err
		}
		added = append(added, Addition{Path: path, Group: r.group, Closes: len(r.closes)})
	}
	return added, nil
}

func (r *Report) remedies(ctx context.Context, engine *judge.Engine) (all []remedy, err error) {
	record := func(group, input string, fault int) {
		i := slices.IndexFunc(all, func(x remedy) bool { return x.group == group && x.input == input })
		if i < 0 {
			i, all = len(all), append(all, remedy{group: group, input: input})
		}
		all[i].closes = append(all[i].closes, fault)
	}
	for i, gap := range r.Gaps {
		record(gap.Group, gap.Input, i)
	}
	for i, finding := range r.Findings {
		if finding.Input != nil {
			record(finding.Group, string(finding.Input), len(r.Gaps)+i)
		}
	}
	err = engine.Each(ctx, len(all), func(ctx context.Context, i int) error {
		for fault, gap := range r.Gaps {
			if gap.Group != all[i].group || gap.Input == all[i].input {
				continue
			}
			outcome, err := r.benches[gap.Group].Try(ctx, gap.contestant, []byte(all[i].input))
			if err != nil {
				return err
			}
			if outcome.Failed() && outcome.Verdict != problem.FAIL {
				all[i].closes = append(all[i].closes, fault)
			}
		}
		return nil
	})
	return all, err
}

// cover keeps taking the remedy that closes most of what is open, the shorter of
// equals. Those it returns list only the faults that each is the first to close.
func cover(remedies []remedy) (chosen []remedy) {
	for {
		var best remedy
		for _, r := range remedies {
			if len(r.closes) > len(best.closes) || len(r.closes) == len(best.closes) && len(r.input) < len(best.input) {
				best = r
			}
		}
		if len(best.closes) == 0 {
			return chosen
		}
		chosen = append(chosen, best)
		for i, r := range remedies {
			remedies[i].closes = slices.DeleteFunc(slices.Clone(r.closes), func(fault int) bool { return slices.Contains(best.closes, fault) })
		}
	}
}
