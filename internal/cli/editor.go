package cli

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/locate"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/scaffold"
)

func (a *app) editorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "editor [PROBLEM]",
		Short: "Write the files with which editors check a manifest and find kit",
		Long: `Write the manifest's JSON Schema into .ptool/, and name it in the manifest's first
line. A problem with Go programs also gets a copy of kit there, and a go.mod.
` + "`ptool new`" + ` does the same; run this on any other problem, on a contest.yaml, and
after upgrading ptool.`,
		Example: "  ptool editor\n  ptool editor contest.yaml",
		Args:    arguments(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.open(cmd.Context()); err != nil {
				return err
			}
			support := scaffold.Support{Manifest: locate.ContestFile(optional(args)), Contest: true}
			if support.Manifest == "" {
				jury, err := a.jury(cmd.Context(), optional(args))
				if err != nil {
					return err
				}
				if !a.isEditable(jury.Problem) {
					return hint.With(errors.New("the problem has no ptool manifest of yours"), "make one with `ptool import`")
				}
				support = scaffold.Support{Manifest: jury.Problem.Manifest}
				if slices.ContainsFunc(jury.Sources(), func(s *program.Snapshot) bool { return s.Language.Name == "go" }) {
					support.Kit = a.world.Files
				}
			}
			written, err := support.Write()
			if err != nil {
				return err
			}
			if a.json {
				return a.console.JSON(map[string]any{"dir": filepath.Dir(support.Manifest), "files": written})
			}
			for _, name := range written {
				a.console.Printf("wrote %s\n", fsx.Display(filepath.Join(filepath.Dir(support.Manifest), name)))
			}
			return nil
		},
	}
}
