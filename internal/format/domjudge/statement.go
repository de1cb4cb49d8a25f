package domjudge

import (
	"context"
	"path/filepath"

	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/statement"
	"github.com/ptoolkit/ptool/internal/suite"
)

// addStatement adds the one statement that DOMjudge shows, under a name with no
// language in it.
func addStatement(ctx context.Context, zip *pack.Package, job *pack.Job) error {
	statements := job.Jury.Problem.Statements
	language := problem.MainLanguage(statements)
	if len(statements) > 1 {
		zip.Warnf("DOMjudge shows one statement, so only the one in %q is included", language)
	}
	if len(statements) == 0 {
		zip.Warnf("the problem has no statement")
		return nil
	}
	path := statements[language]
	format := statement.FormatOf(path)
	switch format {
	case statement.FormatPDF:
		zip.Copy("problem.pdf", path)
		return nil
	case statement.FormatHTML:
		zip.Copy("problem.html", path)
		return nil
	}
	doc, err := suite.Document(job.Jury.Problem, job.Tests, language)
	if err != nil {
		return err
	}
	if format == statement.FormatTeX {
		pdf, err := statement.PDF(ctx, job.Engine.Sandbox, doc)
		if err != nil {
			zip.Omit(filepath.Base(path), "DOMjudge does not show LaTeX, and no PDF could be made: "+err.Error())
			return ctx.Err()
		}
		zip.Add("problem.pdf", pdf)
		return nil
	}
	page, err := statement.HTML(doc)
	if err != nil {
		return err
	}
	zip.Add("problem.html", page)
	return nil
}
