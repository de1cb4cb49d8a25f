package cli

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/config"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/sandbox"
	"github.com/ptoolkit/ptool/internal/statement"
	"github.com/ptoolkit/ptool/internal/version"
)

type diagnosis struct {
	Build       version.Build `json:"build"`
	Languages   []foundTool   `json:"languages"`
	TeX         []foundTool   `json:"tex"`
	Testlib     foundTool     `json:"testlib"`
	Confinement foundTool     `json:"confinement"`
	Cache       string        `json:"cache"`
	Config      string        `json:"config"`
}

type foundTool struct {
	Name    string `json:"name"`
	Found   bool   `json:"found"`
	Path    string `json:"path,omitempty"`
	Version string `json:"version,omitempty"`
	Advice  string `json:"advice,omitempty"`
}

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Show the compilers, TeX and confinement that ptool finds",
		Long: `Show the compilers, TeX and confinement that ptool finds, and how to get what
is missing. A missing tool does not change the exit code.`,
		Example: "  ptool doctor\n  ptool doctor --json",
		Args:    arguments(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.open(cmd.Context()); err != nil {
				return err
			}
			d, err := a.diagnose(cmd.Context())
			if err != nil {
				return err
			}
			if a.json {
				return a.console.JSON(d)
			}
			return a.showDiagnosis(d)
		},
	}
}

func (a *app) diagnose(ctx context.Context) (diagnosis, error) {
	d := diagnosis{Build: version.Own(), Cache: filepath.Dir(a.engine.Cache.Dir()), Config: config.Path(), Confinement: a.tryConfinement(ctx)}
	for _, language := range a.engine.Builder.Languages() {
		if language.Tool == "" {
			continue
		}
		tool := foundTool{Name: language.Title}
		var err error
		tool.Path, tool.Version, err = a.engine.Builder.Probe(ctx, language)
		if missing, ok := errors.AsType[*program.MissingToolError](err); ok && missing.Reason == "" {
			tool.Advice = missing.Install
		} else if tool.Found = err == nil; err != nil {
			tool.Advice = err.Error()
		}
		d.Languages = append(d.Languages, tool)
	}
	for _, name := range statement.Engines() {
		path, err := exec.LookPath(name)
		if d.TeX = append(d.TeX, foundTool{Name: name, Found: err == nil, Path: path}); err != nil {
			d.TeX[len(d.TeX)-1].Advice = "only for PDF statements"
		}
	}
	d.Testlib = foundTool{Name: "testlib.h", Advice: "only for programs that include it: put it beside them, or list its folder under `include` in config.yaml"}
	for _, dir := range a.config.Include {
		if path := filepath.Join(dir, "testlib.h"); !d.Testlib.Found && fsx.IsFile(path) {
			d.Testlib = foundTool{Name: "testlib.h", Found: true, Path: path}
		}
	}
	return d, ctx.Err()
}

// tryConfinement runs a program, since a container may forbid what the kernel offers.
func (a *app) tryConfinement(ctx context.Context) foundTool {
	present, detail := sandbox.Confinement()
	if !present {
		return foundTool{Name: "confinement", Advice: detail + "; limits still hold"}
	}
	if _, err := a.engine.Sandbox.Run(ctx, sandbox.Command{Args: []string{"/bin/sh", "-c", ":"}}); err != nil {
		return foundTool{Name: "confinement", Advice: err.Error()}
	}
	return foundTool{Name: "confinement", Found: true, Version: detail}
}

func (a *app) showDiagnosis(d diagnosis) error {
	a.console.Printf("ptool %s\n\n", d.Build)
	var rows [][]string
	for _, tool := range append(append(d.Languages, d.TeX...), d.Testlib, d.Confinement) {
		row := []string{tool.Name, a.console.Good("yes"), cmp.Or(tool.Version, tool.Path)}
		if !tool.Found {
			row[1], row[2] = a.console.Caution("no"), tool.Advice
		} else if a.console.Verbose && tool.Version != "" && tool.Path != "" {
			row[2] += " at " + tool.Path
		}
		rows = append(rows, row)
	}
	err := a.console.Table([]string{"TOOL", "FOUND", "DETAILS"}, rows)
	a.console.Printf("\ncache:    %s\nsettings: %s%s\n", d.Cache, d.Config, map[bool]string{false: " (none yet)"}[fsx.IsFile(d.Config)])
	return err
}
