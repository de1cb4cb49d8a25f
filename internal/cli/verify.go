package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/locate"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/verify"
)

type verifiedProblem struct {
	ID     string `json:"id"`
	Passed bool   `json:"passed"`
	// Error is what kept ptool from verifying it.
	Error     string           `json:"error,omitempty"`
	Findings  []verify.Finding `json:"findings"`
	Time      *timeJSON        `json:"time,omitempty"`
	Solutions []solutionJSON   `json:"solutions"`
}

type timeJSON struct {
	LimitMS     int64 `json:"limit_ms"`
	Derived     bool  `json:"derived"`
	SlowestMS   int64 `json:"slowest_accepted_ms"`
	TooSlowMS   int64 `json:"fastest_too_slow_ms,omitempty"`
	SuggestedMS int64 `json:"suggested_ms,omitempty"`
}

type verifyFlags struct {
	setFlags
	strict, failFast bool
}

func (a *app) verifyCommand() *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:   "verify [PROBLEM...]",
		Short: "Check everything that must hold before a contest",
		Long: `Check the tests, self-tests, solutions, time limit and statement.

An argument may also be a folder of problems. Warnings do not change the exit
code unless --strict is given.`,
		Example: `  ptool verify lockout
  ptool verify problems --strict`,
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := flags.options(cmd)
			if err != nil {
				return err
			}
			a.buildsOften = true
			entries, err := a.findAll(cmd.Context(), args)
			if err != nil {
				return err
			}
			return a.verifyAll(cmd.Context(), entries, options, flags)
		},
	}
	flags.add(cmd)
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "fail on warnings too")
	cmd.Flags().BoolVar(&flags.failFast, "fail-fast", false, failFastUsage)
	return cmd
}

// findAll reads arguments that each denote a problem or a folder of them.
func (a *app) findAll(ctx context.Context, args []string) (all []locate.Entry, err error) {
	if err := a.open(ctx); err != nil {
		return nil, err
	}
	if len(args) == 0 {
		args = []string{""}
	}
	for _, arg := range args {
		entries, err := a.finder.FindAll(ctx, arg)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if a.problemNames[entry.Problem] = arg; !a.finder.Names(arg) {
				a.problemNames[entry.Problem] = fsx.Display(entry.Path)
			}
		}
		all = append(all, entries...)
	}
	return all, nil
}

func (a *app) verify(ctx context.Context, jury *judge.Jury, tests suite.Options, failFast bool) (*verify.Report, error) {
	progress := func(stage string) func(done, total int) { return a.console.Progress(jury.Problem.ID + ": " + stage) }
	return verify.Problem(ctx, jury, verify.Options{Tests: tests, FailFast: failFast, Progress: progress, Watch: a.console.Grid})
}

// verifyAll takes the problems one after another, so that runs can be timed alone.
func (a *app) verifyAll(ctx context.Context, entries []locate.Entry, tests suite.Options, flags verifyFlags) error {
	results := []verifiedProblem{}
	code := exitOK
	for _, entry := range entries {
		result, err := verifiedProblem{ID: entry.ID, Findings: []verify.Finding{}, Solutions: []solutionJSON{}}, entry.Err
		if err == nil {
			err = a.verifyOne(ctx, judge.NewJury(a.engine, entry.Problem), tests, flags, &result)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			a.console.Error(fmt.Errorf("%s: %w", entry.ID, err))
			result.Error, code = err.Error(), exitTrouble
		case !result.Passed:
			code = max(code, exitFound)
		}
		results = append(results, result)
	}
	failed := slices.DeleteFunc(slices.Clone(results), func(result verifiedProblem) bool { return result.Passed })
	if a.json {
		if err := a.console.JSON(map[string]any{"passed": code == exitOK, "problems": results}); err != nil {
			return err
		}
	} else if len(results) > 1 {
		a.console.Printf("%d of %d problems passed\n", len(results)-len(failed), len(results))
		for _, result := range failed {
			a.console.Printf("  %s %s\n", a.console.Bad("failed:"), result.ID)
		}
	}
	return exitStatus(code)
}

func (a *app) verifyOne(ctx context.Context, jury *judge.Jury, tests suite.Options, flags verifyFlags, result *verifiedProblem) error {
	report, err := a.verify(ctx, jury, tests, flags.failFast)
	if err != nil {
		return err
	}
	defer report.Close()
	result.Passed = report.Count(verify.Error) == 0 && (!flags.strict || report.Count(verify.Warning) == 0)
	if !a.json {
		return a.showReport(report, result.Passed)
	}
	result.Findings, result.Solutions = report.Findings, standingsJSON(report.Batch, report.Standings)
	if t := report.Time; t != nil {
		result.Time = &timeJSON{LimitMS: t.Limit.Milliseconds(), Derived: t.Derived, SlowestMS: t.Slowest.CPU.Milliseconds(), SuggestedMS: t.Suggested.Milliseconds()}
		if t.TooSlow != nil {
			result.Time.TooSlowMS = t.TooSlow.CPU.Milliseconds()
		}
	}
	return nil
}

func (a *app) showReport(report *verify.Report, passed bool) error {
	id := report.Problem.ID
	if report.Set != nil {
		a.console.Printf("%s: %s\n", id, report.Set.Summary())
	}
	if len(report.Standings) > 0 && !a.console.Quiet {
		if err := a.console.Standings(report.Problem, report.Batch, report.Standings); err != nil {
			return err
		}
	}
	if t := report.Time; t != nil && !a.console.Quiet {
		a.console.Printf("time limit: %s%s\n", t.Limit, map[bool]string{true: ", derived"}[t.Derived])
		for _, line := range t.Arithmetic() {
			a.console.Printf("  %s\n", line)
		}
	}
	for _, finding := range report.Findings {
		label := a.console.Caution("warning:")
		if finding.Severity == verify.Error {
			label = a.console.Bad("error:")
		}
		a.console.Printf("%s %s\n", label, a.explain(report, finding))
	}
	outcome := a.console.Good("passed")
	if !passed {
		outcome = a.console.Bad("failed")
	}
	a.console.Printf("%s: %s (errors: %d, warnings: %d)\n\n", id, outcome, report.Count(verify.Error), report.Count(verify.Warning))
	return nil
}

// explain adds to a finding the command that shows it again.
func (a *app) explain(report *verify.Report, finding verify.Finding) string {
	solutions := report.Problem.Solutions
	i := slices.IndexFunc(solutions, func(s problem.Solution) bool { return s.Name == finding.Solution })
	if i < 0 || finding.Test == "" {
		return finding.Message
	}
	return finding.Message + "\n  reproduce: " + a.reproduction(report.Set, solutions[i], finding.Test)
}
