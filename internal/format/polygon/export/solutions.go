package polygonexport

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/format/polygon"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/suite"
)

// A submission is a solution in the form that Polygon takes.
type submission struct {
	problem.Solution
	source
}

func (s submission) isGo() bool { return s.language == languages["go"] }

func (s submission) isAccepted() bool {
	return s.Expect.Only(problem.AC) && tag(s.Expect) == "accepted"
}

func (w *writer) addSolutions() error {
	submissions, err := w.chooseSubmissions()
	if err != nil {
		return err
	}
	main := chooseMain(submissions)
	if main < 0 {
		return hint.With(cannotExport(w.problem, "no accepted solution can ship, and Polygon makes the answers with one"), "add one in C, C++ or Python")
	}
	if w.problem.Checker.Program != nil && w.problem.Interactor == nil &&
		slices.ContainsFunc(w.Tests, func(test suite.Test) bool { return !test.Sample && test.Case != nil && test.Case.Answer != "" }) {
		w.zip.Warnf("Polygon itself remakes the answers with %s, so the checker must need no more of an answer than that prints", submissions[main].Name)
	}
	for i, s := range submissions {
		out := polygon.Solution{Tag: w.tagOf(s.Solution), ExtraTags: w.extraTags(s.Solution)}
		if i == main {
			out.Tag, out.ExtraTags = "main", nil
		}
		if out.Source, err = w.addSource("solutions", problem.Stem(s.Name), s.source); err != nil {
			return err
		}
		w.xml.Assets.Solutions = append(w.xml.Assets.Solutions, out)
		w.zip.Solutions = append(w.zip.Solutions, pack.Filed{Name: s.Name, Path: out.Source.Path})
	}
	return nil
}

// chooseMain prefers the reference, then C++ for its speed.
func chooseMain(submissions []submission) int {
	for _, fits := range []func(submission) bool{
		func(s submission) bool { return s.Reference },
		func(s submission) bool { return s.isAccepted() && s.extension == ".cpp" },
		submission.isAccepted,
	} {
		if i := slices.IndexFunc(submissions, fits); i >= 0 {
			return i
		}
	}
	return -1
}

func (w *writer) chooseSubmissions() ([]submission, error) {
	var all []submission
	for _, solution := range w.problem.Solutions {
		snapshot, err := w.inspect(solution.Program, program.Solution)
		if err != nil {
			return nil, err
		}
		s, err := w.join(snapshot, program.Solution, nil)
		switch {
		case err != nil:
			w.zip.Omit(solution.Name, err.Error())
		case len(solution.Args) > 0:
			w.zip.Omit(solution.Name, "Polygon passes a solution no arguments")
		case solution.Expect.Only(problem.CE) || w.got(solution, problem.CE):
			w.zip.Omit(solution.Name, "Polygon builds no package with a solution that does not compile")
		case solution.Expect.Only(problem.OLE) || w.got(solution, problem.OLE):
			w.zip.Lose(solution.Name, "it exceeds the output limit, and Polygon has none")
		default:
			all = append(all, submission{solution, s})
		}
	}
	if !slices.ContainsFunc(all, func(s submission) bool { return !s.isGo() && s.isAccepted() }) {
		return all, nil
	}
	return slices.DeleteFunc(all, func(s submission) bool {
		if s.isGo() {
			w.zip.Omit(s.Name, "most judges that take Polygon's packages have no Go")
		}
		return s.isGo()
	}), nil
}

// got reports whether the solution had one of the verdicts, overall or on a test.
func (w *writer) got(solution problem.Solution, verdicts ...problem.Verdict) bool {
	s := w.StandingOf(solution)
	return s != nil && (slices.Contains(verdicts, s.Verdict) ||
		slices.ContainsFunc(s.Outcomes, func(o judge.Outcome) bool { return slices.Contains(verdicts, o.Verdict) }))
}

// tagOf goes by what happened where a solution declares its score and little else.
func (w *writer) tagOf(solution problem.Solution) string {
	declared := tag(solution.Expect)
	switch {
	case declared != "do-not-run" || solution.Expect.Score == nil:
		return declared
	case w.got(solution, problem.WA, problem.TLE, problem.MLE, problem.RTE):
		return "rejected"
	case w.got(solution, problem.AC):
		return "accepted"
	}
	return declared
}

// tag returns the narrowest tag that allows all that the expectation does.
func tag(expect problem.Expectation) string {
	var failures []string
	for _, verdict := range []problem.Verdict{problem.WA, problem.TLE, problem.MLE, problem.OLE, problem.RTE} {
		if expect.Permits(verdict) {
			failures = append(failures, string(verdict))
		}
	}
	tags, other := map[string]string{
		"WA": "wrong-answer", "TLE": "time-limit-exceeded", "MLE": "memory-limit-exceeded", "RTE": "failed",
		"TLE MLE": "time-limit-exceeded-or-memory-limit-exceeded",
	}, "rejected"
	if len(expect.Verdicts) == 0 || slices.Contains(expect.Verdicts, problem.AC) {
		tags, other = map[string]string{"": "accepted", "TLE": "time-limit-exceeded-or-accepted"}, "do-not-run"
	}
	return cmp.Or(tags[strings.Join(failures, " ")], other)
}

func (w *writer) extraTags(solution problem.Solution) *polygon.ExtraTags {
	if w.tagOf(solution) == "do-not-run" {
		w.zip.Omit("the expectation of "+solution.Name, "Polygon has no tag for "+solution.Expect.String()+", so it is tagged do-not-run")
	}
	if solution.Expect.Score != nil {
		w.zip.Omit("the expected score of "+solution.Name, "Polygon has no tag for it")
	}
	var tags []polygon.ExtraTag
	for _, group := range slices.Sorted(maps.Keys(solution.ByGroup)) {
		expect := solution.ByGroup[group]
		known := slices.ContainsFunc(w.testset().Tests, func(test polygon.Test) bool { return test.Group == group })
		if known && tag(expect) != "do-not-run" {
			tags = append(tags, polygon.ExtraTag{Group: group, Tag: tag(expect)})
		}
		if !known || tag(expect) == "do-not-run" || expect.Score != nil {
			w.zip.Omit("the expectation of "+solution.Name+" in group "+group, "Polygon has no tag for all of it")
		}
	}
	if tags == nil {
		return nil
	}
	return &polygon.ExtraTags{List: tags}
}
