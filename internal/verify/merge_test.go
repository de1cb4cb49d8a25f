package verify

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/judge/judgetest"
	"github.com/ptoolkit/ptool/internal/problem"
)

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

// randomProblem has faults of every kind that rests on more than one run.
func randomProblem(r *rand.Rand) string {
	script := func(name, text string) string { return "-- " + name + "/run --\n#!/bin/sh\n" + text + "\n" }
	manifest := "-- problem.yaml --\nptool: 1\nlimits: {time: 20s}\nchecker: {path: checker, twin: twin}\nsolutions:\n"
	files := script("checker", `read got; read want <"$2"; [ $got = crash ] && exit 9; [ $got = $want ] && exit 42; exit 43`) +
		script("twin", `read got; read want <"$2"; [ $got = crash ] && exit 9; [ $got = $want -o $got = `+pick(r, "odd", "none")+` ] && exit 42; exit 43`)
	for i := range 4 {
		declares := pick(r, "expect: AC", "expect: WA", "expect: [WA, RTE]", "expect: WA, score: 40")
		if i == 0 {
			declares = "reference: true"
		}
		manifest += fmt.Sprintf("  - {path: s%d, %s}\n", i, declares)
		text := "read n\n"
		for range min(i, r.IntN(4)) {
			text += fmt.Sprintf("[ $n = %d ] && { %s; }\n", r.IntN(6), pick(r, "echo odd; exit", "echo odd; exit", "exit 1", "echo crash; exit"))
		}
		files += script(fmt.Sprint("s", i), text+"echo $n")
	}
	for n := range 6 {
		files += fmt.Sprintf("-- %d.in --\n%[1]d\n", n)
	}
	return manifest + `tests:
  sample: [{file: 0.in}]
  secret:
    - {name: low, points: 40, cases: [{files: '[12].in'}]}
    - {name: high, points: 60, ` + pick(r, "depends_on: [low]", "scoring: sum") + `, cases: [{files: '[345].in'}]}
` + files + "-- 0.ans --\n" + pick(r, "0", "0", "0", "7", "crash") + "\n"
}

// gist leaves out the times, which a run that is not cached does not repeat.
func gist(report *Report) (lines []string) {
	for _, f := range report.Findings {
		lines = append(lines, fmt.Sprint(f.Severity, f.Check, f.Solution, f.Test, f.Message))
	}
	for _, s := range report.Standings {
		line := fmt.Sprint(s.Solution.Name, s.Verdict, *s.Score, s.Groups, s.Unmet)
		for _, o := range s.Outcomes {
			line += " " + string(o.Verdict)
		}
		lines = append(lines, line)
	}
	return lines
}

func verified(t *testing.T, jury *judge.Jury, options Options) *Report {
	t.Helper()
	report, err := Problem(t.Context(), jury, options)
	if err != nil {
		t.Fatal(err)
	}
	report.Close()
	return report
}

func shardsOf(t *testing.T, jury *judge.Jury, count int, options Options) (parts []*Part) {
	t.Helper()
	for index := range count {
		options.Shard.Index, options.Shard.Count = index+1, count
		text, err := json.Marshal(verified(t, jury, options).Part)
		if parts = append(parts, nil); err != nil || json.Unmarshal(text, &parts[index]) != nil {
			t.Fatalf("the part is no JSON: %v", err)
		}
	}
	return parts
}

func TestMergedShardsGiveTheFindingsOfOneRun(t *testing.T) {
	r, engine, checks := rand.New(rand.NewPCG(1, 1)), judgetest.Engine(t), map[string]int{}
	for round := range 24 {
		archive := randomProblem(r)
		jury := judgetest.Jury(t, engine, judgetest.Write(t, archive))
		options := Options{FailFast: round%4 == 3 && strings.Contains(archive, "= none"), Shard: Shard{Offset: round}}
		whole := verified(t, jury, options)
		merged, err := Merge(t.Context(), shardsOf(t, jury, 1+round%5, options))
		if err != nil {
			t.Fatalf("%v\n%s", err, archive)
		}
		if diff := cmp.Diff(gist(whole), gist(merged)); diff != "" {
			t.Fatalf("round %d (-whole +merged):\n%s\n%s", round, diff, archive)
		}
		for _, finding := range whole.Findings {
			checks[finding.Check]++
		}
	}
	if checks["solutions"] < 10 || checks["twin"] < 3 {
		t.Errorf("the problems have too few faults: %v", checks)
	}
}

func TestShardsGetEqualSharesOfEachSolutionAndTest(t *testing.T) {
	const solutions, tests, count = 8, 12, 4
	for index := 1; index <= count; index++ {
		var bySolution [solutions]int
		var byTest [tests]int
		for run := range solutions * tests {
			if (Shard{index, count, 3}).ownsRun(run/tests, run%tests) {
				bySolution[run/tests]++
				byTest[run%tests]++
			}
		}
		if bySolution != [...]int{3, 3, 3, 3, 3, 3, 3, 3} || byTest != [...]int{2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2} {
			t.Errorf("shard %d has %v by solution and %v by test", index, bySolution, byTest)
		}
	}
}

func TestMergeTakesTheLowestLimitAndRefusesLostRuns(t *testing.T) {
	jury := judgetest.Jury(t, judgetest.Engine(t), judgetest.Write(t, randomProblem(rand.New(rand.NewPCG(2, 2)))))
	parts := shardsOf(t, jury, 2, Options{})
	parts[0].Limit = time.Second
	parts[1].Rows[0].Outcomes[1] = judge.Outcome{Ruling: judge.Ruling{Verdict: problem.AC}, CPU: 2 * time.Second}
	if report, err := Merge(t.Context(), parts); err != nil || report.Standings[0].Outcomes[1].Verdict != problem.TLE {
		t.Errorf("a run past the lower limit is no TLE; error = %v", err)
	}
	parts[1].Rows[1].Skipped = "no compiler"
	if _, err := Merge(t.Context(), parts); err == nil {
		t.Error("one shard's missing compiler hides what the other found")
	}
	parts[1].Rows[1].Skipped = ""
	delete(parts[1].Rows[0].Outcomes, 1)
	if _, err := Merge(t.Context(), parts); err == nil {
		t.Error("a lost run goes unnoticed")
	}
}
