package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/suite"
)

func (v *verifier) judgeSolutions(ctx context.Context) error {
	if len(v.Problem.Solutions) == 0 || len(v.Set.Tests) == 0 {
		return nil
	}
	tests := v.Set.JudgeTests()
	limit, err := v.jury.TimeLimit(ctx, tests, v.options.Progress("deriving the time limit"))
	if err != nil {
		return err
	}
	v.Batch = judge.Batch{Solutions: v.Problem.Solutions, Tests: tests, Timing: v.jury.Timing(limit), FailFast: v.options.FailFast}
	if v.options.Shard.Count > 1 {
		v.Batch.Partial, v.Batch.Only = true, v.options.Shard.ownsRun
	}
	v.given = make([]string, len(tests))
	for i, test := range v.Set.Tests {
		if test.Case.Answer != "" {
			v.given[i] = v.jury.Label(problem.Program{Path: test.Case.Answer})
		}
	}
	watched := v.Batch
	if v.options.Watch != nil {
		watched.Observe = v.options.Watch(v.Batch)
	}
	if v.Standings, err = v.jury.JudgeAll(ctx, watched); err != nil {
		return err
	}
	var skipped causes
	for _, standing := range v.Standings {
		if standing.Skipped != nil && standing.Solution.Reference {
			return standing.Skipped
		} else if standing.Skipped != nil {
			skipped.add(standing.Solution.Name, whySkipped(standing.Skipped))
		}
	}
	for _, gist := range skipped.order {
		v.warnf("%s not judged: %s", list(skipped.names[gist]), skipped.detail[gist])
	}
	return nil
}

func (v *verifier) reportSolutions(context.Context) error {
	if len(v.Standings) == 0 {
		return nil
	}
	spoiled := map[int]bool{}
	v.reportJuryFailures(spoiled)
	v.reportWrongAnswers(spoiled)
	for _, standing := range v.Standings {
		v.reportStanding(standing, spoiled)
	}
	return nil
}

// whySkipped says the same of all solutions in unknown languages.
func whySkipped(err error) string {
	var missing *program.MissingToolError
	if errors.As(err, &missing) && missing.Language == "" {
		return "ptool does not know the language\n  hint: " + missing.Install
	}
	return err.Error()
}

func (v *verifier) reportJuryFailures(spoiled map[int]bool) {
	var failures causes
	first := map[string]judge.Run{}
	for _, standing := range v.Standings {
		for i, outcome := range standing.Outcomes {
			if outcome.Verdict != problem.FAIL {
				continue
			}
			spoiled[i] = true
			if gist := suite.Gist(outcome.Message); first[gist].Standing == nil {
				first[gist] = judge.Run{Standing: standing, Test: i}
			}
			failures.add("", outcome.Message)
		}
	}
	for _, gist := range failures.order {
		run := first[gist]
		v.addForRun(run, fmt.Sprintf("the jury fails in %d of the runs, first when %s meets %s",
			len(failures.names[gist]), run.Standing.Solution.Name, v.Batch.Tests[run.Test].Name))
	}
}

// reportWrongAnswers blames a given answer, not the solutions, where every
// accepted one is rejected. It blames the checker where it rejects the very
// answer that the reference made.
func (v *verifier) reportWrongAnswers(spoiled map[int]bool) {
	reference := v.Standings[max(slices.IndexFunc(v.Standings, func(s *judge.Standing) bool { return s.Solution.Reference }), 0)]
	if !reference.Solution.Reference || reference.Outcomes == nil || v.jury.IsDialogue() || v.Batch.Partial {
		return
	}
	var suspects []int
	for i := range v.Batch.Tests {
		disputed := !slices.ContainsFunc(v.Standings, func(s *judge.Standing) bool {
			return s.Solution.Expect.Only(problem.AC) && s.Outcomes != nil && s.Outcomes[i].Verdict == problem.AC
		})
		if disputed && reference.Outcomes[i].Verdict == problem.WA && !spoiled[i] {
			spoiled[i], suspects = true, append(suspects, i)
		}
	}
	if len(suspects) == 0 {
		return
	}
	var names []string
	for _, i := range suspects {
		names = append(names, v.Batch.Tests[i].Name)
	}
	suspicion := "so the checker or the reference is wrong, or the reference is not deterministic"
	if given := v.given[suspects[0]]; given != "" {
		suspicion = "so it disagrees with the given answer " + given
	}
	v.addForRun(judge.Run{Standing: reference, Test: suspects[0]},
		fmt.Sprintf("the reference solution %s gets WA on %s and no accepted solution passes, %s", reference.Solution.Name, list(names), suspicion))
}

func (v *verifier) addForRun(run judge.Run, headline string) {
	if message := run.Outcome().Message; message != "" {
		headline += "\n  " + message
	}
	v.add(Finding{Severity: Error, Message: headline, Solution: run.Standing.Solution.Name, Test: v.Batch.Tests[run.Test].Name})
}

// reportStanding passes over what a spoiled test explains.
func (v *verifier) reportStanding(standing *judge.Standing, spoiled map[int]bool) {
	name := standing.Solution.Name
	if len(spoiled) > 0 && standing.Outcomes != nil {
		cleared, batch := *standing, v.Batch
		cleared.Outcomes, batch.Partial = slices.Clone(standing.Outcomes), true
		for i := range spoiled {
			cleared.Outcomes[i] = judge.Outcome{}
		}
		v.jury.Tally(batch, &cleared)
		standing = &cleared
	}
	switch unmet := standing.Unmet; {
	case unmet == nil:
		v.checkFullScore(standing, spoiled)
	case unmet.Test >= 0:
		v.addForRun(judge.Run{Standing: standing, Test: unmet.Test}, name+" "+unmet.Reason)
	case standing.CompileLog != "":
		v.add(Finding{Severity: Error, Solution: name, Message: name + " " + unmet.Reason + "\n" + standing.CompileLog})
	default:
		v.add(Finding{Severity: Error, Solution: name, Message: name + " " + unmet.Reason})
	}
	if slices.ContainsFunc(standing.Outcomes, func(o judge.Outcome) bool { return o.Verdict == problem.TLE }) &&
		!slices.ContainsFunc(standing.Outcomes, func(o judge.Outcome) bool { return o.Verdict == problem.TLE && o.Settled }) {
		v.warnf("%s was timed while other processes loaded the machine, so its TLE is in doubt", name)
	}
}

func (v *verifier) checkFullScore(standing *judge.Standing, spoiled map[int]bool) {
	if !standing.Solution.Reference || standing.Score == nil || standing.Solution.Expect.Score != nil || len(spoiled) > 0 || v.Batch.Partial || v.Problem.Format != problem.Native {
		return
	}
	if full := v.Problem.Points(); *standing.Score < full-1e-6 || *standing.Score > full+1e-6 {
		v.warnf("the reference solution scores %s, where the groups have %s points\n  hint: if that is meant, declare its `score`",
			judge.FormatScore(*standing.Score), judge.FormatScore(full))
	}
}
