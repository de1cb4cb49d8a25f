package polygonexport

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/ptoolkit/ptool/checkers/standard"
	"github.com/ptoolkit/ptool/internal/format/polygon"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/suite"
)

// checkerSettings returns what judges every test, or an error if tests differ in that.
func checkerSettings(jury *judge.Jury) (comparison standard.Comparison, args []string, err error) {
	p := jury.Problem
	cases := slices.Clone(p.Samples)
	for _, group := range p.Groups {
		cases = append(cases, group.Cases...)
	}
	comparison = p.Checker.Standard
	for i, c := range cases {
		own := jury.Comparison(judge.Test{Args: c.Args})
		if i == 0 {
			comparison, args = own, c.Args.Checker
		} else if own.String() != comparison.String() || !slices.Equal(c.Args.Checker, args) {
			return comparison, nil, hint.With(
				cannotExport(p, "the tests %s and %s have different checker settings, and Polygon passes none", cases[0].Name, c.Name),
				"use the same settings throughout, or a checker that reads them from the input")
		}
	}
	return comparison, args, nil
}

// addJudge adds the checker, and the interactor if there is one.
func (w *writer) addJudge(ctx context.Context) error {
	comparison, args, err := checkerSettings(w.Jury)
	if err != nil {
		return err
	}
	p, scoreFile := w.problem, ""
	w.xml.Judging.PercentPoints = p.Checker.PercentScores
	if p.Interactor != nil {
		if scoreFile, err = w.addInteractor(args); err != nil {
			return err
		}
	}
	checker := &polygon.Checker{Type: "testlib"}
	s := source{language: languages["cpp"]}
	switch custom := cmp.Or(p.Checker.Twin, p.Checker.Program); {
	case p.Interactor != nil && !w.Jury.ChecksAfterInteraction():
		s.text = adapter{role: program.Checker, scoreFile: scoreFile}.aroundC(relayChecker)
		w.zip.Checker = "one that passes on the verdict of " + w.Jury.Label(*p.Interactor)
	case custom != nil:
		if s, scoreFile, err = w.joinReferee(*custom, program.Checker, args); err != nil {
			return err
		}
		w.zip.Checker = w.Jury.Label(*custom) + ", as one source file"
	default:
		checker.Name, s.text = w.stockName(comparison), comparison.CPlusPlus()
		w.zip.Checker = cmp.Or(checker.Name, comparison.String()+", as C++ source")
	}
	if scoreFile != "" {
		w.xml.Judging.PercentPoints = scoreFile == fractionFile
		w.notePartialScores(scoreFile)
	}
	if s.extension != ".cpp" && p.Interactor == nil {
		w.zip.Warnf("the checker is not in C++, which some importers of Polygon's packages demand; a C++ twin would ship in its place")
	}
	if checker.Source, err = w.addSource("files", "check", s); err != nil {
		return err
	}
	checker.Copy = &polygon.File{Path: "check" + s.extension, Type: s.kind}
	w.zip.Add(checker.Copy.Path, s.text)
	w.xml.Assets.Checker = checker
	return w.addCheckerTests(ctx, args)
}

func (w *writer) addInteractor(args []string) (scoreFile string, err error) {
	s, scoreFile, err := w.joinReferee(*w.problem.Interactor, program.Interactor, args)
	if err != nil {
		return "", err
	}
	if !w.Jury.ChecksAfterInteraction() && slices.ContainsFunc(w.Tests, func(test suite.Test) bool { return !isEmpty(test.Answer.Path) }) {
		w.zip.Warnf("Polygon itself remakes the answer files from the interactor's output, so the interactor must not depend on them")
	}
	w.xml.Assets.Interactor = &polygon.Interactor{}
	w.xml.Assets.Interactor.Source, err = w.addSource("files", "interactor", s)
	return scoreFile, err
}

// joinReferee makes one file of a checker or an interactor. A Kattis one always
// gets the adapter, which does no harm if it speaks both protocols.
func (w *writer) joinReferee(p problem.Program, role program.Role, args []string) (s source, scoreFile string, err error) {
	snapshot, err := w.inspect(p, role)
	if err != nil {
		return s, "", err
	}
	refuse := func(reason any) error {
		return cannotExport(w.problem, "the %s %s cannot ship: %v", role, w.Jury.Label(p), reason)
	}
	args = slices.Concat(p.Args, args)
	var with *adapter
	if w.Jury.Protocol(p, role) == problem.Kattis {
		points := mentions(snapshot.Files, pointsFile) || mentions(snapshot.Files, ".Pointsf")
		fractions := mentions(snapshot.Files, fractionFile) || mentions(snapshot.Files, ".Partialf")
		if scoreFile = w.chooseScoreFile(points, fractions); points && fractions && w.problem.Scored() {
			w.zip.Lose("the points of "+w.Jury.Label(p), "it may give both points and fractions, and Polygon takes one kind, so only the fractions count")
		}
		with = &adapter{role: role, args: map[string][]string{"": args}, scoreFile: scoreFile}
	} else if len(args) > 0 {
		return s, "", refuse(fmt.Sprintf("it takes the arguments %q, and Polygon passes none", args))
	}
	if s, err = w.join(snapshot, role, with); err != nil {
		return s, "", refuse(err)
	}
	return s, scoreFile, nil
}

// chooseScoreFile goes by what a source mentions. The replay compares the scores.
func (w *writer) chooseScoreFile(points, fractions bool) string {
	switch {
	case !w.problem.Scored():
		return ""
	case fractions:
		return fractionFile
	case points:
		return pointsFile
	}
	return ""
}

func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() == 0
}
