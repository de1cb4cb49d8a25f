package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

type runFlags struct {
	setFlags
	tests, groups []string
	language      string
	failFast      bool
}

const failFastUsage = "skip a group's remaining tests once a solution fails it"

func (a *app) runCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run [PROBLEM] [SOLUTION...]",
		Short: "Judge the given solutions, or all listed ones",
		Long: `Judge the given source files, or all listed solutions.

A listed solution passes when it gets what it declares, and any other file when
it gets AC.`,
		Example: `  ptool run lockout
  ptool run lockout mine.cpp --test 'secret/*tie'
  ptool run sol.py --group small`,
		RunE: func(cmd *cobra.Command, args []string) error {
			a.faultCode = exitJury
			jury, files, err := a.juryAndFiles(cmd.Context(), args)
			if err != nil {
				return err
			}
			return a.run(cmd, jury, files, &flags)
		},
	}
	flags.add(cmd)
	cmd.Flags().StringArrayVar(&flags.tests, "test", nil, "judge only the tests whose name or number matches `GLOB`")
	cmd.Flags().StringArrayVar(&flags.groups, "group", nil, "judge only group `G`, or \"sample\"")
	cmd.Flags().StringVar(&flags.language, "lang", "", "take the given files to be in `LANGUAGE`, whatever their extension")
	cmd.Flags().BoolVar(&flags.failFast, "fail-fast", false, failFastUsage)
	return cmd
}

func (a *app) run(cmd *cobra.Command, jury *judge.Jury, files []string, flags *runFlags) error {
	ctx := cmd.Context()
	solutions, err := a.solutions(cmd, jury.Problem, files, flags.language)
	if err != nil {
		return err
	}
	// Here --no-cache is about the solutions; `gen --no-cache` remakes the tests.
	a.engine.Fresh = false
	set, err := a.currentSet(cmd, jury, &flags.setFlags)
	a.engine.Fresh = a.noCache
	if err != nil {
		return err
	}
	defer set.Close()
	batch := judge.Batch{Solutions: solutions, FailFast: flags.failFast}
	if batch.Tests, err = flags.choose(set); err != nil {
		return err
	}
	batch.Partial = len(batch.Tests) < len(set.Tests)
	limit, err := jury.TimeLimit(ctx, set.JudgeTests(), a.console.Progress("deriving the time limit"))
	if err != nil {
		return err
	}
	if jury.Problem.Limits.Time == 0 {
		a.console.Notef("time limit: %s, derived from the accepted solutions", limit)
	}
	batch.Timing, batch.Observe = jury.Timing(limit), a.console.Grid(batch)
	standings, err := jury.JudgeAll(ctx, batch)
	if err != nil {
		return err
	}
	if err := a.showRun(jury, set, batch, standings); err != nil {
		return err
	}
	return a.runStatus(standings, len(files) > 0)
}

// runStatus lets a missing compiler pass, unless the solution was asked for by name.
func (a *app) runStatus(standings []*judge.Standing, named bool) error {
	code, judged := exitOK, false
	var warned []string
	for _, standing := range standings {
		switch judged = judged || standing.Skipped == nil; {
		case standing.Skipped != nil && named:
			a.console.Error(standing.Skipped)
			code = max(code, exitTrouble)
		case standing.Skipped != nil && !slices.Contains(warned, standing.Skipped.Error()):
			warned = append(warned, standing.Skipped.Error())
		case standing.Verdict == problem.FAIL:
			code = exitJury
		case standing.Unmet != nil:
			code = max(code, exitFound)
		}
	}
	a.warnAll(warned)
	if !judged {
		code = exitTrouble
	}
	return exitStatus(code)
}

func (a *app) solutions(cmd *cobra.Command, p *problem.Problem, files []string, language string) ([]problem.Solution, error) {
	if len(files) == 0 && len(p.Solutions) == 0 {
		return nil, usageError(cmd, errors.New("the problem lists no solution, and none was given"))
	}
	if len(files) == 0 {
		return p.Solutions, nil
	}
	solutions := make([]problem.Solution, len(files))
	for i, file := range files {
		var err error
		if file == "-" {
			solutions[i], err = a.solutionFromStdin(cmd, language)
		} else {
			solutions[i], err = findSolution(p, file)
		}
		if err != nil {
			return nil, err
		}
		if language != "" {
			solutions[i].Language = language
		}
	}
	return solutions, oneStdin(files)
}

func (a *app) solutionFromStdin(cmd *cobra.Command, language string) (problem.Solution, error) {
	if language == "" {
		return problem.Solution{}, hint.With(errors.New("a solution on standard input has no extension to tell its language"), "add --lang, as in --lang cpp")
	}
	file, err := a.file(cmd.Context(), "-")
	return problem.Solution{Program: problem.Program{Path: file.Path}, Name: "-", Expect: problem.Accepted()}, err
}

// findSolution takes a path, or else the name of a listed solution.
func findSolution(p *problem.Problem, arg string) (problem.Solution, error) {
	given, statErr := os.Stat(arg)
	var names []string
	var byBase []problem.Solution
	for _, listed := range p.Solutions {
		names = append(names, listed.Name)
		if statErr == nil {
			if info, err := os.Stat(listed.Path); err == nil && os.SameFile(given, info) {
				return listed, nil
			}
		} else if listed.Name == arg || listed.Path == filepath.Join(p.Dir, arg) {
			return listed, nil
		} else if filepath.Base(listed.Name) == arg {
			byBase = append(byBase, listed)
		}
	}
	if len(byBase) == 1 {
		return byBase[0], nil
	}
	if statErr != nil {
		return problem.Solution{}, hint.Unknown("file or solution", arg, names)
	}
	path, err := filepath.Abs(arg)
	return problem.Solution{Program: problem.Program{Path: path}, Name: arg, Expect: problem.Accepted()}, err
}

func (f *runFlags) choose(set *suite.Set) (tests []judge.Test, err error) {
	var names []string
	groups := []string{problem.SampleGroup}
	for _, test := range set.Tests {
		if names = append(names, test.Name); test.Group != "" && !slices.Contains(groups, test.Group) {
			groups = append(groups, test.Group)
		}
		if (f.tests == nil || slices.ContainsFunc(f.tests, test.Matches)) && (f.groups == nil || slices.Contains(f.groups, test.Part())) {
			tests = append(tests, test.Test)
		}
	}
	for _, group := range f.groups {
		if !slices.Contains(groups, group) {
			return nil, hint.Unknown("group", group, groups)
		}
	}
	for _, glob := range f.tests {
		if !slices.ContainsFunc(set.Tests, func(test suite.Test) bool { return test.Matches(glob) }) {
			return nil, hint.With(fmt.Errorf("no test matches %q", glob), "%s", hint.Choices(glob, names))
		}
	}
	if len(tests) == 0 {
		return nil, errors.New("there is no test to judge")
	}
	return tests, nil
}
