package suite

import (
	"path/filepath"
	"strings"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

// TestFor makes a test of an input that the user names. It gets the arguments
// of the given group; with none, those of the problem's own test at that path,
// else those of the last group, which by custom has no further constraints.
func TestFor(p *problem.Problem, input judge.File, group string) (judge.Test, error) {
	if group == "" && input.Path != "" {
		if test, ok := ownTest(p, input.Path); ok {
			test.Input = input
			return test, nil
		}
	}
	test := judge.Test{Input: input}
	var names []string
	for _, g := range p.Groups {
		names = append(names, g.Name)
		if group == "" || group == g.Name {
			test.Group, test.Args, test.Worth = g.Name, g.Args, g.Points
		}
	}
	if group != "" && test.Group != group {
		return test, hint.Unknown("group", group, names)
	}
	return test, nil
}

// Planned lists the tests that [Current] would give, without making them. Only
// those that the problem holds as files have paths.
func Planned(p *problem.Problem) ([]Test, error) {
	last, _ := readIndex(filepath.Join(DefaultDir(p), indexName))
	slots, err := expand(p, last.Choice)
	if !isReadyMade(p) {
		number(slots)
	}
	tests := make([]Test, len(slots))
	for i, s := range slots {
		tests[i] = s.Test
		tests[i].Input.Path, tests[i].Answer.Path = s.Case.File, s.Case.Answer
	}
	return tests, err
}

// ownTest finds the fixed or generated test that lies at path.
func ownTest(p *problem.Problem, path string) (judge.Test, bool) {
	choice := Choice{}
	dir, generated := DefaultDir(p), false
	if strings.HasPrefix(path, dir+string(filepath.Separator)) {
		index, err := readIndex(filepath.Join(dir, indexName))
		choice, generated = index.Choice, err == nil
	}
	slots, _ := expand(p, choice)
	number(slots)
	for _, s := range slots {
		if s.Case.File == path || generated && filepath.Join(dir, s.Name)+".in" == path {
			return s.Test.Test, true
		}
	}
	return judge.Test{}, false
}
