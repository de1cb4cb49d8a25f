package verify

import (
	"context"
	"maps"
	"slices"

	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/statement"
	"github.com/ptoolkit/ptool/internal/statement/markup"
	"github.com/ptoolkit/ptool/internal/suite"
)

func (v *verifier) checkStatements(context.Context) error {
	p := v.Problem
	if len(p.Statements) == 0 {
		v.warnf("the problem has no statement")
	}
	var tests []suite.Test
	if v.Set != nil {
		tests = v.Set.Samples()
	}
	for _, language := range slices.Sorted(maps.Keys(p.Statements)) {
		if statement.FormatOf(p.Statements[language]) != statement.FormatMarkdown {
			continue
		}
		doc, err := suite.Document(p, tests, language)
		if err == nil {
			_, err = statement.HTML(doc)
		}
		if len(doc.Unshown) > 0 {
			v.warnf("the statement cannot show %s, which has no transcript\n  hint: put a .interaction file beside the input; `ptool run --test` saves one", list(doc.Unshown))
		}
		if p.Format != problem.Native {
			if err != nil {
				// The package's own tools may know Markdown that ptool does not.
				v.warnf("ptool cannot render the statement: %v", err)
			}
			continue
		}
		if tree, err := markup.Parse(doc.Path, doc.Constants); err == nil {
			for _, doubt := range tree.Doubts() {
				v.warnf("%v", doubt)
			}
		}
		if err != nil {
			v.errorf("%v", err)
		}
	}
	return nil
}
