package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/report"
	"github.com/ptoolkit/ptool/internal/verify"
)

type verification struct {
	Passed   bool              `json:"passed"`
	Shard    *shardJSON        `json:"shard,omitempty"`
	Problems []verifiedProblem `json:"problems"`
}

type verifiedProblem struct {
	ID     string `json:"id"`
	Passed bool   `json:"passed"`
	// Error is what kept ptool from verifying it.
	Error     string           `json:"error,omitempty"`
	Findings  []verify.Finding `json:"findings"`
	Time      *timeJSON        `json:"time,omitempty"`
	Solutions []solutionJSON   `json:"solutions"`
	Part      *partJSON        `json:"part,omitempty"`
}

type timeJSON struct {
	LimitMS     int64 `json:"limit_ms"`
	Derived     bool  `json:"derived"`
	SlowestMS   int64 `json:"slowest_accepted_ms"`
	TooSlowMS   int64 `json:"fastest_too_slow_ms,omitempty"`
	SuggestedMS int64 `json:"suggested_ms,omitempty"`
}

// verifyEach shows the report of each problem as it comes, and then their sum.
func (a *app) verifyEach(ctx context.Context, ids []string, flags verifyFlags, reportOf func(i int) (*verify.Report, error)) error {
	all := verification{Problems: []verifiedProblem{}}
	var junit report.JUnit
	code := exitOK
	for i, id := range ids {
		result := verifiedProblem{ID: id, Findings: []verify.Finding{}, Solutions: []solutionJSON{}}
		verified, err := reportOf(i)
		if err == nil {
			junit.Add(verified, flags.strict)
			err = a.takeReport(verified, flags, &result)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			a.console.Error(fmt.Errorf("%s: %w", id, err))
			junit.AddFailure(id, err)
			result.Error, code = err.Error(), exitTrouble
		case !result.Passed:
			code = max(code, exitFound)
		}
		all.Problems = append(all.Problems, result)
	}
	if flags.junit != "" {
		text, err := junit.XML()
		if err == nil {
			err = fsx.WriteFile(flags.junit, text)
		}
		if err != nil {
			return err
		}
	}
	if all.Passed = code == exitOK; flags.shard.Count > 0 {
		all.Shard = &shardJSON{flags.shard.Index, flags.shard.Count, flags.strict, shardFormat}
		a.console.Notef("that was shard %d/%d; `ptool verify --merge` joins the --json results of all", flags.shard.Index, flags.shard.Count)
	}
	failed := slices.DeleteFunc(slices.Clone(all.Problems), func(result verifiedProblem) bool { return result.Passed })
	if a.json {
		if err := a.console.JSON(all); err != nil {
			return err
		}
	} else if len(ids) > 1 {
		a.console.Printf("%d of %d problems passed\n", len(ids)-len(failed), len(ids))
		for _, result := range failed {
			a.console.Printf("  %s %s\n", a.console.Bad("failed:"), result.ID)
		}
	}
	return exitStatus(code)
}

func (a *app) takeReport(report *verify.Report, flags verifyFlags, result *verifiedProblem) error {
	defer report.Close()
	result.Passed = report.Count(verify.Error) == 0 && (!flags.strict || report.Count(verify.Warning) == 0)
	if !a.json {
		return a.showReport(report, result.Passed)
	}
	result.Findings, result.Solutions = report.Findings, standingsJSON(report.Batch, report.Standings)
	if report.Part != nil {
		result.Part = &partJSON{report.Part, a.problemNames[report.Problem]}
	}
	if t := report.Time; t != nil {
		result.Time = &timeJSON{LimitMS: t.Limit.Milliseconds(), Derived: t.Derived, SlowestMS: t.Slowest.CPU.Milliseconds(), SuggestedMS: t.Suggested.Milliseconds()}
		if t.TooSlow != nil {
			result.Time.TooSlowMS = t.TooSlow.CPU.Milliseconds()
		}
	}
	return nil
}
