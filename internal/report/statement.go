package report

import (
	"encoding/base64"
	"html/template"
	"os"

	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/statement"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/textfile"
	"github.com/ptoolkit/ptool/internal/verify"
)

// A shownStatement has one field set, by the statement's format, or none.
type shownStatement struct {
	Rendered template.HTML
	// Page is the setter's own HTML, which gets a frame in which it can run nothing.
	LaTeX, Page string
	PDF         template.URL
	Failure     string
}

func showStatement(verified *verify.Report) shownStatement {
	if len(verified.Problem.Statements) == 0 {
		return shownStatement{}
	}
	shown, err := readStatement(verified, problem.MainLanguage(verified.Problem.Statements))
	if err != nil {
		return shownStatement{Failure: err.Error()}
	}
	return shown
}

func readStatement(verified *verify.Report, language string) (shown shownStatement, err error) {
	switch path := verified.Problem.Statements[language]; statement.FormatOf(path) {
	case statement.FormatTeX:
		shown.LaTeX, err = textfile.Read(path)
	case statement.FormatHTML:
		shown.Page, err = textfile.Read(path)
	case statement.FormatPDF:
		var content []byte
		content, err = os.ReadFile(path)
		shown.PDF = template.URL("data:application/pdf;base64," + base64.StdEncoding.EncodeToString(content))
	default:
		var samples []suite.Test
		if verified.Set != nil {
			samples = verified.Set.Samples()
		}
		doc, err := suite.Document(verified.Problem, samples, language)
		if err != nil {
			return shown, err
		}
		doc.Time = max(doc.Time, verified.Batch.Timing.Limit)
		article, err := statement.Article(doc)
		return shownStatement{Rendered: template.HTML(article)}, err
	}
	return shown, err
}
