package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/locate"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/watch"
)

// watch verifies each problem again whenever its files change, until it is
// interrupted. Within a problem, the cache spares what an edit did not touch.
func (a *app) watch(ctx context.Context, args []string, tests suite.Options, flags verifyFlags) error {
	watcher, err := watch.New()
	if err != nil {
		return err
	}
	defer watcher.Close()
	seen, complaint := map[string]watch.State{}, ""
	for first := true; ; first = false {
		entries, states, err := a.survey(ctx, watcher, args)
		if err != nil && (first || ctx.Err() != nil) {
			return err
		} else if err != nil && err.Error() != complaint {
			a.console.Error(err)
			complaint, seen = err.Error(), map[string]watch.State{}
		} else if err == nil {
			complaint = ""
		}
		touched, changed := touchedOf(entries, states, seen)
		if len(touched) > 0 {
			if flags.junit != "" {
				// The file is to speak of all problems.
				touched = entries
			}
			if len(changed) > 0 {
				a.console.Notef("changed: %s", strings.Join(a.abridge(changed), ", "))
			}
			if err := a.verifyAll(ctx, touched, tests, flags); !errors.As(err, new(exitStatus)) {
				return err
			}
			a.console.Notef("watching for edits; Ctrl-C stops")
		}
		// A builder remembers its sources, and an open cache cannot be trimmed.
		a.close()
		a.noCache = false
		if err := watcher.Wait(ctx); err != nil {
			return err
		}
	}
}

// survey reads the problems until all their folders were being watched meanwhile.
func (a *app) survey(ctx context.Context, watcher watch.Watcher, args []string) (entries []locate.Entry, states []watch.State, err error) {
	for again := true; again; {
		if entries, err = a.findAll(ctx, args); err != nil {
			return nil, nil, err
		}
		states, again = nil, false
		for _, entry := range entries {
			state := watch.NewState()
			if entry.Err != nil {
				state.AddFailure(entry.Path, entry.Err)
			} else {
				state.AddProblem(entry.Path, judge.NewJury(a.engine, entry.Problem))
			}
			for _, arg := range append([]string{optional(args)}, args...) {
				state.AddFile(locate.ContestFile(arg))
			}
			if len(entries) > 1 {
				// A new problem would appear beside this one.
				state.AddDir(filepath.Dir(entry.Path))
			}
			grown, err := watcher.Follow(state)
			if err != nil {
				return nil, nil, err
			}
			states, again = append(states, state), again || grown
		}
	}
	return entries, states, nil
}

// touchedOf brings seen up to date, and returns the problems and files that changed.
func touchedOf(entries []locate.Entry, states []watch.State, seen map[string]watch.State) (touched []locate.Entry, changed []string) {
	for i, entry := range entries {
		earlier, known := seen[entry.Path]
		since := states[i].Since(earlier)
		if seen[entry.Path] = states[i]; len(since) > 0 {
			touched = append(touched, entry)
		}
		// While a manifest is broken, the files that it names drop out without changing.
		for _, path := range since {
			if known && states[i].Edited(earlier, path) {
				changed = append(changed, fsx.Display(path))
			}
		}
	}
	return touched, changed
}
