// Package icpc reads problem packages in the ICPC (Kattis) format: legacy,
// legacy-icpc, 2023-07-draft and 2025-09, and DOMjudge's flavour of them.
//
// Real packages are untidy. [Read] takes what it can without guessing and names
// the rest in the problem's Errors and Warnings. It fails only where going on
// would give wrong verdicts, or would read outside the package.
//
// The package builds and runs nothing, and knows nothing of zips.
package icpc

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/foreign"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/textfile"
)

// FormatPrefix starts the Format of every problem that [Read] returns. The
// version follows it, as in "icpc-legacy".
const FormatPrefix = "icpc-"

const (
	metadataFile  = "problem.yaml"
	iniFile       = "domjudge-problem.ini"
	timeLimitFile = ".timelimit"
)

// IsPackage reports whether dir is laid out as a package, sound or not.
func IsPackage(dir string) bool {
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			return fsx.IsFile(filepath.Join(dir, name)) || fsx.IsDir(filepath.Join(dir, name))
		})
	}
	// A file that cannot be read declares no version.
	metadata, _ := textfile.Read(filepath.Join(dir, metadataFile))
	return has(iniFile) || strings.Contains("\n"+metadata, "\nproblem_format_version:") ||
		has(metadataFile) && has("data", "submissions", "problem_statement", timeLimitFile) ||
		has("data/sample", "data/secret") && has(timeLimitFile, "problem.pdf", "submissions")
}

// A reader fills in a problem. Its paths are relative to the package, with
// slashes. It keeps the first fatal error, so that each part can run through.
type reader struct {
	*problem.Problem
	err error

	legacy, scoring, interactive bool
	// validation holds the words of the legacy key of that name.
	validation     []string
	validatorFlags []string
	// scoresDiffer says that the model cannot give the judge's scores.
	scoresDiffer bool
	// unbounded says that no score is the full one.
	unbounded bool

	entriesSeen int
	notes       []*note
}

// Read reads the package in dir. Its messages give paths within the package.
// It leaves BuildDir to the caller.
func Read(dir string) (*problem.Problem, error) {
	id, resolved, err := foreign.Resolve(dir)
	if err != nil {
		return nil, err
	}
	r := &reader{Problem: &problem.Problem{ID: id, Dir: resolved, Manifest: filepath.Join(resolved, metadataFile)}}
	for _, part := range []func(){
		r.checkLinks, r.readMetadata, r.readStatements, r.readAttachments, r.readIncluded,
		r.readValidators, r.readChecker, r.readData, r.readSolutions,
	} {
		if part(); r.err != nil {
			return nil, r.err
		}
	}
	for _, n := range r.notes {
		*n.list = append(*n.list, foreign.Some(n.places)+": "+n.cause)
	}
	return r.Problem, nil
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) warnf(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

func (r *reader) errorf(format string, args ...any) {
	r.Errors = append(r.Errors, fmt.Sprintf(format, args...))
}

// A note is one cause and the places that it touches, reported once.
type note struct {
	list   *[]string
	cause  string
	places []string
}

func (r *reader) note(list *[]string, place, cause string) {
	i := slices.IndexFunc(r.notes, func(n *note) bool { return n.cause == cause })
	if i < 0 {
		i, r.notes = len(r.notes), append(r.notes, &note{list: list, cause: cause})
	}
	if n := r.notes[i]; len(n.places) == 0 || n.places[len(n.places)-1] != place {
		n.places = append(n.places, place)
	}
}

func (r *reader) warnAt(place, cause string)  { r.note(&r.Warnings, place, cause) }
func (r *reader) errorAt(place, cause string) { r.note(&r.Errors, place, cause) }
