package cli

import (
	"cmp"
	"context"
	"errors"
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
	"github.com/ptoolkit/ptool/internal/locate"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/statement"
	"github.com/ptoolkit/ptool/internal/suite"
)

type statementFlags struct{ format, out, language string }

func (a *app) statementCommand() *cobra.Command {
	var flags statementFlags
	cmd := &cobra.Command{
		Use:   "statement [PROBLEM...]",
		Short: "Render the statement as HTML, LaTeX or PDF",
		Long: `Render the statement, with its limits and samples, as HTML, LaTeX or PDF.

A contest, a folder of problems or several problems make one booklet. PDF needs
a TeX engine on PATH.`,
		Example: `  ptool statement lockout
  ptool statement problems --out booklet.pdf`,
		RunE: func(cmd *cobra.Command, args []string) error {
			format, err := flags.chosenFormat()
			if err != nil {
				return usageError(cmd, err)
			}
			if a.json && flags.out == "-" {
				return usageError(cmd, errors.New("--json and --out - both need standard output"))
			}
			entries, err := a.findAll(cmd.Context(), args)
			if err != nil {
				return err
			}
			return a.writeStatement(cmd.Context(), args, entries, format, flags)
		},
	}
	cmd.Flags().StringVarP(&flags.format, "format", "f", "", "`FORMAT` is html, tex or pdf (default by --out, else html, or pdf if the source needs it)")
	cmd.Flags().StringVarP(&flags.out, "out", "o", "", "write to `FILE`, or - for standard output (default build/ID/statement/ID.FORMAT)")
	cmd.Flags().StringVar(&flags.language, "lang", "", "use the statement in `LANGUAGE` (default en, else the first)")
	return cmd
}

// chosenFormat is empty if the flags leave the choice to the sources.
func (f statementFlags) chosenFormat() (statement.Format, error) {
	known := []statement.Format{statement.FormatHTML, statement.FormatTeX, statement.FormatPDF}
	format, byName := statement.Format(strings.ToLower(f.format)), statement.FormatOf(f.out)
	switch {
	case format != "" && !slices.Contains(known, format):
		return "", fmt.Errorf("--format is %q, but must be html, tex or pdf", f.format)
	case !slices.Contains(known, byName):
		return format, nil
	case format != "" && format != byName:
		return "", fmt.Errorf("--format is %s, but --out names a .%s file", format, byName)
	}
	return byName, nil
}

func (a *app) writeStatement(ctx context.Context, args []string, entries []locate.Entry, format statement.Format, flags statementFlags) error {
	var docs []statement.Document
	var ids []string
	for _, entry := range entries {
		if entry.Err != nil {
			return entry.Err
		}
		doc, err := a.document(ctx, entry.Problem, flags.language)
		if err != nil {
			return fmt.Errorf("%s: %w", entry.ID, err)
		}
		if len(entries) > 1 && doc.Label == "" {
			doc.Label = bookletLabel(len(docs), len(entries))
		}
		docs, ids = append(docs, doc), append(ids, entry.ID)
	}
	format = cmp.Or(format, naturalFormat(docs))
	out := cmp.Or(flags.out, defaultStatementPath(args, entries)+"."+string(format))
	if err := checkOutPath(out, entries); err != nil {
		return err
	}
	rendered, err := a.renderStatement(ctx, docs, format)
	if err != nil {
		return err
	}
	if out == "-" {
		if len(rendered.Files) > 0 {
			a.console.Warnf("the document needs its images; give --out FILE to have them written beside it")
		}
		_, err := a.console.Out.Write(rendered.Text)
		return err
	}
	if err := rendered.Write(out); err != nil {
		return err
	}
	if a.json {
		path, err := filepath.Abs(out)
		return cmp.Or(err, a.console.JSON(map[string]any{"path": path, "format": format, "problems": ids}))
	}
	a.console.Printf("wrote %s\n", fsx.Display(out))
	return nil
}

// bookletLabel gives letters while the alphabet is long enough.
func bookletLabel(index, total int) string {
	if total > 26 {
		return fmt.Sprint(index + 1)
	}
	return string(rune('A' + index))
}

func naturalFormat(docs []statement.Document) statement.Format {
	for _, doc := range docs {
		if format := statement.FormatOf(doc.Path); format == statement.FormatTeX || format == statement.FormatPDF {
			return statement.FormatPDF
		}
	}
	return statement.FormatHTML
}

// defaultStatementPath lacks the extension.
func defaultStatementPath(args []string, entries []locate.Entry) string {
	if len(entries) > 1 {
		return filepath.Join(contestBuildDir(optional(args)), "booklet")
	}
	p := entries[0].Problem
	return filepath.Join(p.BuildDir, "statement", p.ID)
}

func (a *app) renderStatement(ctx context.Context, docs []statement.Document, format statement.Format) (out statement.Source, err error) {
	switch {
	case len(docs) == 1 && format != statement.FormatTeX && format == statement.FormatOf(docs[0].Path):
		out.Text, err = os.ReadFile(docs[0].Path)
	case format == statement.FormatHTML:
		out.Text, err = statement.HTML(docs...)
	case format == statement.FormatTeX:
		out, err = statement.TeX(docs...)
	default:
		out.Text, err = statement.PDF(ctx, a.engine.Sandbox, docs...)
	}
	if errors.Is(err, statement.ErrNotConvertible) {
		err = hint.With(err, "to copy it as it is, name its problem alone and give no format")
	}
	return out, err
}

// document makes the secret tests only if the time limit must come from them.
func (a *app) document(ctx context.Context, p *problem.Problem, language string) (doc statement.Document, err error) {
	language = cmp.Or(language, problem.MainLanguage(p.Statements))
	switch format := statement.FormatOf(p.Statements[language]); {
	case len(p.Statements) == 0:
		return doc, hint.With(errors.New("the problem has no statement"), "write one in statement.md")
	case p.Statements[language] == "":
		return doc, hint.With(fmt.Errorf("there is no statement in %q", language), "--lang may be %s", strings.Join(slices.Sorted(maps.Keys(p.Statements)), ", "))
	case format == statement.FormatPDF || format == statement.FormatHTML:
		return suite.Document(p, nil, language)
	}
	jury := judge.NewJury(a.engine, p)
	samples, err := suite.Samples(ctx, jury)
	if err != nil {
		return doc, err
	}
	if doc, err = suite.Document(p, samples, language); err != nil {
		return doc, err
	}
	for _, name := range doc.Unshown {
		a.console.Warnf("%s: %s is not shown, as it is interactive and has no .interaction file", p.ID, name)
	}
	if doc.Time > 0 {
		return doc, nil
	}
	set, err := suite.Current(ctx, jury, suite.Options{Progress: a.console.Progress("making tests")})
	if err != nil {
		return doc, err
	}
	defer set.Close()
	doc.Time, err = jury.TimeLimit(ctx, set.JudgeTests(), a.console.Progress("deriving the time limit"))
	return doc, err
}
