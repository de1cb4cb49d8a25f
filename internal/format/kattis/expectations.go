package kattis

import (
	"math"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

var (
	allVerdicts    = []problem.Verdict{problem.AC, problem.WA, problem.TLE, problem.RTE}
	failureFolders = map[problem.Verdict]string{problem.WA: "wrong_answer", problem.TLE: "time_limit_exceeded", problem.RTE: "run_time_error"}
)

// inFormat returns the format's verdicts for ptool's, in a fixed order. It
// counts a broken limit on memory or output as a run-time error.
func inFormat(verdicts ...problem.Verdict) []problem.Verdict {
	if slices.Contains(verdicts, problem.MLE) || slices.Contains(verdicts, problem.OLE) {
		verdicts = append(slices.Clone(verdicts), problem.RTE)
	}
	return slices.DeleteFunc(slices.Clone(allVerdicts), func(v problem.Verdict) bool { return !slices.Contains(verdicts, v) })
}

// isPartial reports whether a solution was seen to miss some of the points.
func (w *writer) isPartial(standing *judge.Standing) bool {
	const slack = 1e-5
	if standing == nil || standing.Score == nil {
		return false
	}
	_, unbounded := w.checkerScores(w.data.slots())
	return !unbounded && !standing.Solution.Reference && *standing.Score < w.problem.Points()-slack
}

// legacyFolder returns the folder that is true of the solution's outcomes, both
// by the format's text and by the first failure, which problemtools goes by.
func (w *writer) legacyFolder(solution problem.Solution) (folder, whyNot string) {
	standing := w.job.StandingOf(solution)
	switch {
	case standing == nil && solution.Expect.Only(problem.AC):
		return acceptedFolder, ""
	case standing == nil:
		return "", "it could not be run here, so its folder is unknown"
	case standing.Verdict == problem.CE:
		return "", "the format has no folder for a solution that does not compile"
	case !w.problem.Scored() && slices.Contains(solution.Expect.Verdicts, problem.AC) && solution.Expect.Permits(problem.TLE):
		return "", "the legacy format has no folder for a solution that may or may not be too slow"
	case standing.Verdict == problem.AC && !w.isPartial(standing):
		return acceptedFolder, ""
	}
	verdict := w.data.legacyVerdict(standing.Outcomes)
	if verdict == problem.AC {
		return "partially_accepted", ""
	}
	var seen []problem.Verdict
	for _, outcome := range standing.Outcomes {
		seen = append(seen, outcome.Verdict)
	}
	// A folder tolerates the verdicts that come before its own.
	if all := inFormat(seen...); verdict != problem.OLE && len(all) > 0 && slices.Equal(inFormat(verdict), all[len(all)-1:]) {
		return failureFolders[all[len(all)-1]], ""
	}
	return "", "no folder of the legacy format fits its verdicts, of which the first is " + string(verdict)
}

// currentFolder returns the folder that says most of the expectation, and the
// rule that says the rest.
func (w *writer) currentFolder(solution problem.Solution) (folder string, rule keys, whyNot string) {
	required := inFormat(solution.Expect.Verdicts...)
	if len(required) == 0 {
		return "", nil, "the format has no folder for a solution that does not compile"
	}
	rule = w.rule(solution.Expect)
	permitted, _ := rule["permitted"].([]problem.Verdict)
	switch {
	case len(permitted) == 1 && !w.isPartial(w.job.StandingOf(solution)):
		folder = acceptedFolder
	case required[0] == problem.AC:
		folder = "mixed"
	case len(permitted) == 2:
		folder = failureFolders[required[0]]
	default:
		folder = "rejected"
	}
	if folder != "mixed" && folder != "rejected" {
		delete(rule, "permitted")
		delete(rule, "required")
	}
	if solution.Reference && folder == acceptedFolder {
		rule["model_solution"] = true
	}
	for _, group := range append([]problem.Group{{Name: problem.SampleGroup}}, w.problem.Groups...) {
		expect, ok := solution.ByGroup[group.Name]
		if places := w.places[group.Name]; ok && len(places) == 1 {
			rule[strings.TrimPrefix(places[0], "data/")] = w.rule(expect)
		} else if ok && len(places) > 1 {
			w.Omit("what "+solution.Name+" expects of group "+group.Name, "the group is split, since its tests differ in worth")
		}
	}
	return folder, rule, ""
}

func (w *writer) rule(expect problem.Expectation) keys {
	rule := keys{"permitted": allVerdicts}
	if required := inFormat(expect.Verdicts...); len(required) > 0 {
		rule["permitted"] = inFormat(slices.Concat([]problem.Verdict{problem.AC}, required, expect.Tolerated)...)
		if required[0] != problem.AC {
			rule["required"] = required
		}
	}
	if score := expect.Score; score != nil && w.problem.Scored() && !w.scoresDiffer {
		low, high := number(max(score.Low, 0)), number(min(score.High, math.MaxInt32))
		if rule["score"] = []number{low, high}; low == high {
			rule["score"] = low
		}
	}
	return rule
}
