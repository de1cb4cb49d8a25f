package suite

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

// errStale ends a pass that was only to find out whether a folder is up to date.
var errStale = errors.New("the tests are stale")

// A maker fills slots with inputs and answers.
type maker struct {
	jury    *judge.Jury
	options Options
	seed    int64
	// existing maps content to a file of the earlier set that holds it.
	existing map[cache.Digest]string
	// staging takes new files. Without it, needing one is errStale.
	staging string
	staged  atomic.Int64
}

func (m *maker) fill(ctx context.Context, slots []*slot) error {
	var steps atomic.Int64
	step := func() {
		if m.options.Progress != nil && m.staging != "" {
			m.options.Progress(int(steps.Add(1))/2, len(slots))
		}
	}
	err := m.jury.Engine.Each(ctx, len(slots), func(ctx context.Context, i int) error {
		defer step()
		return m.makeInput(ctx, slots[i])
	})
	if err != nil {
		return err
	}
	if err := m.redrawDuplicates(ctx, slots); err != nil {
		return err
	}
	return m.jury.Engine.Each(ctx, len(slots), func(ctx context.Context, i int) error {
		defer step()
		return m.complete(ctx, slots[i])
	})
}

func (m *maker) newPath() string {
	return filepath.Join(m.staging, strconv.FormatInt(m.staged.Add(1), 10))
}

func (m *maker) follow(ctx context.Context, recipe judge.Recipe) (judge.File, error) {
	if digest, ok := recipe.Recall(); ok && m.existing[digest] != "" {
		return judge.File{Path: m.existing[digest], Digest: digest}, nil
	}
	if m.staging == "" {
		return judge.File{}, errStale
	}
	return recipe.Make(ctx, m.newPath())
}

// absorb turns a program's crash into the slot's defect, and places other faults.
func (s *slot) absorb(claim string, err error) error {
	var crash *judge.Crash
	if errors.As(err, &crash) {
		s.defect = s.newDefect(claim, crash.Error())
		return nil
	}
	if problem.IsFault(err) {
		return problem.Faultf("%w", Defects{*s.newDefect(claim, err.Error())})
	}
	return err
}

func (m *maker) makeInput(ctx context.Context, s *slot) (err error) {
	if s.Case.File != "" {
		s.Input, err = m.jury.Engine.File(s.Case.File)
		return err
	}
	s.draw(m.seed)
	recipe, err := m.jury.Generation(ctx, s.Line, s.Case.FromFile)
	if err != nil {
		return err
	}
	s.Input, err = m.follow(ctx, recipe)
	return s.absorb("could not be generated", err)
}

// redrawDuplicates works in rounds, so that the result does not depend on which
// job finishes first.
func (m *maker) redrawDuplicates(ctx context.Context, slots []*slot) error {
	seen := map[cache.Digest]bool{}
	var pending []*slot
	for _, s := range slots {
		if s.Case.Seeded() {
			pending = append(pending, s)
		} else {
			seen[s.Input.Digest] = true
		}
	}
	distinct, repeats := map[*problem.Case]int{}, map[*problem.Case]int{}
	for len(pending) > 0 {
		var again []*slot
		for _, s := range pending {
			if s.defect != nil || !seen[s.Input.Digest] {
				seen[s.Input.Digest] = true
				distinct[s.Case]++
				repeats[s.Case] = 0
				continue
			}
			// With one new test left to find, this many repeats in a row have a
			// chance below one in a million.
			if repeats[s.Case]++; repeats[s.Case] > 50+14*distinct[s.Case] {
				return exhausted(s, distinct[s.Case], repeats[s.Case])
			}
			s.attempt++
			again = append(again, s)
		}
		err := m.jury.Engine.Each(ctx, len(again), func(ctx context.Context, i int) error { return m.makeInput(ctx, again[i]) })
		if err != nil {
			return err
		}
		pending = again
	}
	return nil
}

func exhausted(s *slot, distinct, repeats int) error {
	return hint.With(problem.Faultf("%s: generator line %q cannot give enough distinct tests: after %d, %d draws in a row repeated an earlier test\n  last run: %s",
		s.Case.Where, s.Case.Name, distinct, repeats, s.Command), "lower the count, widen the generator's ranges, or make sure that it uses its seed")
}

// complete validates and answers the slot's input.
func (m *maker) complete(ctx context.Context, s *slot) error {
	if s.defect != nil {
		return nil
	}
	validation, err := m.jury.Validate(ctx, s.Test.Test)
	if err != nil {
		return err
	}
	if !validation.Valid {
		s.defect = s.newDefect("is not valid input", fmt.Sprintf("validator %s: %s", validation.Validator, validation.Reason))
	}
	if err := m.checkEncoding(s, "input", s.Input); err != nil {
		return err
	}
	if s.defect != nil && s.Case.File != "" {
		advice, err := MendingAdvice(ctx, m.jury, s.Test.Test)
		if s.defect.Cause += advice; err != nil {
			return err
		}
	}
	if m.options.InputsOnly {
		return nil
	}
	if s.Case.Answer != "" {
		if s.Answer, err = m.jury.Engine.File(s.Case.Answer); err != nil {
			return err
		}
		return m.checkEncoding(s, "answer "+fsx.Display(s.Case.Answer), s.Answer)
	}
	if s.defect != nil {
		return nil
	}
	recipe, err := m.jury.Answering(ctx, s.Test.Test)
	if err != nil {
		return err
	}
	if s.Answer, err = m.follow(ctx, recipe); err != nil {
		return s.absorb("could not be answered", err)
	}
	return m.checkEncoding(s, "reference solution's answer", s.Answer)
}

func (m *maker) checkEncoding(s *slot, what string, file judge.File) error {
	fault, err := EncodingFault(m.jury, file)
	if err != nil || fault == "" {
		return err
	}
	switch defect := s.newDefect("is not plain text", "the "+what+" "+fault); {
	case s.defect != nil:
		s.defect.Cause += "\n  " + defect.Cause
	case m.jury.Problem.Format == problem.Native:
		s.defect = defect
	default:
		// The name would keep apart files that share the cause.
		defect.Cause = "the " + strings.Fields(what)[0] + " " + fault
		s.untidy = defect
	}
	return nil
}

// collect gathers the slots' tests and defects. The generated input behind each
// cause is saved, since the staging folder will go.
func (m *maker) collect(set *Set, slots []*slot) error {
	var defects Defects
	set.Tests, set.Untidy = nil, nil
	for _, s := range slots {
		set.Tests = append(set.Tests, s.Test)
		if s.untidy != nil {
			set.Untidy = set.Untidy.add(*s.untidy)
		}
		if s.defect == nil {
			continue
		}
		known := len(defects)
		if defects = defects.add(*s.defect); len(defects) > known && s.Case.File == "" && s.Input.Path != "" {
			saved := filepath.Join(set.Problem.BuildDir, "failed", s.Name+".in")
			if fsx.StageCopy(saved, s.Input.Path, 0o666) == nil {
				defects[known].Input = saved
			}
		}
	}
	if defects != nil {
		return problem.Faultf("%w", defects)
	}
	return nil
}
