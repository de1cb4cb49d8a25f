package polygonexport

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/polygon"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

// wholeGroup names the secret tests of a scored problem that has no groups.
const wholeGroup = "secret"

func (w *writer) hasGroups() bool {
	return w.problem.Scored() || slices.ContainsFunc(w.problem.Groups, func(g problem.Group) bool { return g.Name != "" })
}

// groupOf returns a test's group in the package, where all have one or none does.
func (w *writer) groupOf(test suite.Test) string {
	switch {
	case !w.hasGroups():
		return ""
	case test.Sample:
		return problem.SampleGroup
	}
	return cmp.Or(test.Group, wholeGroup)
}

func (w *writer) addTests() {
	set := polygon.Testset{Name: polygon.MainTestset, TestCount: len(w.Tests), InputPattern: "tests/%02d", AnswerPattern: "tests/%02d.a"}
	for i, test := range w.Tests {
		w.zip.Copy(fmt.Sprintf(set.InputPattern, i+1), test.Input.Path)
		w.zip.Copy(fmt.Sprintf(set.AnswerPattern, i+1), test.Answer.Path)
		description := test.Name + " " + test.Command
		if test.Case != nil {
			description += " " + test.Case.Note
		}
		set.Tests = append(set.Tests, polygon.Test{
			Method: "manual", Sample: test.Sample, Group: w.groupOf(test), Description: strings.Join(strings.Fields(description), " "),
		})
	}
	if len(w.Tests) > polygon.MostTests {
		w.zip.Warnf("the package has %d tests, and Polygon itself takes at most %d", len(w.Tests), polygon.MostTests)
	}
	w.xml.Judging.Testsets = []polygon.Testset{set}
	if !w.hasGroups() {
		return
	}
	w.testset().Groups = &polygon.Groups{}
	w.addGroup(problem.Group{Name: problem.SampleGroup, Scoring: problem.Min})
	for _, group := range w.problem.Groups {
		w.addGroup(group)
	}
}

func (w *writer) addGroup(group problem.Group) {
	set := w.testset()
	out := polygon.Group{Name: cmp.Or(group.Name, wholeGroup), PointsPolicy: polygon.CompleteGroup, FeedbackPolicy: "complete"}
	var members []int
	for i, test := range set.Tests {
		if test.Group == out.Name {
			members = append(members, i)
		}
	}
	if len(members) == 0 {
		return
	}
	if group.StopAtFailure {
		out.FeedbackPolicy = "icpc"
	}
	for _, name := range group.DependsOn {
		// The samples are no group if there are none.
		if i := slices.IndexFunc(set.Groups.List, func(g polygon.Group) bool { return g.Name == name }); i >= 0 {
			out.Dependencies = cmp.Or(out.Dependencies, &polygon.Dependencies{})
			out.Dependencies.List = append(out.Dependencies.List, polygon.Dependency{Group: name})
		}
	}
	if w.problem.Scored() {
		w.setPoints(&out, group, members)
	}
	set.Groups.List = append(set.Groups.List, out)
}

// setPoints gives the tests points that add up to the group's, in the hundredths
// that Polygon keeps.
func (w *writer) setPoints(out *polygon.Group, group problem.Group, members []int) {
	name := "the scoring of group " + out.Name
	eachTest := group.Points > 0 && (group.Scoring == problem.Sum || group.Scoring == problem.Average)
	exact, given, rounded := 0.0, 0.0, false
	for _, i := range members {
		worth := group.Points / float64(len(members))
		switch group.Scoring {
		case problem.Sum:
			worth = w.Tests[i].Worth
		case problem.Average:
			worth = w.Tests[i].Worth / float64(len(members))
		}
		exact += worth
		hundredths := math.Round(exact*100) - given
		given += hundredths
		rounded = rounded || eachTest && math.Abs(hundredths/100-worth) > 1e-9
		points := polygon.Points(hundredths / 100)
		w.testset().Tests[i].Points = &points
	}
	if total := polygon.Points(given / 100); eachTest {
		out.PointsPolicy = polygon.EachTest
	} else {
		out.Points = &total
	}
	switch {
	case group.Points == 0 || len(members) == 1 && math.Abs(given/100-exact) <= 1e-9:
	case group.Scoring == problem.Max:
		w.zip.Lose(name, "Polygon cannot take the best test's score, so the group must be passed whole")
	case eachTest && group.StopAtFailure:
		w.zip.Lose(name, "Polygon also counts the tests after a failed one")
	case rounded || math.Abs(given/100-exact) > 1e-9:
		w.zip.Lose(name, fmt.Sprintf("Polygon keeps two decimals, in which %s points do not split over %d tests", judge.FormatScore(exact), len(members)))
	}
}

// notePartialScores lists the groups in which a checker's score may count differently.
func (w *writer) notePartialScores(scoreFile string) {
	for _, group := range w.problem.Groups {
		if group.Points > 0 && group.Scoring == problem.Average && scoreFile == pointsFile {
			w.zip.Lose("the scoring of group "+cmp.Or(group.Name, wholeGroup), "Polygon adds up the checker's points, and cannot average them")
		} else if group.Points > 0 && group.Scoring == problem.Min {
			w.zip.Warnf("group %s scores as its worst test, which Polygon does not promise for partial scores; try one there", cmp.Or(group.Name, wholeGroup))
		}
	}
}
