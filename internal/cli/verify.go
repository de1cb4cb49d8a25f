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
	"github.com/ptoolkit/ptool/internal/report"
	"github.com/ptoolkit/ptool/internal/suite"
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

type verifyFlags struct {
	setFlags
	strict, failFast, merge, watch bool
	junit                          string
	shard                          verify.Shard
}

func (a *app) verifyCommand() *cobra.Command {
	var flags verifyFlags
	var shard string
	cmd := &cobra.Command{
		Use:   "verify [PROBLEM...]",
		Short: "Check everything that must hold before a contest",
		Long: `Check the tests, self-tests, solutions, time limit and statement.

An argument may also be a folder of problems. Warnings do not change the exit
code unless --strict is given.`,
		Example: `  ptool verify lockout
  ptool verify problems --strict
  ptool verify --watch
  ptool verify --shard 2/4 --json > shard-2.json
  ptool verify --merge shard-*.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.merge {
				return a.mergeShards(cmd.Context(), args, flags)
			}
			options, err := flags.options(cmd)
			if err == nil && cmd.Flags().Changed("shard") {
				flags.shard, err = parseShard(shard)
			}
			if err != nil {
				return err
			}
			if a.buildsOften = true; flags.watch {
				return a.watch(cmd.Context(), args, options, flags)
			}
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
	cmd.Flags().StringVar(&shard, "shard", "", "do only share `I/N` of the work, for --merge to join")
	cmd.Flags().BoolVar(&flags.merge, "merge", false, "take the arguments for the JSON results of all shards, and join them")
	cmd.Flags().BoolVarP(&flags.watch, "watch", "w", false, "verify again whenever a file changes")
	cmd.Flags().StringVar(&flags.junit, "junit", "", "also write the results to `FILE` as JUnit XML")
	for _, other := range []string{"shard", "count", "seed", "fail-fast", "watch"} {
		cmd.MarkFlagsMutuallyExclusive("merge", other)
	}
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

func (a *app) verify(ctx context.Context, jury *judge.Jury, options verify.Options) (*verify.Report, error) {
	options.Progress = func(stage string) func(done, total int) { return a.console.Progress(jury.Problem.ID + ": " + stage) }
	options.Watch = a.console.Grid
	return verify.Problem(ctx, jury, options)
}

// verifyAll takes the problems one after another, so that runs can be timed alone.
func (a *app) verifyAll(ctx context.Context, entries []locate.Entry, tests suite.Options, flags verifyFlags) error {
	if err := checkOutPath(flags.junit, entries); err != nil {
		return err
	}
	var ids []string
	for _, entry := range entries {
		ids = append(ids, entry.ID)
	}
	return a.verifyEach(ctx, ids, flags, func(i int) (*verify.Report, error) {
		if entries[i].Err != nil {
			return nil, entries[i].Err
		}
		options := verify.Options{Tests: tests, FailFast: flags.failFast, Shard: flags.shard}
		options.Shard.Offset = i
		return a.verify(ctx, judge.NewJury(a.engine, entries[i].Problem), options)
	})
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
