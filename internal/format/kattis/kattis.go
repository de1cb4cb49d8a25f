// Package kattis writes problem packages in the ICPC format: the legacy
// version, which Kattis and problemtools take, and 2025-09.
//
// A package gives ptool's verdicts and scores, or lists what it cannot express.
// The same sources give the same bytes. Reading a package, the replay's
// included, is left to package icpc.
package kattis

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
)

// Format is the [pack.Format] of one version of the ICPC format.
type Format struct {
	// Legacy chooses the legacy version over 2025-09.
	Legacy bool
}

// either returns the one that holds in the format's version.
func (f Format) either(legacy, current string) string {
	if f.Legacy {
		return legacy
	}
	return current
}

func (f Format) title() string { return f.either("the legacy format", "the 2025-09 format") }

var notInShortName = lazy.Regexp(`[^a-z0-9]+`)

// shortName names the one folder in the zip.
func shortName(p *problem.Problem) string {
	return cmp.Or(notInShortName().ReplaceAllString(strings.ToLower(p.ID), ""), "problem")
}

// FileName is that of the package's folder, as the format asks.
func (Format) FileName(p *problem.Problem) string { return shortName(p) + ".zip" }

// Admit refuses a multi-pass problem in the legacy version.
func (f Format) Admit(jury *judge.Jury) error {
	if f.Legacy && jury.Problem.Limits.Passes > 1 {
		return hint.With(f.cannotExport(jury.Problem, "it is multi-pass, which that version cannot express"), "use --format icpc")
	}
	return nil
}

func (f Format) cannotExport(p *problem.Problem, format string, args ...any) error {
	return fmt.Errorf("cannot export %s in %s: %s", p.ID, f.title(), fmt.Sprintf(format, args...))
}

// A writer lays out one package. Its paths are relative to the package's folder.
type writer struct {
	Format
	*pack.Package
	job     *pack.Job
	problem *problem.Problem

	// custom says that an output validator is shipped.
	custom     bool
	judgeFlags func(judge.Test) []string
	validators []validator
	// data is the tree of tests, and places holds each group's folders in it.
	data   *folder
	places map[string][]string
	// scoresDiffer says that a loss has changed the scoring.
	scoresDiffer bool
	// largestSolution is in bytes.
	largestSolution int
}

// Assemble lays the package out inside one folder.
func (f Format) Assemble(ctx context.Context, job *pack.Job) (*pack.Package, error) {
	w := &writer{Format: f, Package: pack.NewPackage(), job: job, problem: job.Jury.Problem, places: map[string][]string{}}
	for _, part := range []func(context.Context) error{
		w.addStatements, w.addOutputValidator, w.addInputValidators, w.addData, w.addSelfTests,
		w.addAttachments, w.addIncluded, w.addSolutions, w.addMetadata,
	} {
		if err := part(ctx); err != nil {
			return nil, err
		}
	}
	for i := range w.Entries {
		w.Entries[i].Name = shortName(w.problem) + "/" + w.Entries[i].Name
	}
	return w.Package, nil
}
