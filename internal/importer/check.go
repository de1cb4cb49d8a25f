package importer

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
)

// check loads the new problem, and holds it to the original in all that can
// change a verdict or a score.
func (m *importer) check() {
	loaded, err := problem.Load(m.staged(problem.ManifestName))
	if err != nil {
		m.fail(fmt.Errorf("a manifest cannot describe this package, so nothing was written: %s", strings.ReplaceAll(err.Error(), filepath.Base(m.staging)+"/", "")))
		return
	}
	original := *m.from
	original.Limits.Time, original.SelfTests = m.to.Limits.Time, m.to.SelfTests
	want := m.describe(judge.NewJury(m.jury.Engine, &original),
		func(group string) string { return m.groupNames[group] }, func(s problem.Solution) string { return m.solutionPlaces[s.Name] })
	got := m.describe(judge.NewJury(m.jury.Engine, loaded), func(group string) string { return group }, func(s problem.Solution) string {
		place, _ := filepath.Rel(loaded.Dir, s.Path)
		return place
	})
	want, got = append(want, m.describeTests(m.from, m.expected)...), append(got, m.describeTests(loaded, m.loadedTests(loaded))...)
	want, got = append(want, "nothing more"), append(got, "nothing more")
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			m.fail(fmt.Errorf("the new problem would differ from the package, so nothing was written\n  package:  %s\n  imported: %s", want[i], got[i]))
			return
		}
	}
}

// loadedTests lists the new problem's tests. Where a generator line has taken the
// place of files, they count as what the line was seen to give.
func (m *importer) loadedTests(p *problem.Problem) (tests []keptTest) {
	for _, group := range append([]problem.Group{{Name: problem.SampleGroup, Cases: p.Samples}}, p.Groups...) {
		for i, worth := range group.Worths(planned) {
			c := group.Cases[i]
			test := keptTest{Case: c, group: group.Name, worth: worth, input: m.digestOf(c.File), answer: m.digestOf(c.Answer)}
			if at := len(tests); at < len(m.expected) && c.Run != nil {
				if tried := m.expected[at]; slices.Equal(tried.MadeBy, c.Run) && tried.FromFile == c.FromFile {
					test.input, test.answer = tried.generated, cmp.Or(test.answer, tried.answered)
				}
			}
			tests = append(tests, test)
		}
	}
	return tests
}

func (m *importer) describeTests(p *problem.Problem, tests []keptTest) (lines []string) {
	for i, test := range tests {
		input := cmp.Or(test.input, fmt.Sprintf("%q from %q", test.Run, test.FromFile))
		line := fmt.Sprintf("test %d in group %q: input %s, %d times, answer %q, worth %.6f, %s", i+1, test.group, input, test.Count, test.answer, test.worth, calls(p, test.Args))
		if test.group == problem.SampleGroup {
			line += fmt.Sprintf(", shown as %q", []string{m.digestOf(test.Shown.Input), m.digestOf(test.Shown.Output), m.digestOf(test.Shown.Interaction)})
		}
		lines = append(lines, line)
	}
	return lines
}

// describe states a problem but for its tests, in terms that a copy shares.
func (m *importer) describe(jury *judge.Jury, groupName func(string) string, placeOf func(problem.Solution) string) []string {
	p := jury.Problem
	lines := []string{
		fmt.Sprintf("limits %+v", p.Limits), fmt.Sprintf("constants %q", p.Constants), fmt.Sprintf("scores in percent: %t", p.Checker.PercentScores),
		fmt.Sprintf("statements in %q, %d attachments, %d self-tests", slices.Sorted(maps.Keys(p.Statements)), len(p.Attachments), len(p.SelfTests)),
	}
	addProgram := func(role program.Role, p *problem.Program) {
		if p != nil {
			lines = append(lines, fmt.Sprintf("%s %s by the %s protocol", role, describeProgram(jury, *p, role), jury.Protocol(*p, role)))
		}
	}
	for _, validator := range p.Validators {
		addProgram(program.Validator, &validator)
	}
	addProgram(program.Checker, p.Checker.Program)
	addProgram(program.Checker, p.Checker.Twin)
	addProgram(program.Interactor, p.Interactor)
	for _, name := range slices.Sorted(maps.Keys(p.Generators)) {
		lines = append(lines, fmt.Sprintf("generator %s: %s %q", name, describeProgram(jury, p.Generators[name], program.Generator), p.Generators[name].Args))
	}
	for _, g := range p.Groups {
		dependencies := make([]string, len(g.DependsOn))
		for i, name := range g.DependsOn {
			dependencies[i] = groupName(name)
		}
		lines = append(lines, fmt.Sprintf("group %q: %g points by %s, stops at a failure: %t, depends on %q", groupName(g.Name), g.Points, g.Scoring, g.StopAtFailure, dependencies))
	}
	var solutions []string
	for _, s := range p.Solutions {
		byGroup := map[string]string{}
		for name, e := range s.ByGroup {
			byGroup[groupName(name)] = describeExpectation(e)
		}
		solutions = append(solutions, fmt.Sprintf("solution %s: %s %q, reference: %t, expects %s %q",
			placeOf(s), describeProgram(jury, s.Program, program.Solution), s.Args, s.Reference, describeExpectation(s.Expect), byGroup))
	}
	slices.Sort(solutions)
	return append(lines, solutions...)
}

func describeExpectation(e problem.Expectation) string {
	return fmt.Sprint(e.Verdicts, " tolerating ", ofTests(e.Tolerated), " scoring ", e.Score)
}

// describeProgram identifies all that a build of the program would read.
func describeProgram(jury *judge.Jury, p problem.Program, role program.Role) string {
	snapshot, err := jury.Engine.Builder.Inspect(jury.Source(p, role))
	if err != nil {
		return filepath.Base(p.Path) + ", which ptool cannot build"
	}
	var files []string
	for _, file := range snapshot.Files {
		files = append(files, fmt.Sprintf("%s %.8x", filepath.Base(file.Name), sha256.Sum256(file.Content)))
	}
	slices.Sort(files)
	return fmt.Sprintf("%s in %s, of %q", filepath.Base(p.Path), snapshot.Language.Name, slices.Compact(files))
}
