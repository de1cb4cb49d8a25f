package pack

import (
	"context"
	"os"
	"path/filepath"
	"strconv"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

// A Probe is an output that a package must judge as ptool does.
type Probe struct {
	// Name completes the sentence "the checker rejects …".
	Name   string
	Test   judge.Test
	Output judge.File
	// Want is ptool's ruling, which is AC or WA.
	Want judge.Ruling
	// index is that of its test in the job, or -1 for a self-test.
	index int
}

// Confirm returns a fault unless the named judge's ruling is ptool's.
func (p Probe) Confirm(judgeName string, got judge.Ruling) error {
	// A judge without scores may count a partial one either way; that is a loss.
	partial := p.Want.Score != nil && *p.Want.Score < p.Test.Worth && got.Score == nil && got.Verdict == problem.WA
	if got.Verdict == p.Want.Verdict || partial {
		return nil
	}
	return hint.With(problem.Faultf("%s would judge %s differently, so no zip was written\n  ptool:  %s\n  %s:  %s",
		judgeName, p.Name, describe(p.Want), judgeName, describe(got)),
		"a twin must give its checker's verdicts, and no checker may depend on the current folder or on files outside the zip")
}

func describe(ruling judge.Ruling) string {
	if ruling.Message == "" {
		return string(ruling.Verdict)
	}
	return string(ruling.Verdict) + ": " + ruling.Message
}

// probes judges each answer, checker self-test and distinct output of a solution,
// and an empty output, which is what a checker is given after a crash.
func (j *Job) probes(ctx context.Context) ([]Probe, error) {
	var probes []Probe
	if j.Jury.IsDialogue() {
		return nil, nil
	}
	for i, test := range j.Tests {
		probes = append(probes, Probe{Name: "the answer of " + test.Name, Test: test.Test, Output: test.Answer, index: i})
	}
	if len(j.Tests) > 0 {
		path := filepath.Join(j.Scratch, "empty")
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			return nil, err
		}
		empty, err := j.Engine.File(path)
		if err != nil {
			return nil, err
		}
		probes = append(probes, Probe{Name: "an empty output on " + j.Tests[0].Name, Test: j.Tests[0].Test, Output: empty})
	}
	outputs, err := j.solutionProbes(ctx)
	if err != nil {
		return nil, err
	}
	probes = append(probes, outputs...)
	selfTests := map[int]problem.SelfTest{}
	for _, selfTest := range j.Jury.Problem.SelfTests {
		if selfTest.Output != "" {
			selfTests[len(probes)] = selfTest
			probes = append(probes, Probe{Name: "the self-test " + selfTest.Name, index: -1})
		}
	}
	return probes, j.Each(ctx, "gathering outputs", len(probes), func(ctx context.Context, i int) error {
		if selfTest, ok := selfTests[i]; ok {
			return j.ruleOnSelfTest(ctx, &probes[i], selfTest)
		}
		return j.rule(ctx, &probes[i])
	})
}

func (j *Job) solutionProbes(ctx context.Context) (probes []Probe, err error) {
	for i, test := range j.Tests {
		seen := map[cache.Digest]bool{test.Answer.Digest: true}
		for _, standing := range j.Standings {
			if standing.Outcomes == nil || !standing.Outcomes[i].Checked() || seen[standing.Outcomes[i].Output.Digest] {
				continue
			}
			output, err := j.Jury.OutputOf(ctx, judge.Run{Standing: standing, Test: i}, j.Batch, filepath.Join(j.Scratch, "output"+strconv.Itoa(len(probes))))
			if err != nil {
				return nil, err
			}
			seen[output.Digest] = true
			probes = append(probes, Probe{Name: "the output of " + standing.Solution.Name + " for " + test.Name, Test: test.Test, Output: output, index: i})
		}
	}
	return probes, nil
}

func (j *Job) rule(ctx context.Context, probe *Probe) (err error) {
	if probe.Want, err = j.Jury.Check(ctx, probe.Test, probe.Output); err != nil {
		return err
	}
	if probe.Want.Verdict == problem.FAIL {
		return problem.Faultf("the checker fails on %s, so no zip was written\n  checker:  %s", probe.Name, probe.Want.Message)
	}
	return nil
}

func (j *Job) ruleOnSelfTest(ctx context.Context, probe *Probe, selfTest problem.SelfTest) (err error) {
	if probe.Test, err = j.Jury.SelfTest(ctx, selfTest); err != nil {
		return err
	}
	if probe.Output, err = j.Engine.File(selfTest.Output); err != nil {
		return err
	}
	if err := j.rule(ctx, probe); err != nil {
		return err
	}
	if selfTest.Valid != (probe.Want.Verdict == problem.AC) {
		return hint.With(problem.Faultf("the checker does not pass %s, so no zip was written\n  checker:  %s", probe.Name, describe(probe.Want)),
			"fix the checker, or the self-test")
	}
	return nil
}
