// Package importer rewrites any problem as a self-contained one with ptool's own
// manifest.
//
// [Import] writes all or nothing, and only into a new or empty folder. Before it
// finishes, it loads what it wrote and compares that with the original. Its
// [Report] names every change and every file that was not carried over.
//
// The package knows no foreign format: it starts from the model.
package importer

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

// A Report says what an import wrote, changed and left out.
type Report struct {
	Name      string `json:"name"`
	Format    string `json:"format"`
	Dir       string `json:"dir"`
	Samples   int    `json:"samples"`
	Secret    int    `json:"secret"`
	Solutions int    `json:"solutions"`
	// Warnings are what the package's reader found at fault or untidy.
	Warnings []string  `json:"warnings"`
	Changes  []string  `json:"changes"`
	LeftOut  []LeftOut `json:"left_out"`
}

// Progress returns the function that reports on one step of the work.
type Progress func(step string) func(done, total int)

// An importer copies a problem into a staging folder. A place is a slash path
// within that. The importer keeps the first error, so that each part can run through.
type importer struct {
	ctx      context.Context
	jury     *judge.Jury
	progress Progress
	err      error

	// from is the original, and to the new problem, whose paths are places.
	from, to *problem.Problem
	staging  string
	// carried holds the original files whose content the new problem has.
	carried map[string]bool
	// remade holds the original tests for which a generator line stands.
	remade map[string]bool
	// written holds the content's digest by place, for programs and statements.
	written map[string]string
	// groupNames and solutionPlaces say what became of groups and solutions.
	groupNames, solutionPlaces map[string]string
	// expected holds the original's tests that the new problem must have.
	expected []keptTest

	changes []change
}

// A change is one thing that was done, and the files or tests that it touches.
type change struct {
	what     string
	subjects []string
}

// Import writes the jury's problem to dir.
func Import(ctx context.Context, jury *judge.Jury, dir string, progress Progress) (report Report, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return report, err
	}
	files, err := packageFiles(jury.Problem)
	if err != nil {
		return report, err
	}
	m := &importer{
		ctx: ctx, jury: jury, progress: progress, from: jury.Problem, to: new(*jury.Problem),
		carried: map[string]bool{}, remade: map[string]bool{}, written: map[string]string{},
		groupNames: map[string]string{problem.SampleGroup: problem.SampleGroup}, solutionPlaces: map[string]string{},
	}
	err = fsx.Fill(dir, func(staging string) error {
		m.staging = staging
		for _, part := range []func(){
			m.settleTimeLimit, m.settleDescription, m.copyStatements, m.copyAttachments, m.copyPrograms, m.copyTests,
			m.copySolutions, m.copySelfTests, m.copyIncluded, m.writeManifest, m.check,
		} {
			if part(); m.err != nil || ctx.Err() != nil {
				return errors.Join(m.err, ctx.Err())
			}
		}
		return nil
	})
	if err != nil {
		return report, err
	}
	report = Report{
		Name: m.from.Title(), Format: m.from.Format, Dir: dir, Samples: len(m.to.Samples), Solutions: len(m.to.Solutions),
		Warnings: append([]string{}, slices.Concat(m.from.Errors, m.from.Warnings)...), Changes: []string{}, LeftOut: m.leftOut(files),
	}
	for _, group := range m.to.Groups {
		for _, c := range group.Cases {
			report.Secret += c.Count
		}
	}
	for _, c := range m.changes {
		report.Changes = append(report.Changes, strings.TrimSuffix(c.what+": "+strings.Join(c.subjects, ", "), ": "))
	}
	return report, nil
}

func (m *importer) fail(err error) {
	if m.err == nil {
		m.err = err
	}
}

func (m *importer) note(what string, subjects ...string) {
	i := slices.IndexFunc(m.changes, func(c change) bool { return c.what == what })
	if i < 0 {
		i, m.changes = len(m.changes), append(m.changes, change{what: what})
	}
	for _, subject := range subjects {
		if !slices.Contains(m.changes[i].subjects, subject) {
			m.changes[i].subjects = append(m.changes[i].subjects, subject)
		}
	}
}

func (m *importer) settleTimeLimit() {
	if m.from.Limits.Time > 0 {
		return
	}
	set, err := suite.Current(m.ctx, m.jury, suite.Options{Progress: m.progress("making tests")})
	if set == nil {
		m.fail(err)
		return
	}
	defer set.Close()
	// Verify names the defects of a set that could still be read.
	m.to.Limits.Time, err = m.jury.TimeLimit(m.ctx, set.JudgeTests(), m.progress("deriving the time limit"))
	m.fail(err)
	m.note(fmt.Sprintf("the package states no time limit, so %s was derived from the solutions on this machine", m.to.Limits.Time))
}

// settleDescription drops what other formats let pass, and a manifest does not.
func (m *importer) settleDescription() {
	if id := m.to.UUID; id != "" && uuid.Validate(id) != nil {
		m.to.UUID = ""
		m.note("the uuid was left out, since it is not a UUID", id)
	}
	if license := m.to.License; license != "" && !slices.Contains(problem.Licenses(), license) {
		m.to.License = ""
		m.note("the license was left out, since a manifest has no such one", license)
	}
}
