package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/locate"
	"github.com/ptoolkit/ptool/internal/report"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/verify"
	"github.com/ptoolkit/ptool/internal/version"
)

type reportedProblem struct {
	ID    string           `json:"id"`
	State report.Readiness `json:"state"`
}

func (a *app) reportCommand() *cobra.Command {
	var flags setFlags
	var out string
	cmd := &cobra.Command{
		Use:   "report [PROBLEM...]",
		Short: "Write one HTML page of the results, for the rest of the jury",
		Long: `Verify the problems, and write one self-contained HTML page: what is ready, each
solution's verdicts and times, the bounds reached, the latest audit and the
statement. The exit code is 0 even if the page shows errors.`,
		Example: `  ptool report lockout
  ptool report contest.yaml --out finals.html`,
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
			if len(entries) > 1 {
				out = cmp.Or(out, filepath.Join(contestBuildDir(optional(args)), "report.html"))
			} else if entries[0].Err == nil {
				out = cmp.Or(out, filepath.Join(entries[0].Problem.BuildDir, "report.html"))
			}
			if err := checkOutPath(out, entries); err != nil {
				return err
			}
			return a.report(cmd.Context(), entries, options, out)
		},
	}
	flags.add(cmd)
	cmd.Flags().StringVarP(&out, "out", "o", "", "write to `FILE`, or - for standard output (default build/ID/report.html)")
	return cmd
}

func (a *app) report(ctx context.Context, entries []locate.Entry, tests suite.Options, out string) error {
	page, code := report.Page{Version: version.Own().Version, Written: time.Now()}, exitOK
	var problems []reportedProblem
	for _, entry := range entries {
		section, err := a.gather(ctx, entry, tests, len(entries))
		if err != nil && (len(entries) == 1 || ctx.Err() != nil) {
			return err
		} else if err != nil {
			a.console.Error(fmt.Errorf("%s: %w", entry.ID, err))
			section, code = &report.Section{ID: entry.ID, Problem: entry.Problem, Failure: err.Error()}, exitTrouble
		}
		page.Sections, problems = append(page.Sections, section), append(problems, reportedProblem{entry.ID, section.Readiness()})
	}
	text, err := page.HTML()
	switch {
	case err != nil:
		return err
	case out == "-":
		_, err = a.console.Out.Write(text)
	default:
		if err = fsx.WriteFile(out, text); err == nil {
			err = a.showWritten(out, problems)
		}
	}
	return cmp.Or(err, error(exitStatus(code)))
}

func (a *app) gather(ctx context.Context, entry locate.Entry, tests suite.Options, problems int) (*report.Section, error) {
	if entry.Err != nil {
		return nil, entry.Err
	}
	jury := judge.NewJury(a.engine, entry.Problem)
	verified, err := a.verify(ctx, jury, verify.Options{Tests: tests})
	if err != nil {
		return nil, err
	}
	defer verified.Close()
	if verified.Set != nil {
		a.console.Notef("%s: %s", entry.ID, verified.Summary)
	}
	return report.Gather(ctx, jury, verified, problems)
}

func (a *app) showWritten(out string, problems []reportedProblem) error {
	if a.json {
		path, err := filepath.Abs(out)
		return cmp.Or(err, a.console.JSON(map[string]any{"path": path, "problems": problems}))
	}
	for _, p := range problems {
		paint := map[report.Readiness]func(string) string{report.Ready: a.console.Good, report.Doubtful: a.console.Caution, report.NotReady: a.console.Bad}[p.State]
		a.console.Printf("%s: %s\n", p.ID, paint(string(p.State)))
	}
	a.console.Printf("wrote %s\n", fsx.Display(out))
	return nil
}
