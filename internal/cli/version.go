package cli

import (
	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/version"
)

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Say which build of ptool this is",
		Example: "  ptool version",
		Args:    arguments(cobra.NoArgs),
		RunE:    func(*cobra.Command, []string) error { return a.showVersion() },
	}
}

func (a *app) showVersion() error {
	if a.json {
		return a.console.JSON(version.Own())
	}
	a.console.Printf("ptool %s\n", version.Own())
	return nil
}
