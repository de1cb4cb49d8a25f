package cli

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/scaffold"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/workflow"
)

// A lister names what a problem has of one kind.
type lister func(*problem.Problem) []string

func solutionNames(p *problem.Problem) (names []string) {
	for _, solution := range p.Solutions {
		names = append(names, cobra.CompletionWithDesc(solution.Name, "declares "+solution.Expect.Brief()))
	}
	return names
}

func testNames(p *problem.Problem) (names []string) {
	tests, _ := suite.Planned(p)
	for _, test := range tests {
		names = append(names, test.Name)
	}
	return names
}

func groupNames(p *problem.Problem) (names []string) {
	for _, group := range p.Groups {
		if group.Name != "" {
			names = append(names, group.Name)
		}
	}
	return names
}

// addCompletions teaches each command its arguments. Where nothing matches, the
// shell falls back on file names.
func (a *app) addCompletions(root *cobra.Command) {
	// What follows PROBLEM. The last is repeated, and nil is a file.
	after := map[string][]lister{
		"gen": {}, "audit": {}, "export": {}, "editor": {},
		"validate": {testNames}, "solve": {testNames, nil}, "check": {testNames, nil},
		"run": {solutionNames}, "stress": {solutionNames, nil}, "shrink": {solutionNames, testNames, nil},
	}
	choices := map[string][]string{
		"new --lang": scaffold.Languages(), "new --kind": scaffold.Kinds(), "push --to": {"domjudge", "polygon"},
		"export --format": slices.Sorted(maps.Keys(exportFormats)), "statement --format": {"html", "pdf", "tex"},
	}
	for _, cmd := range root.Commands() {
		if listers, ok := after[cmd.Name()]; ok {
			cmd.ValidArgsFunction = a.completeAfterProblem(listers)
		} else if strings.Contains(cmd.Use, "PROBLEM...") {
			cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, start string) ([]string, cobra.ShellCompDirective) {
				if cmd.Name() == "ci" && len(args) == 0 {
					return slices.Sorted(maps.Keys(workflow.Paths)), cobra.ShellCompDirectiveNoFileComp
				}
				return startingWith(start, a.problemIDs(cmd.Context())), cobra.ShellCompDirectiveDefault
			}
		}
		for name, list := range map[string]lister{"test": testNames, "group": groupNames} {
			// Either error means that the command lacks the flag.
			_ = cmd.RegisterFlagCompletionFunc(name, func(cmd *cobra.Command, args []string, start string) ([]string, cobra.ShellCompDirective) {
				names, _ := a.namesIn(cmd.Context(), args, []lister{list})
				return startingWith(start, names), cobra.ShellCompDirectiveNoFileComp
			})
		}
		for use, values := range choices {
			if name, ok := strings.CutPrefix(use, cmd.Name()+" --"); ok {
				_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
			}
		}
	}
}

func (a *app) completeAfterProblem(listers []lister) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, start string) ([]string, cobra.ShellCompDirective) {
		names, enclosed := a.namesIn(cmd.Context(), args, listers)
		// Inside a problem, offering other problems unasked would bury its own names.
		if len(args) == 0 && (!enclosed || start != "" || len(names) == 0) {
			names = append(names, a.problemIDs(cmd.Context())...)
		}
		return startingWith(start, names), cobra.ShellCompDirectiveDefault
	}
}

// namesIn lists what may come next, in the problem that args name or that encloses the folder.
func (a *app) namesIn(ctx context.Context, args []string, listers []lister) (names []string, found bool) {
	jury, rest, err := a.juryAndFiles(ctx, args)
	if err != nil || len(listers) == 0 {
		return nil, false
	}
	if list := listers[min(len(rest), len(listers)-1)]; list != nil {
		names = list(jury.Problem)
	}
	return names, true
}

func (a *app) problemIDs(ctx context.Context) (ids []string) {
	if a.open(ctx) != nil {
		return nil
	}
	entries, _ := a.finder.List(ctx)
	for _, entry := range entries {
		if entry.Err == nil {
			entry.ID = cobra.CompletionWithDesc(entry.ID, entry.Problem.Title())
		}
		ids = append(ids, entry.ID)
	}
	return ids
}

func startingWith(start string, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, start) })
}
