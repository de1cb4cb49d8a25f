package suite

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

// Options say which set is wanted, and how far it must be made.
type Options struct {
	// Count is 0 and Seed is nil where the user gave none.
	Count int
	Seed  *int64
	// InputsOnly leaves the answers out, and the tests' folder as it is.
	InputsOnly bool
	// Progress, if not nil, is called from several goroutines.
	Progress func(done, total int)
}

func (o Options) over(choice Choice) Choice {
	if o.Count != 0 {
		choice.Count = o.Count
	}
	if o.Seed != nil {
		choice.Seed = *o.Seed
	}
	return choice
}

// DefaultDir is where a problem's tests go unless the user says otherwise.
func DefaultDir(p *problem.Problem) string { return filepath.Join(p.BuildDir, "tests") }

func asideDir(p *problem.Problem) string { return filepath.Join(p.BuildDir, "other-tests") }

// Generate writes the plan's tests, or those that the options choose, to dir.
// Spoiled tests give a [problem.Fault] that wraps [Defects].
func Generate(ctx context.Context, jury *judge.Jury, dir string, options Options) (*Set, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	return update(ctx, jury, &Set{Problem: jury.Problem, Choice: options.over(Choice{Seed: DefaultSeed}), Dir: dir}, options)
}

// Current returns the set that was last generated into the default folder,
// brought up to date. Options that choose another set leave that one alone.
//
// When every test could be read, as in a package that needs no generating, a
// set is returned even beside [Defects].
func Current(ctx context.Context, jury *judge.Jury, options Options) (*Set, error) {
	p := jury.Problem
	last, err := readIndex(filepath.Join(DefaultDir(p), indexName))
	if err != nil {
		return nil, err
	}
	if last.Version == 0 {
		last.Seed = DefaultSeed
	}
	set := &Set{Problem: p, Choice: options.over(last.Choice), Dir: DefaultDir(p)}
	if options.InputsOnly || isReadyMade(p) {
		return inPlace(ctx, jury, set, options)
	}
	if set.Choice != last.Choice {
		set.Dir, set.Aside = asideDir(p), true
	}
	return update(ctx, jury, set, options)
}

// isReadyMade reports whether a foreign package holds all of its tests.
func isReadyMade(p *problem.Problem) bool {
	lacking := func(c problem.Case) bool { return c.File == "" || c.Answer == "" }
	return p.Format != problem.Native && !slices.ContainsFunc(p.Samples, lacking) &&
		!slices.ContainsFunc(p.Groups, func(g problem.Group) bool { return slices.ContainsFunc(g.Cases, lacking) })
}

// inPlace makes a set without writing to the build folder.
func inPlace(ctx context.Context, jury *judge.Jury, set *Set, options Options) (*Set, error) {
	slots, err := expand(set.Problem, set.Choice)
	if err != nil {
		return nil, err
	}
	if !isReadyMade(set.Problem) {
		number(slots)
	}
	set.Dir = ""
	m := &maker{jury: jury, options: options, seed: set.Choice.Seed}
	if m.staging, err = jury.Engine.Cache.TempDir(); err != nil {
		return nil, err
	}
	if err := m.fill(ctx, slots); err != nil {
		return nil, err
	}
	return set, m.collect(set, slots)
}

// update holds the folder's lock until the set is closed: shared while the tests
// are only read, so that commands can run side by side.
func update(ctx context.Context, jury *judge.Jury, set *Set, options Options) (_ *Set, err error) {
	if _, err := expand(set.Problem, set.Choice); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(set.Dir, 0o777); err != nil {
		return nil, err
	}
	if set.lock, err = fsx.NewLock(set.Dir); err != nil {
		return nil, err
	}
	if err = set.lock.Shared(ctx); err == nil {
		err = pass(ctx, &maker{jury: jury, options: options}, set)
	}
	if errors.Is(err, errStale) {
		err = rewrite(ctx, &maker{jury: jury, options: options}, set)
	}
	if err != nil {
		set.Close()
		return nil, err
	}
	return set, nil
}

func rewrite(ctx context.Context, m *maker, set *Set) error {
	if err := set.lock.Exclusive(ctx); err != nil {
		return err
	}
	// Staging lies in the folder itself, so that a rename puts each file in place.
	m.staging = filepath.Join(set.Dir, ".ptool-staging")
	if err := os.RemoveAll(m.staging); err != nil {
		return err
	}
	if err := os.Mkdir(m.staging, 0o777); err != nil {
		return err
	}
	if err := errors.Join(pass(ctx, m, set), os.RemoveAll(m.staging)); err != nil {
		return err
	}
	return set.lock.Shared(ctx)
}

func pass(ctx context.Context, m *maker, set *Set) error {
	folder, err := readFolder(ctx, m.jury.Engine, set.Dir)
	if err != nil {
		return err
	}
	slots, err := expand(set.Problem, set.Choice)
	if err != nil {
		return err
	}
	number(slots)
	m.seed, m.existing = set.Choice.Seed, folder.byContent()
	if err := m.fill(ctx, slots); err != nil {
		return err
	}
	if err := m.collect(set, slots); err != nil {
		return err
	}
	return folder.commit(set, m)
}
