package cli

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/format/domjudge"
	"github.com/ptoolkit/ptool/internal/format/kattis"
	"github.com/ptoolkit/ptool/internal/format/pack"
	polygonexport "github.com/ptoolkit/ptool/internal/format/polygon/export"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/verify"
)

var exportFormats = map[string]pack.Format{
	"domjudge": domjudge.Format{},
	"icpc":     kattis.Format{},
	"kattis":   kattis.Format{Legacy: true},
	"polygon":  polygonexport.Format{},
}

// exportFlags are the flags of every command that exports.
type exportFlags struct {
	setFlags
	force, allowLoss bool
}

func (f *exportFlags) add(cmd *cobra.Command) {
	f.setFlags.add(cmd)
	cmd.Flags().BoolVar(&f.force, "force", false, "export even if the problem fails verify")
	cmd.Flags().BoolVar(&f.allowLoss, "allow-loss", false, "export even if the judge could give other verdicts or scores")
}

func (a *app) exportCommand() *cobra.Command {
	var flags exportFlags
	var name, out string
	known := slices.Sorted(maps.Keys(exportFormats))
	cmd := &cobra.Command{
		Use:   "export [PROBLEM] --format FORMAT",
		Short: "Write a judge's package, and replay it",
		Long: `Write a judge's package, and replay it.

The problem must pass verify. The zip is put in place only after it has been read
back as the judge would read it, and has given ptool's verdict on every answer,
self-test and solution. It holds the tests that gen last wrote, brought up to
date. For a contest, --out is a folder, which gets a zip per problem.`,
		Example: `  ptool export lockout --format domjudge
  ptool export shik --format polygon --count 50 --out /tmp/shik.zip
  ptool export contest.yaml --format icpc`,
		Args: arguments(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch name = strings.ToLower(name); {
			case name == "":
				return hint.With(errors.New("--format is missing"), "%s", hint.Choices(name, known))
			case exportFormats[name] == nil:
				return hint.Unknown("format", name, known)
			case out == "-":
				return hint.With(errors.New("a zip cannot go to standard output"), "give --out a file name")
			}
			entries, err := a.findAll(cmd.Context(), args)
			if err != nil {
				return err
			}
			if !a.finder.Names(optional(args)) {
				return a.exportContest(cmd, optional(args), entries, name, &flags, out)
			}
			if entries[0].Err != nil {
				return entries[0].Err
			}
			result, err := a.exportProblem(cmd, entries[0].Problem, name, &flags, out)
			if err != nil {
				return err
			}
			if a.json {
				return a.console.JSON(result)
			}
			a.showExport(result)
			return nil
		},
	}
	flags.add(cmd)
	cmd.Flags().StringVarP(&name, "format", "f", "", "the judge's `FORMAT`: "+strings.Join(known, ", "))
	cmd.Flags().StringVarP(&out, "out", "o", "", "write to `FILE` (default build/ID/FORMAT/ID.zip)")
	return cmd
}

// exportProblem verifies, exports and replays a problem, and tells on standard
// error what the zip lacks. An empty out is the default path.
func (a *app) exportProblem(cmd *cobra.Command, p *problem.Problem, name string, flags *exportFlags, out string) (pack.Result, error) {
	format, jury := exportFormats[name], judge.NewJury(a.engine, p)
	if p.Limits.Time > 0 {
		if err := format.Admit(jury); err != nil {
			return pack.Result{}, err
		}
	}
	set, standings, err := a.shippable(cmd, jury, flags)
	if err != nil {
		return pack.Result{}, err
	}
	defer set.Close()
	out = cmp.Or(out, filepath.Join(p.BuildDir, name, format.FileName(p)))
	result, err := pack.Export(cmd.Context(), format, jury, set, pack.Options{Out: out, AllowLoss: flags.allowLoss, Standings: standings, Progress: a.console.Progress})
	if err != nil {
		return pack.Result{}, err
	}
	result.Format = name
	if !result.Plan {
		a.console.Notef("these tests are not the plan's; a plain `ptool gen` returns to it")
	}
	for _, omission := range result.LeftOut {
		a.console.Notef("left out %s: %s", omission.Name, omission.Reason)
	}
	for _, loss := range result.Lost {
		a.console.Warnf("lost %s: %s", loss.Name, loss.Reason)
	}
	a.warnAll(result.Warnings)
	return result, nil
}

// shippable returns the tests of a problem that passes verify, with the standings
// that it reached, and fills in a time limit that has to be derived.
func (a *app) shippable(cmd *cobra.Command, jury *judge.Jury, flags *exportFlags) (*suite.Set, []*judge.Standing, error) {
	ctx, p := cmd.Context(), jury.Problem
	set, err := a.currentSet(cmd, jury, &flags.setFlags)
	if err != nil {
		return nil, nil, err
	}
	// The export itself refuses a set that lacks a case, and says why.
	if flags.force || len(set.Lacks()) > 0 {
		if p.Limits.Time, err = jury.TimeLimit(ctx, set.JudgeTests(), a.console.Progress("deriving the time limit")); err != nil {
			set.Close()
		}
		return set, nil, err
	}
	set.Close()
	report, err := a.verify(ctx, jury, verify.Options{Tests: suite.Options{Count: set.Choice.Count, Seed: &set.Choice.Seed}})
	if err != nil {
		return nil, nil, err
	}
	for _, finding := range report.Findings {
		if finding.Severity == verify.Error {
			a.console.Error(errors.New(a.explain(report, finding)))
		} else if !slices.Contains(p.Warnings, finding.Message) {
			a.console.Warnf("%s", finding.Message)
		}
	}
	if report.Count(verify.Error) > 0 {
		report.Close()
		return nil, nil, hint.With(problem.Faultf("%s fails verify, so it is not exported", p.ID), "mend the errors above, or add --force")
	}
	p.Limits.Time = report.Batch.Timing.Limit
	return report.Set, report.Standings, nil
}

func (a *app) showExport(result pack.Result) {
	a.console.Detailf("checker: %s", result.Checker)
	for _, solution := range result.Solutions {
		a.console.Detailf("%s: %s", solution.Name, solution.Path)
	}
	a.console.Printf("%s: wrote %s, which judged %d outputs as ptool does\n", result.Problem, fsx.Display(result.Path), result.Replayed)
}
