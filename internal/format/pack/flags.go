package pack

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/checkers/standard"
	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/shell"
)

// The flags that an adapter takes for itself.
const (
	groupFlag      = "ptool-group="
	worthFlag      = "ptool-worth="
	comparisonFlag = "ptool-comparison="
)

// JudgeFlags returns a function that gives what the judge must pass to
// [Job.KattisJudge] for a test. That is the test's checker arguments and, only
// where the adapter needs them:
//
//   - ptool-group=NAME, for a testlib checker that may look at the group;
//   - ptool-comparison=N, if tests have different standard comparisons;
//   - ptool-worth=POINTS, in a scored problem, unless the target has [Multiplier].
//
// A judge that passes flags by group needs tests that agree in these.
func (j *Job) JudgeFlags(target Target) func(judge.Test) []string {
	settings, withWorth := j.settings(), j.adaptsScores(target)
	return func(test judge.Test) []string {
		if withWorth {
			return append(settings(test), worthWord(test.Worth))
		}
		return settings(test)
	}
}

func worthWord(worth float64) string { return worthFlag + strconv.FormatFloat(worth, 'f', -1, 64) }

// settings is JudgeFlags without the worth.
func (j *Job) settings() func(judge.Test) []string {
	comparisons, withGroup := j.comparisons(), j.checkerMayReadGroup()
	return func(test judge.Test) []string {
		switch {
		case len(comparisons) == 1:
			return nil
		case len(comparisons) > 1:
			return []string{comparisonFlag + strconv.Itoa(1+max(0, indexOf(comparisons, j.Jury.Comparison(test))))}
		case withGroup && test.Group != "":
			return append(slices.Clone(test.Args.Checker), groupFlag+test.Group)
		}
		return slices.Clone(test.Args.Checker)
	}
}

func (j *Job) adaptsScores(target Target) bool {
	p := j.Jury.Problem
	isCustom := p.Interactor != nil || p.Checker.Program != nil
	return p.Scored() && target.Scores != Multiplier && (isCustom || target.Scores == Points)
}

// comparisons lists the standard comparisons that judge the tests, if any do.
func (j *Job) comparisons() (found []standard.Comparison) {
	p := j.Jury.Problem
	if p.Interactor != nil || p.Checker.Program != nil {
		return nil
	}
	for _, test := range j.Tests {
		if comparison := j.Jury.Comparison(test.Test); indexOf(found, comparison) < 0 {
			found = append(found, comparison)
		}
	}
	if len(found) == 0 {
		return []standard.Comparison{p.Checker.Standard}
	}
	return found
}

func indexOf(comparisons []standard.Comparison, c standard.Comparison) int {
	return slices.IndexFunc(comparisons, func(other standard.Comparison) bool { return other.String() == c.String() })
}

func (j *Job) checkerMayReadGroup() bool {
	checker := j.ShippedChecker()
	return checker != nil && j.Jury.TakesGroup(*checker)
}

// A Content is what a Flagless judge can tell a test by.
type Content struct{ Input, Answer cache.Digest }

// ContentOf returns the digests of a test's files.
func ContentOf(test judge.Test) Content { return Content{test.Input.Digest, test.Answer.Digest} }

// Confused returns a function that tells if a Flagless judge would give a test
// other settings than its own: those of the first test with the same content.
func (j *Job) Confused() func(judge.Test) bool {
	settings, first := j.settings(), map[Content]judge.Test{}
	for _, test := range j.distinctTests() {
		first[ContentOf(test)] = test
	}
	return func(test judge.Test) bool { return !slices.Equal(settings(test), settings(first[ContentOf(test)])) }
}

// distinctTests returns the first test or self-test of each content. A test gets
// the greatest worth of those like it, since full marks on all need that.
func (j *Job) distinctTests() (tests []judge.Test) {
	places := map[Content]int{}
	note := func(test judge.Test) *judge.Test {
		place, known := places[ContentOf(test)]
		if !known {
			place, places[ContentOf(test)] = len(tests), len(tests)
			tests = append(tests, test)
		}
		return &tests[place]
	}
	for _, test := range j.Tests {
		first := note(test.Test)
		first.Worth = max(first.Worth, test.Worth)
	}
	for _, probe := range j.Probes {
		note(probe.Test)
	}
	return tests
}

// lookUpScript replaces the judge's flags by those of the test at hand. Needed is
// false if no test has any.
func (j *Job) lookUpScript(target Target) (script string, needed bool) {
	tests, flags, settings := j.distinctTests(), j.JudgeFlags(target), j.settings()
	if len(tests) == 0 {
		return "set --\n", false
	}
	differ := func(of func(judge.Test) []string) bool {
		return slices.ContainsFunc(tests, func(test judge.Test) bool { return !slices.Equal(of(test), of(tests[0])) })
	}
	if !differ(flags) {
		return "set -- " + shell.Join(flags(tests[0])...) + "\n", len(flags(tests[0])) > 0
	}
	var cases strings.Builder
	for _, test := range tests {
		fmt.Fprintf(&cases, "%x-%x) set -- %s ;;\n", test.Input.Digest[:], test.Answer.Digest[:], shell.Join(flags(test)...))
	}
	unknown := "set -- " + shell.Join(settings(tests[0])...)
	if differ(settings) {
		unknown = "fail 'this test was added or changed after the export, so its settings are not known: export the problem again'"
	}
	return "identify\ncase $key in\n" + cases.String() + "*) " + unknown + " ;;\nesac\n", true
}
