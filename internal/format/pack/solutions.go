package pack

import (
	"bytes"
	"errors"
	"slices"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
)

// dropUnknownLanguages takes out of the job the solutions whose files ptool
// cannot even list, so that no format has to deal with them.
func (j *Job) dropUnknownLanguages() (dropped []Omission) {
	known := *j.Jury.Problem
	known.Solutions = nil
	var standings []*judge.Standing
	for _, standing := range j.Standings {
		var missing *program.MissingToolError
		if errors.As(standing.Skipped, &missing) && missing.Language == "" {
			dropped = append(dropped, Omission{standing.Solution.Name, "ptool does not know its language"})
		} else {
			known.Solutions, standings = append(known.Solutions, standing.Solution), append(standings, standing)
		}
	}
	if dropped != nil {
		j.Jury, j.Standings, j.Batch.Solutions = judge.NewJury(j.Engine, &known), standings, known.Solutions
	}
	return dropped
}

// FlatSolution returns a solution as one flat folder, or [ErrNotFlat].
func FlatSolution(snapshot *program.Snapshot) (Flat, error) {
	own := *snapshot
	if own.Language.Name == "go" {
		// What ptool generates around a Go program needs kit.
		own.Files = slices.DeleteFunc(slices.Clone(own.Files), func(file program.File) bool { return file.Origin == "" && file.Name != own.Main })
	}
	return Flatten(&own)
}

// Size is the number of bytes in a solution's files.
func (f Flat) Size() (size int) {
	for _, file := range f.Files {
		size += len(file.Content)
	}
	return size
}

// NamesClass reports whether a class is named after the entry point's file,
// which so cannot be numbered.
func (f Flat) NamesClass() bool { return f.Language == "java" || f.Language == "kotlin" }

var mainPackage = lazy.Regexp(`(?m)^\x{FEFF}?package main\b`)

// IsPlainGo reports whether a Go solution needs only the standard library.
func (f Flat) IsPlainGo() bool {
	return !slices.ContainsFunc(f.Files, func(file archive.Entry) bool {
		return !mainPackage().Match(file.Content) || bytes.Contains(file.Content, []byte(`/ptool/kit"`))
	})
}

// StandingOf returns how a solution fared, or nil if it could not be judged here.
func (j *Job) StandingOf(solution problem.Solution) *judge.Standing {
	for _, standing := range j.Standings {
		if standing.Solution.Name == solution.Name && standing.Skipped == nil {
			return standing
		}
	}
	return nil
}
