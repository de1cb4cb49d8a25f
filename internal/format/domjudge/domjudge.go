// Package domjudge writes the problem zip that DOMjudge 8.2 to 9.0 imports.
//
// DOMjudge imports many a wrong package without complaint, so a zip uses only
// what all those versions read alike. A multi-pass one needs 9.0, and makes
// earlier versions stop with an error. Judging is always pass-fail.
// The replay is a model of DOMjudge's importer and judgehost that sees nothing
// but the zip.
package domjudge

import (
	"context"

	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

// Format is the [pack.Format] of DOMjudge.
type Format struct{}

// FileName is the problem's external ID, which DOMjudge also takes from it.
func (Format) FileName(p *problem.Problem) string { return externalID(p.ID) + ".zip" }

// Admit refuses nothing: what DOMjudge cannot express is listed as lost.
func (Format) Admit(*judge.Jury) error { return nil }

// Assemble lays the zip out, with no enclosing folder.
func (Format) Assemble(ctx context.Context, job *pack.Job) (*pack.Package, error) {
	zip := pack.NewPackage()
	if err := addStatement(ctx, zip, job); err != nil {
		return nil, err
	}
	checker, err := shipChecker(ctx, job)
	if err != nil {
		return nil, err
	}
	zip.Checker = checker.description
	zip.AddBelow(checkerFolder, checker.files)
	if err := addSettings(zip, job, checker); err != nil {
		return nil, err
	}
	addTests(zip, job)
	listLosses(zip, job)
	names := pack.Names{}
	if err := addAttachments(zip, names, job.Jury.Problem.Attachments); err != nil {
		return nil, err
	}
	if err := attachSamples(ctx, zip, names, job); err != nil {
		return nil, err
	}
	return zip, addSolutions(zip, job)
}

// addTests puts a test's group in its name, not in a folder: DOMjudge sorts by
// path, and keeps the old group of a test that is uploaded again.
func addTests(zip *pack.Package, job *pack.Job) {
	for i, name := range pack.FlatTestNames(job.Tests) {
		test := job.Tests[i]
		zip.Copy("data/"+name+".in", test.Input.Path)
		zip.Copy("data/"+name+".ans", test.Answer.Path)
		if description := pack.Description(test); description != "" {
			zip.Add("data/"+name+".desc", []byte(description+"\n"))
		}
	}
}
