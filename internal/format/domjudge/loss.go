package domjudge

import (
	"fmt"
	"slices"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

func listLosses(zip *pack.Package, job *pack.Job) {
	p := job.Jury.Problem
	if p.Scored() {
		zip.Lose("the scores", "DOMjudge judges pass-fail, so only a solution with full marks on every test is correct")
	}
	if len(p.Included) > 0 {
		zip.Lose("the included files", "DOMjudge adds no files to a submission, so a team would have to submit the driver too")
	}
	confused := job.Confused()
	var names []string
	for _, test := range job.Tests {
		if confused(test.Test) {
			names = append(names, test.Name)
		}
	}
	if len(names) > 1 {
		names[0] += fmt.Sprintf(" and %d more", len(names)-1)
	}
	if len(names) > 0 {
		zip.Lose("the checker settings of "+names[0], "DOMjudge cannot tell a test from an earlier one with the same input and answer, whose settings apply")
	}
}

// fallsShort has the margin of the adapter's own test.
func fallsShort(ruling judge.Ruling, test judge.Test) bool {
	return ruling.Verdict == problem.AC && ruling.Score != nil && *ruling.Score < test.Worth-1e-6
}

var partialScore = judge.Ruling{Verdict: problem.WA, Message: "less than full marks"}

// asSeen returns a copy of a standing with the verdicts that DOMjudge would give.
func asSeen(job *pack.Job, own *judge.Standing) *judge.Standing {
	if own.Outcomes == nil {
		return own
	}
	seen := *own
	seen.Outcomes, seen.Verdict = slices.Clone(own.Outcomes), problem.AC
	confused, first, short := job.Confused(), map[pack.Content]int{}, map[pack.Content]bool{}
	for i, test := range job.Tests {
		content := pack.ContentOf(test.Test)
		if _, known := first[content]; !known {
			first[content] = i
		} else if confused(test.Test) {
			seen.Outcomes[i] = own.Outcomes[first[content]]
		}
		short[content] = short[content] || fallsShort(seen.Outcomes[i].Ruling, test.Test)
	}
	for i, test := range job.Tests {
		outcome := &seen.Outcomes[i]
		if outcome.Verdict == problem.AC && short[pack.ContentOf(test.Test)] {
			outcome.Ruling = partialScore
		}
		if seen.Verdict == problem.AC && outcome.Failed() {
			seen.Verdict = outcome.Verdict
		}
	}
	return &seen
}

// expectedVerdicts lists what DOMjudge, which reports the first failure, may say.
func expectedVerdicts(job *pack.Job, solution problem.Solution) []problem.Verdict {
	expect := solution.Expect
	own := job.StandingOf(solution)
	if own == nil || own.Outcomes == nil {
		return slices.Concat(expect.Verdicts, expect.Tolerated)
	}
	seen := asSeen(job, own).Verdict
	if seen != own.Verdict || len(expect.Verdicts) == 0 || expect.Score != nil && expect.Permits(seen) {
		return []problem.Verdict{seen}
	}
	verdicts := slices.Clone(expect.Verdicts)
	for _, verdict := range expect.Tolerated {
		if slices.ContainsFunc(own.Outcomes, func(outcome judge.Outcome) bool { return outcome.Verdict == verdict }) {
			verdicts = append(verdicts, verdict)
		}
	}
	return verdicts
}

// probesAsSeen returns the probes with the rulings that DOMjudge must give. One
// on which the zip admits to a loss has no verdict.
func probesAsSeen(job *pack.Job) []pack.Probe {
	type judging struct {
		pack.Content
		output cache.Digest
	}
	probes, confused, short, isTest := slices.Clone(job.Probes), job.Confused(), map[judging]bool{}, map[string]bool{}
	for _, test := range job.Tests {
		isTest[test.Name] = true
	}
	for i, probe := range probes {
		// A self-test has no worth to fall short of.
		if confused(probe.Test) || probe.Want.Score != nil && !isTest[probe.Test.Name] {
			probes[i].Want = judge.Ruling{}
		} else if fallsShort(probe.Want, probe.Test) {
			short[judging{pack.ContentOf(probe.Test), probe.Output.Digest}] = true
		}
	}
	for i, probe := range probes {
		if probe.Want.Verdict == problem.AC && short[judging{pack.ContentOf(probe.Test), probe.Output.Digest}] {
			probes[i].Want = partialScore
		}
	}
	return probes
}
