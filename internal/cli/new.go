package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/scaffold"
	"github.com/ptoolkit/ptool/internal/shell"
)

func (a *app) newCommand() *cobra.Command {
	var language, kind string
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a problem from a working example",
		Long: `Write a small problem that passes verify as it is, for you to edit.
DIR must be new or empty, and its name becomes the title.`,
		Example: `  ptool new two-sum
  ptool new problems/guess --lang python --kind interactive`,
		Args: arguments(cobra.ExactArgs(1)),
		RunE: func(_ *cobra.Command, args []string) error {
			created, err := scaffold.Create(args[0], language, kind, a.world.Files)
			if err != nil {
				return err
			}
			if a.json {
				return a.console.JSON(created)
			}
			a.showCreated(created)
			return nil
		},
	}
	cmd.Flags().StringVar(&language, "lang", "cpp", "the programs' `LANGUAGE`: cpp, python or go")
	cmd.Flags().StringVar(&kind, "kind", "pass-fail", "the problem's `KIND`: pass-fail, interactive or scored")
	return cmd
}

func (a *app) showCreated(created scaffold.Problem) {
	dir := fsx.Display(created.Dir)
	a.console.Printf("Created %q in %s:\n  %s\n", created.Name, dir, strings.Join(created.Files, "\n  "))
	a.console.Notef("\nStart editing at problem.yaml, and try:")
	if strings.HasPrefix(dir, "-") {
		dir = "./" + dir
	}
	if dir != "." {
		a.console.Notef("  %s", shell.Join("cd", dir))
	}
	a.console.Notef("  ptool run      # judge the solutions\n  ptool verify   # check the whole problem")
}
