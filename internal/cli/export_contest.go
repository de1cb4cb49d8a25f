package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/locate"
	"github.com/ptoolkit/ptool/internal/problem"
)

// exportContest writes a zip per problem and their list. The folder gets all of
// them or none, so that it never mixes two versions of a contest.
func (a *app) exportContest(cmd *cobra.Command, arg string, entries []locate.Entry, format string, flags *exportFlags, out string) error {
	if strings.EqualFold(filepath.Ext(out), ".zip") {
		return hint.With(fmt.Errorf("a contest is exported as a folder of zips, not as %s", out), "give --out a folder")
	}
	var problems []*problem.Problem
	var names []string
	for _, entry := range entries {
		if entry.Err != nil {
			return entry.Err
		}
		name := exportFormats[format].FileName(entry.Problem)
		if slices.Contains(names, name) {
			return hint.With(fmt.Errorf("two problems would be exported as %s", name), "rename the folder of %s", entry.ID)
		}
		problems, names = append(problems, entry.Problem), append(names, name)
	}
	out = cmp.Or(out, filepath.Join(contestBuildDir(arg), "contest", format))
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(out, ".ptool-staging-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	results := make([]pack.Result, len(problems))
	for i, p := range problems {
		if results[i], err = a.exportProblem(cmd, p, format, flags, filepath.Join(staging, names[i])); err != nil {
			return fmt.Errorf("%s: %w", p.ID, err)
		}
		results[i].Path = filepath.Join(out, names[i])
	}
	list, err := pack.ProblemList(problems, names)
	if err != nil {
		return err
	}
	for i, name := range names {
		if err := os.Rename(filepath.Join(staging, name), results[i].Path); err != nil {
			return err
		}
	}
	listPath := filepath.Join(out, "problems.yaml")
	if err := fsx.WriteFile(listPath, list); err != nil {
		return err
	}
	if a.json {
		return a.console.JSON(map[string]any{"list": listPath, "problems": results})
	}
	for _, result := range results {
		a.showExport(result)
	}
	a.console.Printf("wrote %s, with the order, labels and colours\n", fsx.Display(listPath))
	return nil
}
