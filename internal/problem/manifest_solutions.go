package problem

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/yamlx"
)

// A listedSolution is a solution and the entry of the manifest that matched it.
type listedSolution struct {
	Solution
	entry   yamlx.Node
	literal bool
}

// runVerdicts lists the verdicts that a solution can get on a test.
func runVerdicts() []Verdict { return []Verdict{AC, WA, TLE, MLE, OLE, RTE} }

func (r *manifestReader) readSolutions(node yamlx.Node) {
	var listed []listedSolution
	for _, entry := range node.OneOrMore() {
		listed = append(listed, r.solutionEntry(entry)...)
	}
	listed = settleOverlaps(listed)
	if len(listed) == 0 || r.document.Err() != nil {
		return
	}
	chooseReference(node, listed)
	parent := filepath.Dir(listed[0].Path)
	for _, solution := range listed {
		for !fsx.Within(parent, filepath.Dir(solution.Path)) {
			parent = filepath.Dir(parent)
		}
	}
	for _, solution := range listed {
		solution.Name, _ = filepath.Rel(parent, solution.Path)
		r.Solutions = append(r.Solutions, solution.Solution)
	}
}

func (r *manifestReader) solutionEntry(node yamlx.Node) []listedSolution {
	solution, path := Solution{Expect: Accepted()}, node
	if node.IsMapping() {
		entry := node.Mapping(solutionKeys)
		path = entry.Require("path", "path: solutions/main.cpp")
		solution.Language = strings.ToLower(entry.Get("language").Text())
		solution.Reference = entry.Get("reference").Bool()
		solution.Expect = r.expectation(entry, append(runVerdicts(), CE))
		if solution.Reference && !entry.Has("expect") {
			solution.Expect.Verdicts = []Verdict{AC}
		}
		solution.ByGroup = r.groupExpectations(entry.Get("groups"))
	}
	matches, literal := r.glob(path, func(path string) bool {
		return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, strings.ToLower(filepath.Ext(path)))
	})
	listed := make([]listedSolution, len(matches))
	for i, match := range matches {
		solution.Path = match
		listed[i] = listedSolution{solution, node, literal}
	}
	return listed
}

func (r *manifestReader) groupExpectations(node yamlx.Node) map[string]Expectation {
	if !node.Present() {
		return nil
	}
	byGroup, taken := map[string]Expectation{}, takenNames{}
	for _, pair := range node.Pairs() {
		name := r.groupName(pair.Key, "group")
		taken.take(pair.Key, "group", name)
		if pair.Value.IsMapping() {
			byGroup[name] = r.expectation(pair.Value.Mapping(expectationKeys), runVerdicts())
		} else {
			byGroup[name] = Expectation{Verdicts: readVerdicts(pair.Value, runVerdicts())}
		}
	}
	return byGroup
}

func (r *manifestReader) expectation(entry yamlx.Mapping, allowed []Verdict) Expectation {
	expectation := Accepted()
	if entry.Has("expect") {
		expectation.Verdicts = readVerdicts(entry.Get("expect"), allowed)
	} else if entry.Has("score") || entry.Has("groups") {
		expectation.Verdicts = runVerdicts()
	}
	if entry.Has("tolerate") {
		expectation.Tolerated = readVerdicts(entry.Get("tolerate"), runVerdicts())
	}
	if score := entry.Get("score"); score.Present() {
		if !r.Scored() {
			score.Reject("needs a scored problem", "give the groups points, or remove score")
		}
		expectation.Score = readRange(score)
	}
	return expectation
}

func readVerdicts(node yamlx.Node, allowed []Verdict) []Verdict {
	var verdicts []Verdict
	for _, item := range node.OneOrMore() {
		if verdict := yamlx.Choice(item, "verdict", allowed...); !slices.Contains(verdicts, verdict) {
			verdicts = append(verdicts, verdict)
		}
	}
	if len(verdicts) == 0 {
		node.Reject("names no verdict", "give one such as WA, or a list such as [AC, TLE]")
	}
	return verdicts
}

func readRange(node yamlx.Node) *Range {
	ends := node.OneOrMore()
	if len(ends) == 1 && !node.IsList() || len(ends) == 2 {
		if r := (Range{ends[0].Float(0), ends[len(ends)-1].Float(0)}); r.Low <= r.High {
			return &r
		}
	}
	node.Reject("must be a number or [low, high]", "write score: 30 or score: [30, 60]")
	return nil
}

// settleOverlaps lets an entry that names a file literally override any globs.
func settleOverlaps(listed []listedSolution) []listedSolution {
	named := map[string]bool{}
	for _, solution := range listed {
		named[solution.Path] = named[solution.Path] || solution.literal
	}
	listed = slices.DeleteFunc(listed, func(s listedSolution) bool { return named[s.Path] && !s.literal })
	lines := map[string]int{}
	for _, solution := range listed {
		if line, ok := lines[solution.Path]; ok {
			solution.entry.Fail(hint.With(fmt.Errorf("%s is already listed on line %d", fsx.Display(solution.Path), line),
				"name it in exactly one entry without wildcards, which then overrides the others"))
			break
		}
		lines[solution.Path] = solution.entry.Line()
	}
	return listed
}

func chooseReference(node yamlx.Node, listed []listedSolution) {
	chosen := slices.IndexFunc(listed, func(s listedSolution) bool { return s.Reference })
	if chosen < 0 {
		chosen = slices.IndexFunc(listed, listedSolution.alwaysAccepted)
	}
	if chosen < 0 {
		node.Reject("has none that expects AC", "list a correct solution, to supply the answers; beside score or groups, give it expect: AC")
		return
	}
	reference := &listed[chosen]
	reference.Reference = true
	if !reference.alwaysAccepted() {
		reference.entry.Fail(hint.With(fmt.Errorf("the reference %s must expect AC alone", filepath.Base(reference.Path)),
			"it supplies the answers; mark a correct solution instead"))
	}
	for _, other := range listed[chosen+1:] {
		if other.Reference {
			other.entry.Fail(hint.With(fmt.Errorf("both %s and %s are the reference", filepath.Base(reference.Path), filepath.Base(other.Path)),
				"mark exactly one solution"))
		}
	}
}

func (s listedSolution) alwaysAccepted() bool {
	for _, expectation := range s.ByGroup {
		if !slices.Contains(expectation.Verdicts, AC) {
			return false
		}
	}
	return s.Expect.Only(AC)
}
