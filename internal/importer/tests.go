package importer

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/shell"
)

// A keptTest is a case of the original, in the new problem's group.
type keptTest struct {
	problem.Case
	group string
	worth float64
	// input and answer identify the content of the case's files.
	input, answer string
	// generated identifies the input that the case's generator line gives here,
	// and answered the reference's answer to it. Either may be unknown.
	generated, answered string
}

// takenNames hands out names that differ in more than letter case.
type takenNames map[string]bool

func (taken takenNames) take(wanted string) string {
	safe := problem.SafeName(strings.ReplaceAll(wanted, "/", "-"))
	name := safe
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = safe[:min(len(safe), 190)] + "-" + strconv.Itoa(n)
	}
	taken[strings.ToLower(name)] = true
	return name
}

func planned(c *problem.Case) int { return c.Count }

func (m *importer) copyTests() {
	leftOf := m.hoistArguments()
	seen := map[[2]string]keptTest{}
	samples := problem.Group{Name: problem.SampleGroup, Scoring: problem.Min, Cases: m.from.Samples}
	m.to.Samples = m.copyCases("samples", m.withoutDuplicates(m.examine(samples, samples.Name), "", samples, seen), leftOf)
	m.to.Groups = nil
	taken := takenNames{problem.SampleGroup: true}
	for _, group := range m.from.Groups {
		name := ""
		if group.Name != "" || m.from.Scored() || len(m.from.Groups) > 1 {
			name = taken.take(cmp.Or(group.Name, "all"))
		}
		if m.groupNames[group.Name] = name; name != group.Name {
			m.note("groups were renamed", cmp.Or(group.Name, "secret")+" to "+name)
		}
		tests := m.withoutDuplicates(m.examine(group, name), name, group, seen)
		group.Name, group.Args, group.Cases = name, leftOf(group.Args), m.copyCases(path.Join("tests", name), tests, leftOf)
		group.DependsOn = slices.Clone(group.DependsOn)
		for i, other := range group.DependsOn {
			group.DependsOn[i] = m.groupNames[other]
		}
		if !slices.ContainsFunc(tests, func(t keptTest) bool { return t.worth != tests[0].worth }) {
			for i := range group.Cases {
				group.Cases[i].Points = nil
			}
		}
		m.to.Groups = append(m.to.Groups, group)
	}
}

// examine learns what each case's files hold, and what its generator line gives.
func (m *importer) examine(group problem.Group, name string) []keptTest {
	tests := make([]keptTest, len(group.Cases))
	for i, worth := range group.Worths(planned) {
		c := group.Cases[i]
		tests[i] = keptTest{Case: c, group: name, worth: worth, input: m.digestOf(c.File), answer: m.digestOf(c.Answer)}
	}
	scratch, err := m.jury.Engine.Cache.TempDir()
	m.fail(err)
	progress := m.progress("trying generator lines")
	broken := map[string]bool{}
	for i := range tests {
		test, line := &tests[i], slices.Concat(tests[i].Run, tests[i].MadeBy)
		if len(line) == 0 || test.Seeded() || m.err != nil || m.ctx.Err() != nil || broken[line[0]] {
			continue
		}
		progress(i, len(tests))
		if err := m.regenerate(test, line, group.Name, filepath.Join(scratch, "input")); err != nil {
			reason, _, _ := strings.Cut(err.Error(), "\n")
			m.note("not every generator line could be tried here", reason)
			broken[line[0]] = !errors.As(err, new(*judge.Crash))
		}
	}
	return tests
}

func (m *importer) regenerate(test *keptTest, line []string, group, scratch string) error {
	recipe, err := m.jury.Generation(m.ctx, line, test.FromFile)
	if err != nil {
		return err
	}
	input, err := recipe.Make(m.ctx, scratch)
	if err != nil {
		return err
	}
	defer os.Remove(scratch)
	// The raw digest equals the plain one only if the generator writes plain text.
	if test.generated = input.Digest.String(); test.generated != test.input || test.Answer == "" {
		return nil
	}
	answer, err := m.jury.Answer(m.ctx, judge.Test{Name: test.Name, Group: group, Input: input, Args: test.Args, Worth: test.worth})
	if err == nil {
		test.answered = answer.Digest.String()
		_ = os.Remove(answer.Path)
	}
	return err
}

// withoutDuplicates drops the repeats that verify would refuse, as long as that
// can change no verdict and no score. Its scope is the judge's name of the group.
func (m *importer) withoutDuplicates(tests []keptTest, scope string, group problem.Group, seen map[[2]string]keptTest) (kept []keptTest) {
	for _, test := range tests {
		key := [2]string{scope, cmp.Or(test.input, test.generated)}
		earlier, repeats := seen[key]
		if !repeats || key[1] == "" {
			seen[key], kept = test, append(kept, test)
			continue
		}
		pair := cmp.Or(test.Where, test.Name) + " = " + cmp.Or(earlier.Where, earlier.Name)
		counts := group.Points > 0 && (group.Scoring == problem.Sum || group.Scoring == problem.Average)
		if counts || test.answer != earlier.answer || calls(m.from, test.Args) != calls(m.from, earlier.Args) || test.Shown != (problem.Shown{}) && group.Name == problem.SampleGroup {
			m.note("verify will refuse these duplicate inputs, which were kept since they have their own points, answers or arguments", pair)
			kept = append(kept, test)
		} else {
			m.note("duplicate tests were left out", pair)
		}
	}
	return kept
}

func (m *importer) copyCases(folder string, tests []keptTest, leftOf func(problem.Args) problem.Args) []problem.Case {
	cases, taken := make([]problem.Case, len(tests)), takenNames{}
	for i, test := range tests {
		c := test.Case
		c.Name, c.Args, c.MadeBy = taken.take(c.Name), leftOf(c.Args), nil
		stem := path.Join(folder, c.Name)
		switch {
		case test.MadeBy != nil && test.generated == test.input:
			m.remade[resolved(m.from.Original(c.File))] = true
			if c.Run, c.File = test.MadeBy, ""; c.Answer != "" && test.answered == test.answer {
				m.remade[resolved(m.from.Original(c.Answer))], c.Answer = true, ""
			}
		case test.MadeBy != nil:
			m.note("kept as files, since their generator lines did not give the same bytes here", test.Where)
			c.Note = strings.TrimSpace(c.Note + "\nmade by: " + shell.Join(test.MadeBy...))
		}
		c.File, c.Answer = m.copyData(stem+".in", c.File), m.copyData(stem+".ans", c.Answer)
		if c.File != "" {
			c.FromFile = ""
		}
		if test.group != problem.SampleGroup {
			c.Shown = problem.Shown{}
		}
		c.Shown = problem.Shown{
			Input: m.copyData(stem+".in.shown", c.Shown.Input), Output: m.copyData(stem+".ans.shown", c.Shown.Output),
			Interaction: m.copyData(stem+".interaction", c.Shown.Interaction),
		}
		cases[i], m.expected = c, append(m.expected, test)
	}
	return cases
}

func (m *importer) copySelfTests() {
	m.to.SelfTests = nil
	taken := map[string]takenNames{}
	for _, test := range m.from.SelfTests {
		if test.Group != "" || calls(m.from, test.Args) != calls(m.to, problem.Args{}) && m.argumentsMatter(test) {
			m.note("self-tests were left out, since a manifest cannot give them a group or arguments of their own", test.Name)
			continue
		}
		kind := "valid_input"
		if test.Output != "" {
			kind = "valid_output"
		}
		if !test.Valid {
			kind = "in" + kind
		}
		if taken[kind] == nil {
			taken[kind] = takenNames{}
		}
		stem := path.Join("selftests", kind, taken[kind].take(test.Name[strings.Index(test.Name, "/")+1:]))
		// Here every byte may be the point, a carriage return included.
		for extension, file := range map[string]string{".in": test.Input, ".out": test.Output, ".ans": test.Answer} {
			if file != "" {
				m.copyFile(stem+extension, file, nil)
			}
		}
		if m.from.Originals[test.Input] != "" {
			m.note(converted, m.label(test.Input))
		}
		m.to.SelfTests = append(m.to.SelfTests, test)
	}
}

// argumentsMatter reports whether a self-test's other arguments reach a program
// that judges it: a test of the validators never meets the checker.
func (m *importer) argumentsMatter(test problem.SelfTest) bool {
	validatorsOf := func(p *problem.Problem) *problem.Problem { return &problem.Problem{Validators: p.Validators} }
	return test.Output != "" || calls(validatorsOf(m.from), problem.Args{Validator: test.Args.Validator, ByValidator: test.Args.ByValidator}) != calls(validatorsOf(m.to), problem.Args{})
}
