package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/audit"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/suite"
)

type auditedProblem struct {
	ID     string `json:"id"`
	Passed bool   `json:"passed"`
	// Complete says that nothing was left unreached.
	Complete bool  `json:"complete"`
	Seed     int64 `json:"seed"`
	*audit.Report
	Added []audit.Addition `json:"added"`
}

func (a *app) auditCommand() *cobra.Command {
	var options audit.Options
	var fix bool
	cmd := &cobra.Command{
		Use:   "audit [PROBLEM]",
		Short: "Find wrong solutions that the tests accept, and lax jury programs",
		Long: `Plant small mistakes in the accepted solutions, and see whether the tests notice.
Probe the bounds, the validator, the checker and the interactor.

A gap is reported only with a valid input that proves it. The exit code is 1 if
there is a finding that --fix has not closed.`,
		Example: `  ptool audit lockout
  ptool audit --time 10m --fix`,
		Args: arguments(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.Budget <= 0 {
				return hint.With(fmt.Errorf("--time is %s, but must be positive", options.Budget), "try --time 1m")
			}
			a.buildsOften = true
			jury, err := a.jury(cmd.Context(), optional(args))
			if err != nil {
				return err
			}
			if fix && !a.isEditable(jury.Problem) {
				return hint.With(errors.New("--fix can add tests only to a manifest of your own"), "copy the problem with `ptool import` first")
			}
			return a.audit(cmd, jury, options, fix)
		},
	}
	cmd.Flags().DurationVar(&options.Budget, "time", time.Minute, "stop after `D`, not counting the making of tests")
	cmd.Flags().Int64Var(&options.Seed, "seed", suite.DefaultSeed, "derive the inputs that are tried on mutants from `S`")
	cmd.Flags().BoolVar(&fix, "fix", false, "add tests that close the gaps and reach the missed bounds")
	return cmd
}

func (a *app) audit(cmd *cobra.Command, jury *judge.Jury, options audit.Options, fix bool) error {
	ctx := cmd.Context()
	set, err := a.currentSet(cmd, jury, &setFlags{})
	if err != nil {
		return err
	}
	defer set.Close()
	options.Progress = a.console.Progress
	content := jury.Fingerprint(set.JudgeTests())
	report, err := audit.Run(ctx, jury, set, options)
	if err != nil {
		return err
	}
	record := audit.Record{Time: time.Now(), Content: content, Report: *report}
	if err := record.Save(jury.Problem); err != nil {
		a.console.Warnf("cannot keep the audit for `ptool report`: %v", err)
	}
	if !a.json {
		a.showAudit(report)
	}
	result, open := auditedProblem{ID: jury.Problem.ID, Seed: options.Seed, Report: report, Added: []audit.Addition{}}, report.Faults()
	if fix {
		added, err := audit.Fix(ctx, jury, report)
		for _, test := range added {
			if open -= test.Closes; !a.json {
				a.console.Printf("added %s, which closes %d of the findings\n", fsx.Display(test.Path), test.Closes)
			}
		}
		if err != nil {
			return err
		}
		result.Added = append(result.Added, added...)
	}
	code, word := exitOK, a.console.Good("passed")
	result.Passed, result.Complete = open == 0, len(report.NotReached) == 0
	if !result.Passed {
		code, word = exitFound, a.console.Bad("failed")
	} else if !result.Complete {
		word = a.console.Caution("incomplete")
	}
	if !a.json {
		a.console.Printf("%s: %s (findings: %d, closed: %d, not reached: %d)\n", result.ID, word, report.Faults(), report.Faults()-open, len(report.NotReached))
	} else if err := a.console.JSON(result); err != nil {
		return err
	}
	return exitStatus(code)
}
