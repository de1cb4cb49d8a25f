package verify

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"time"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

func (v *verifier) makeTests(ctx context.Context) error {
	options := v.options.Tests
	options.Progress = v.options.Progress("making tests")
	set, err := suite.Current(ctx, v.jury, options)
	v.Set, v.generated = set, time.Now()
	var defects suite.Defects
	if errors.As(err, &defects) {
		err = nil
		for _, defect := range defects {
			v.add(Finding{Severity: Error, Message: defect.Error(), Test: defect.Tests[0]})
		}
	}
	if set == nil {
		return err
	}
	v.Summary = set.Summary()
	for _, defect := range set.Untidy {
		v.add(Finding{Severity: Warning, Message: defect.Error(), Test: defect.Tests[0]})
	}
	for _, message := range set.Warnings {
		v.warnf("%s", message)
	}
	if len(set.Tests) == len(set.Samples()) && len(v.Problem.Errors) == 0 {
		v.errorf("the problem has no secret test")
	}
	if len(set.Samples()) == 0 && v.Problem.Interactor == nil {
		v.warnf("the problem has no sample")
	}
	if lacks := set.Lacks(); len(lacks) > 0 {
		v.warnf("the set lacks %s", list(lacks))
	}
	return err
}

// checkDuplicates lets groups share inputs, as subtasks do. A foreign package
// may link one file twice on purpose, and its format only warns of the rest.
func (v *verifier) checkDuplicates(context.Context) error {
	type identity struct {
		input cache.Digest
		group string
	}
	native := v.Problem.Format == problem.Native
	first := map[identity]suite.Test{}
	var pairs []string
	for _, test := range v.Set.Tests {
		id := identity{test.Input.Digest, test.Group}
		if earlier, ok := first[id]; !ok {
			first[id] = test
		} else if native || earlier.Case.File != test.Case.File || test.Case.File == "" {
			pairs = append(pairs, test.Name+" = "+earlier.Name)
		}
	}
	if len(pairs) > 0 && native {
		v.errorf("duplicate inputs: %s\n  hint: remove one of each pair, or give a generator line {seed} so that it is redrawn", list(pairs))
	} else if len(pairs) > 0 {
		v.warnf("duplicate inputs: %s", list(pairs))
	}
	return nil
}

func (v *verifier) checkGenerators(ctx context.Context) error {
	if !v.options.Shard.owns(1) {
		return nil
	}
	scratch, err := v.jury.Engine.Cache.TempDir()
	if err != nil {
		return err
	}
	// A generator seeded from the clock repeats itself within one second.
	nextSecond := v.generated.Truncate(time.Second).Add(time.Second + 20*time.Millisecond)
	tests := v.Set.Tests
	differs := make([]bool, len(tests))
	progress := v.options.Progress("repeating generators")
	err = v.jury.Engine.Each(ctx, len(tests), func(ctx context.Context, i int) error {
		defer progress(i, len(tests))
		if tests[i].Case.File != "" {
			return nil
		}
		recipe, err := v.jury.Generation(ctx, tests[i].Line, tests[i].Case.FromFile)
		if err != nil {
			return err
		}
		same, err := recipe.Repeats(ctx, tests[i].Input, filepath.Join(scratch, strconv.Itoa(i)), nextSecond)
		differs[i] = !same
		return err
	})
	reported := map[string]bool{}
	for i, test := range tests {
		if err == nil && differs[i] && !reported[test.Line[0]] {
			reported[test.Line[0]] = true
			v.add(Finding{Severity: Error, Test: test.Name, Message: fmt.Sprintf(
				"%s: generator %s is not deterministic: `%s` gave another test the second time\n  hint: seed it from its arguments alone, never from the clock or the system",
				test.Case.Where, v.jury.Label(v.Problem.Generators[test.Line[0]]), test.Command)})
		}
	}
	return err
}

// checkSamples has the checker judge each sample's given answer, which is what
// contestants are shown.
func (v *verifier) checkSamples(ctx context.Context) error {
	if v.Problem.Interactor != nil || v.Problem.Limits.Passes > 1 || v.Problem.Checker.Program == nil {
		return nil
	}
	for _, test := range v.Set.Samples() {
		if test.Case.Answer == "" {
			continue
		}
		shown := test.Answer
		if test.Case.Shown.Output != "" {
			var err error
			if shown, err = v.jury.Engine.File(test.Case.Shown.Output); err != nil {
				return err
			}
		}
		ruling, err := v.jury.Check(ctx, test.Test, shown)
		if err != nil {
			return err
		}
		if ruling.Verdict != problem.AC {
			v.add(Finding{Severity: Error, Test: test.Name, Message: fmt.Sprintf("the checker gives %s to the answer of %s: %s", ruling.Verdict, test.Name, ruling.Message)})
			return nil
		}
	}
	return nil
}
