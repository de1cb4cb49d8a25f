package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/workflow"
)

func (a *app) ciCommand() *cobra.Command {
	// GitLab allows a matrix of at most this many jobs.
	const mostJobs = 200
	var plan workflow.Plan
	var out string
	var force bool
	systems := slices.Sorted(maps.Keys(workflow.Paths))
	cmd := &cobra.Command{
		Use:   "ci github|gitlab [PROBLEM...]",
		Short: "Write a CI workflow that verifies the problems in shards",
		Long: `Write a CI workflow that builds ptool, verifies the problems on several runners
with a cache, and merges their results. Run it at the repository's root.`,
		Example: `  ptool ci github
  ptool ci gitlab contest.yaml --shards 8 --source https://git.example.org/jury/ptool.git`,
		Args: arguments(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			system := strings.ToLower(args[0])
			if workflow.Paths[system] == "" {
				return hint.Unknown("CI system", args[0], systems)
			}
			if plan.Shards < 1 || plan.Shards > mostJobs {
				return hint.With(fmt.Errorf("--shards is %d, but must be from 1 to %d", plan.Shards, mostJobs), "try --shards 4")
			}
			if plan.Problems, err = withinRepository(args[1:]); err != nil {
				return err
			}
			if plan.Packages, err = a.packagesFor(cmd.Context(), plan.Problems, len(args) == 1); err != nil {
				return err
			}
			text, err := workflow.Render(system, plan)
			if err != nil {
				return err
			}
			return a.writeWorkflow(cmp.Or(out, workflow.Paths[system]), text, force)
		},
	}
	cmd.Flags().IntVar(&plan.Shards, "shards", 4, "spread the work over `N` runners")
	cmd.Flags().StringVar(&plan.Source, "source", "https://github.com/ptoolkit/ptool.git", "build ptool from the Git repository at `URL`")
	cmd.Flags().StringVar(&plan.Ref, "ref", "main", "build the branch, tag or commit `REF`")
	cmd.Flags().StringVarP(&out, "out", "o", "", "write to `FILE`, or - for standard output (default: where the CI system looks)")
	cmd.Flags().BoolVar(&force, "force", false, "replace a different file that is there")
	return cmd
}

// withinRepository makes paths relative, since a runner has the checkout elsewhere.
func withinRepository(args []string) ([]string, error) {
	if len(args) == 0 {
		return []string{"."}, nil
	}
	relative := make([]string, len(args))
	for i, arg := range args {
		if relative[i] = arg; filepath.IsAbs(arg) {
			relative[i] = fsx.Display(arg)
		}
		if !filepath.IsLocal(relative[i]) {
			return nil, hint.With(fmt.Errorf("%s lies outside the current folder, so a runner would not have it", arg), "run this at the repository's root")
		}
	}
	return relative, nil
}

// packagesFor lists the compilers that the problems' programs need.
func (a *app) packagesFor(ctx context.Context, named []string, mayBeEmpty bool) ([]string, error) {
	entries, err := a.findAll(ctx, named)
	if err != nil && mayBeEmpty {
		a.console.Warnf("there is no problem here yet, so the workflow installs only g++ and python3")
		return []string{"g++", "python3"}, nil
	} else if err != nil {
		return nil, err
	}
	packages := map[string]bool{}
	for _, entry := range entries {
		if entry.Err != nil {
			return nil, entry.Err
		}
		for _, snapshot := range judge.NewJury(a.engine, entry.Problem).Sources() {
			if snapshot.Language.Package != "" {
				packages[snapshot.Language.Package] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(packages)), nil
}

func (a *app) writeWorkflow(path, text string, force bool) error {
	if path == "-" {
		a.console.Printf("%s", text)
		return nil
	}
	if old, err := os.ReadFile(path); err == nil && string(old) != text && !force {
		return hint.With(fmt.Errorf("%s exists and differs", path), "replace it with --force, or see the new one with --out -")
	}
	if err := fsx.WriteFile(path, []byte(text)); err != nil {
		return err
	}
	if a.json {
		return a.console.JSON(map[string]string{"path": path})
	}
	a.console.Printf("wrote %s\n", path)
	a.console.Notef("it builds ptool from the repository that --source names; check that your runners can reach it")
	return nil
}
