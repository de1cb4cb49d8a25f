package cli

import (
	"slices"

	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/verify"
)

func (a *app) showReport(report *verify.Report, passed bool) error {
	id := report.Problem.ID
	if report.Set != nil {
		a.console.Printf("%s: %s\n", id, report.Summary)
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
