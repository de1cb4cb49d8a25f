// Package locate turns a command's PROBLEM argument into a problem.
//
// The argument is a path, else an ID under the nearest problems folder, else
// the ID of a bundled problem; an empty one means the problem that encloses the
// current folder. A path may lead to a folder or a zip, in any format that ptool
// reads. Whichever it is, the result's files lie on disk.
//
// The package knows no problem by name, and builds nothing.
package locate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
)

const (
	problemsDir = "problems"
	buildDir    = "build"
)

// ErrNotFound marks an argument that denotes no problem.
var ErrNotFound = errors.New("no problem")

// A Finder finds problems from the current folder.
type Finder struct {
	// Bundled holds problems/ID, and each problem's programs in other folders
	// */ID. It may be nil.
	Bundled fs.FS
	// Cache is where bundled problems and zips are unpacked.
	Cache *cache.Cache
}

// An Entry is a problem in reach. It has either a Problem or an Err.
type Entry struct {
	// Path is the problem's folder or zip; for a bundled problem, the unpacked copy.
	ID, Path string
	Bundled  bool
	Problem  *problem.Problem
	Err      error
}

// A place is where a problem lies: in a zip, or in the folder of a manifest,
// which a foreign package may lack. A bundled problem has neither yet.
type place struct{ id, manifest, zip string }

func placeOf(manifest string) place {
	return place{id: filepath.Base(filepath.Dir(manifest)), manifest: manifest}
}

// Find loads the problem that arg denotes.
func (f Finder) Find(ctx context.Context, arg string) (*problem.Problem, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	found, ok := f.resolve(here, arg)
	if !ok {
		return nil, f.notFound(here, arg)
	}
	entry := f.load(ctx, here, found)
	return entry.Problem, entry.Err
}

// Names reports whether arg denotes a problem, sound or not, without reading it.
// For "" that is whether one encloses the current folder.
func (f Finder) Names(arg string) bool {
	here, err := os.Getwd()
	if err != nil {
		return false
	}
	_, ok := f.resolve(here, arg)
	return ok
}

// List loads the enclosing problem, those in the nearest problems folder and in the current one, and
// the bundled ones whose IDs these leave free.
func (f Finder) List(ctx context.Context) ([]Entry, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	places, err := f.inReach(here)
	if err != nil {
		return nil, err
	}
	return f.loadAll(ctx, here, places)
}

// FindAll loads the problem that arg denotes or, if arg is a folder of problems
// or has a problems folder, all of those. For "" it loads the enclosing problem,
// else those of the current folder, else those of the nearest problems folder.
// A contest.yaml, named or in that folder, chooses and orders the problems.
// Finding none is an error; a problem that cannot be read is an [Entry] with one.
func (f Finder) FindAll(ctx context.Context, arg string) ([]Entry, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if found, ok := f.resolve(here, arg); ok {
		return f.loadAll(ctx, here, []place{found})
	}
	if path := ContestFile(arg); path != "" {
		return f.loadContest(ctx, here, path)
	}
	dirs := []string{fsx.Resolve(here, arg), filepath.Join(fsx.Resolve(here, arg), problemsDir)}
	if dir, ok := nearestProblems(here); ok && arg == "" {
		dirs = append(dirs, dir)
	}
	for _, dir := range dirs {
		if !fsx.IsDir(dir) {
			continue
		}
		places, err := placesIn(dir)
		if err != nil {
			return nil, err
		}
		if len(places) > 0 {
			return f.loadAll(ctx, here, places)
		}
	}
	return nil, f.notFound(here, arg)
}

func (f Finder) loadAll(ctx context.Context, here string, places []place) ([]Entry, error) {
	entries := make([]Entry, len(places))
	for i, found := range places {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		entries[i] = f.load(ctx, here, found)
	}
	return entries, nil
}

func (f Finder) resolve(here, arg string) (place, bool) {
	if arg == "" {
		return enclosing(here)
	}
	path := fsx.Resolve(here, arg)
	if found, ok := inFolder(path); ok {
		return found, true
	}
	if extension := strings.ToLower(filepath.Ext(path)); (extension == ".yaml" || extension == ".yml") && fsx.IsFile(path) {
		return placeOf(path), !isContestName(path)
	}
	if strings.EqualFold(filepath.Ext(path), ".zip") && fsx.IsFile(path) {
		return place{id: problem.Stem(path), zip: path}, true
	}
	if strings.Contains(arg, "/") || strings.HasPrefix(arg, ".") {
		return place{}, false
	}
	if dir, ok := nearestProblems(here); ok {
		if found, ok := inFolder(filepath.Join(dir, arg)); ok {
			return found, true
		}
	}
	// List shows the enclosing problem under its ID, so the ID must lead to it.
	if found, ok := enclosing(here); ok && found.id == arg {
		return found, true
	}
	return place{id: arg}, f.isBundled(arg)
}

func inFolder(dir string) (place, bool) {
	manifest := filepath.Join(dir, problem.ManifestName)
	return placeOf(manifest), fsx.IsFile(manifest) || foreignReader(dir) != nil
}

func enclosing(dir string) (place, bool) {
	for ; ; dir = filepath.Dir(dir) {
		if found, ok := inFolder(dir); ok || dir == filepath.Dir(dir) {
			return found, ok
		}
	}
}

func nearestProblems(dir string) (string, bool) {
	for ; ; dir = filepath.Dir(dir) {
		problems := filepath.Join(dir, problemsDir)
		if ok := fsx.IsDir(problems); ok || dir == filepath.Dir(dir) {
			return problems, ok
		}
	}
}

func placesIn(dir string) ([]place, error) {
	entries, err := os.ReadDir(dir)
	var places []place
	for _, entry := range entries {
		if found, ok := inFolder(filepath.Join(dir, entry.Name())); ok && !problem.IsLitter(entry.Name()) {
			places = append(places, found)
		}
	}
	slices.SortFunc(places, func(a, b place) int { return problem.CompareNatural(a.id, b.id) })
	return places, err
}

func (f Finder) inReach(here string) ([]place, error) {
	var places []place
	if dir, ok := nearestProblems(here); ok {
		var err error
		if places, err = placesIn(dir); err != nil {
			return nil, err
		}
	}
	// A folder that cannot be listed may still be a problem, or lie in one.
	below, _ := placesIn(here)
	places = append(slices.DeleteFunc(places, func(p place) bool {
		return slices.ContainsFunc(below, func(other place) bool { return other.id == p.id })
	}), below...)
	if found, ok := enclosing(here); ok && !slices.Contains(places, found) {
		places = slices.Insert(places, 0, found)
	}
	for _, id := range f.bundledIDs() {
		if !slices.ContainsFunc(places, func(p place) bool { return p.id == id }) {
			places = append(places, place{id: id})
		}
	}
	return places, nil
}

func (f Finder) load(ctx context.Context, here string, found place) Entry {
	if found.zip != "" {
		return f.loadZip(ctx, here, found)
	}
	entry := Entry{ID: found.id, Bundled: found.manifest == ""}
	if entry.Bundled {
		if found.manifest, entry.Err = f.unpack(ctx, found.id); entry.Err != nil {
			return entry
		}
	}
	entry.Path = filepath.Dir(found.manifest)
	if entry.Problem, entry.Err = f.read(ctx, found.manifest, entry.Path); entry.Err != nil {
		return entry
	}
	home := entry.Path
	if parent := filepath.Dir(home); entry.Bundled {
		home = here
	} else if filepath.Base(parent) == problemsDir {
		home = filepath.Dir(parent)
	}
	entry.Problem.BuildDir = filepath.Join(home, buildDir, found.id)
	return entry
}

func (f Finder) notFound(here, arg string) error {
	// A folder that cannot be listed only costs the suggestion.
	places, _ := f.inReach(here)
	ids := make([]string, len(places))
	for i, found := range places {
		ids[i] = found.id
	}
	switch {
	case arg == "":
		return hint.With(fmt.Errorf("%w encloses the current folder", ErrNotFound), "give a problem's path or ID; %s", hint.Choices("", ids))
	case fsx.IsDir(arg):
		return hint.With(fmt.Errorf("%w in %q: it has no %s", ErrNotFound, arg, problem.ManifestName), "%s", hint.Choices(filepath.Base(arg), ids))
	}
	return hint.With(fmt.Errorf("%w named %.200q", ErrNotFound, arg), "%s", hint.Choices(filepath.Base(arg), ids))
}
