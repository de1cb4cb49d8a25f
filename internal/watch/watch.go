// Package watch waits for an edit of what a problem is made of.
//
// An event of the file system is only a reason to look. What counts is a change in
// the files that the problems name, so ptool's own output and an editor's
// backups start nothing. The package runs no program.
package watch

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
)

// A State is what some problems are made of at one moment.
type State struct {
	// stamps has the size and time of each file, or the error of reading a problem.
	stamps map[string]string
	dirs   map[string]bool
}

// NewState returns that of no problem.
func NewState() State { return State{map[string]string{}, map[string]bool{}} }

// AddFile takes in a file, which need not exist.
func (s State) AddFile(path string) {
	if path == "" {
		return
	}
	s.stamps[path], s.dirs[filepath.Dir(path)] = "missing", true
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		s.stamps[path] = fmt.Sprint(info.Size(), info.ModTime(), info.Mode())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		s.dirs[filepath.Dir(target)] = true
	}
}

// AddDir makes a change in the folder a reason to look.
func (s State) AddDir(path string) { s.dirs[path] = true }

// AddFailure takes in what keeps the problem at path from being read.
func (s State) AddFailure(path string, err error) {
	s.addTree(path, "")
	s.stamps[path] += err.Error()
}

// AddProblem takes in a problem that lies at path.
func (s State) AddProblem(path string, jury *judge.Jury) {
	s.addTree(path, jury.Problem.BuildDir)
	for _, file := range jury.Problem.Files() {
		s.AddFile(file)
	}
	for _, snapshot := range jury.Sources() {
		for _, file := range snapshot.Files {
			s.AddFile(file.Origin)
		}
	}
}

// unnamed are the extensions of files that count though the model does not name
// them: a package's settings, and what a statement takes in.
var unnamed = []string{".yaml", ".yml", ".ini", ".timelimit", ".tex", ".png", ".jpg", ".jpeg", ".gif", ".svg"}

func (s State) addTree(root, buildDir string) {
	_ = fs.WalkDir(os.DirFS(filepath.Dir(root)), filepath.Base(root), func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(filepath.Dir(root), name)
		switch {
		case err != nil:
		case !entry.IsDir():
			// The root is a file if the problem is a zip.
			if path == root || entry.Name() == "problem.xml" || slices.Contains(unnamed, strings.ToLower(filepath.Ext(path))) {
				s.AddFile(path)
			}
		case path != root && (strings.HasPrefix(entry.Name(), ".") || path == filepath.Join(root, "build") || buildDir != "" && fsx.Within(path, buildDir)):
			return fs.SkipDir
		default:
			s.dirs[path] = true
		}
		return nil
	})
}

// Since lists the files that differ from an earlier state.
func (s State) Since(earlier State) []string {
	all := maps.Clone(s.stamps)
	maps.Copy(all, earlier.stamps)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(path string) bool { return s.stamps[path] == earlier.stamps[path] })
}

// Edited reports whether both states have the file, but with other contents.
func (s State) Edited(earlier State, path string) bool {
	return s.stamps[path] != "" && earlier.stamps[path] != "" && s.stamps[path] != earlier.stamps[path] && fsx.IsFile(path)
}

// A Watcher collects events from when it is told to follow a folder.
type Watcher struct{ *fsnotify.Watcher }

// New returns a watcher, which the caller closes.
func New() (Watcher, error) {
	watcher, err := fsnotify.NewWatcher()
	return Watcher{watcher}, err
}

// Follow adds the state's folders, and reports whether any is new. Earlier ones
// stay, since a manifest that is broken for a moment names none.
func (w Watcher) Follow(s State) (grown bool, err error) {
	known := w.WatchList()
	for dir := range s.dirs {
		if slices.Contains(known, dir) || !fsx.IsDir(dir) {
			continue
		}
		if err := w.Add(dir); err != nil && fsx.IsDir(dir) {
			return false, hint.With(fmt.Errorf("cannot watch %s: %w", fsx.Display(dir), err), "on Linux, raise fs.inotify.max_user_watches")
		}
	}
	return len(w.WatchList()) > len(known), nil
}

// Wait returns once something has happened and then paused, as a save takes several steps.
func (w Watcher) Wait(ctx context.Context) error {
	const pause, longest = 100 * time.Millisecond, 2 * time.Second
	var quiet, overdue <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-quiet:
			return nil
		case <-overdue:
			return nil
		case <-w.Events:
		case <-w.Errors:
			// Lost events are one more reason to look.
		}
		if quiet = time.After(pause); overdue == nil {
			overdue = time.After(longest)
		}
	}
}
