package icpc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
)

// domjudgeVerdicts reads a word of a tag, or the name of a folder.
func domjudgeVerdicts(word string) []problem.Verdict {
	switch strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(word))) {
	case "correct", "accepted":
		return accepted.list()
	case "wrong-answer", "no-output":
		return wrong.list()
	case "timelimit", "time-limit-exceeded":
		return tooSlow.list()
	case "run-error", "run-time-error":
		return crashed.list()
	case "memory-limit":
		return []problem.Verdict{problem.MLE}
	case "output-limit":
		return []problem.Verdict{problem.OLE}
	case "compiler-error":
		return []problem.Verdict{problem.CE}
	}
	return nil
}

func anything() problem.Expectation {
	return problem.Expectation{Verdicts: append(anyVerdict.list(), problem.CE)}
}

var resultTag = lazy.Regexp(`(?i)@EXPECTED_(RESULTS|SCORE)@:[ \t]*([\w .,+-]*)`)

// applyTags reads DOMjudge's tags. One that lists its folder's verdict among
// others is narrowed to that, as DOMjudge does.
func (r *reader) applyTags(solution *problem.Solution, e entry, inVerdictFolder bool) {
	var tags [][]string
	for _, file := range r.filesOf(e) {
		if text := head(file); strings.Contains(text, "@") {
			tags = append(tags, resultTag().FindAllStringSubmatch(text, -1)...)
		}
	}
	var tagged []problem.Verdict
	for _, tag := range tags {
		text := strings.TrimRight(tag[2], " .-")
		if score, err := strconv.ParseFloat(text, 64); err == nil && strings.EqualFold(tag[1], "score") {
			solution.Expect.Score = &problem.Range{Low: score, High: score}
			continue
		}
		for word := range strings.SplitSeq(text, ",") {
			meant := domjudgeVerdicts(word)
			if meant == nil {
				r.warnAt(e.place, "the tag names a result that is no verdict, so any is allowed")
				solution.Expect = anything()
				return
			}
			tagged = union(tagged, meant)
		}
	}
	expect := &solution.Expect
	shared := slices.DeleteFunc(slices.Clone(tagged), func(v problem.Verdict) bool { return !slices.Contains(expect.Verdicts, v) })
	switch {
	case tagged == nil:
		return
	case inVerdictFolder && len(shared) > 0:
		if !expect.Only(problem.AC) {
			expect.Tolerated = union(expect.Tolerated, without(union(tagged, expect.Verdicts), union(shared, accepted.list())))
		}
		expect.Verdicts = shared
		return
	case inVerdictFolder:
		r.warnAt(e.place, "the tag contradicts the folder, and the tag holds")
	}
	// A tag names the first failure, so later ones are free as in legacy folders.
	var later verdicts
	switch {
	case slices.Contains(tagged, problem.AC):
	case slices.Contains(tagged, problem.RTE):
		later = wrong | tooSlow
	case slices.Contains(tagged, problem.TLE):
		later = wrong
	}
	expect.Verdicts, expect.Tolerated = tagged, without(later.list(), tagged)
}

func without(list, drop []problem.Verdict) []problem.Verdict {
	return slices.DeleteFunc(slices.Clone(list), func(v problem.Verdict) bool { return slices.Contains(drop, v) })
}

func union(a, b []problem.Verdict) []problem.Verdict { return slices.Concat(a, without(b, a)) }
