package cli

import (
	"fmt"
	"strings"

	"github.com/ptoolkit/ptool/internal/audit"
	"github.com/ptoolkit/ptool/internal/ui"
)

func (a *app) showAudit(report *audit.Report) {
	for _, gap := range report.Gaps {
		where := ""
		if gap.GroupOnly {
			where = " of group " + gap.Group
		}
		a.console.Printf("%s every test%s accepts this change to %s:%d (%s)\n  - %s\n  + %s\n", a.console.Bad("gap:"), where, gap.File, gap.Line, gap.Kind, gap.Before, gap.After)
		if gap.Elsewhere > 0 {
			a.console.Printf("  (matching changes on other lines: %d)\n", gap.Elsewhere)
		}
		a.console.Printf("  it gets %s on this valid input:\n    %s\n", a.console.Verdict(gap.Verdict), ui.Indent(ui.Excerpt(strings.TrimSuffix(gap.Input, "\n")), "    "))
	}
	for _, finding := range report.Findings {
		a.console.Printf("%s %s\n", a.console.Bad(finding.Check+":"), ui.Indent(finding.Message, "  "))
	}
	for _, note := range report.Notes {
		a.console.Printf("%s %s\n", a.console.Caution("note:"), ui.Indent(note, "  "))
	}
	a.console.Printf("mutants: %d killed, %d proven wrong, %d possibly equivalent\n", report.Killed, len(report.Gaps), len(report.Survivors))
	if !a.console.Quiet {
		a.showAuditDetails(report)
	}
	for _, missed := range report.NotReached {
		a.console.Printf("%s %s\n", a.console.Caution("not reached:"), ui.Indent(missed, "  "))
	}
}

func (a *app) showAuditDetails(report *audit.Report) {
	var survivors []string
	for _, m := range report.Survivors {
		survivors = append(survivors, fmt.Sprintf("%s:%d: %s  (%s; inputs tried: %d)", m.File, m.Line, m.After, m.Kind, m.Tried))
	}
	if len(survivors) > 0 {
		a.console.Printf("possibly equivalent:\n  %s\n", strings.Join(a.abridge(survivors), "\n  "))
	}
	if len(report.Spare) > 0 {
		a.console.Printf("tests that reject nothing that the others do not: %s\n", strings.Join(a.abridge(report.Spare), ", "))
	}
}

// abridge shortens a list, unless the user asked for details.
func (a *app) abridge(items []string) []string {
	const most = 8
	if a.console.Verbose || len(items) <= most+1 {
		return items
	}
	return append(items[:most:most], fmt.Sprintf("and %d more, which --verbose lists", len(items)-most))
}
