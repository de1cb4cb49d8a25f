package verify

import (
	"context"
	"errors"
	"fmt"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
)

// A twinTally counts the outputs on which a checker and its twin disagree.
type twinTally struct {
	Outputs, Differences int
	// First describes the one with the lowest Rank.
	First string
	Rank  int
}

func (t *twinTally) add(other twinTally) {
	if other.Differences > 0 && (t.Differences == 0 || other.Rank < t.Rank) {
		t.First, t.Rank = other.First, other.Rank
	}
	t.Outputs, t.Differences = t.Outputs+other.Outputs, t.Differences+other.Differences
}

func (v *verifier) reportTwin(context.Context) error {
	if t := v.twin; t.Differences > 0 {
		v.errorf("the checker and its twin disagree on %d of %d outputs, first %s", t.Differences, t.Outputs, t.First)
	}
	return nil
}

// checkTwin holds the twin to the checker's verdicts on every output at hand.
func (v *verifier) checkTwin(ctx context.Context) error {
	checker := v.Problem.Checker
	if checker.Twin == nil {
		return nil
	}
	if _, err := v.jury.Ready(ctx, *checker.Twin, program.Checker); errors.As(err, new(*program.MissingToolError)) {
		v.warnf("the checker's twin was not compared: %v", err)
		return nil
	} else if err != nil {
		return err
	}
	outputs, err := v.outputsAtHand(ctx)
	if err != nil {
		return err
	}
	tallies := make([]twinTally, len(outputs))
	progress := v.options.Progress("comparing the twin")
	err = v.jury.Engine.Each(ctx, len(outputs), func(ctx context.Context, i int) error {
		defer progress(i, len(outputs))
		own, err := outputs[i].judgeWith(ctx, checker.Program)
		if err != nil {
			return err
		}
		twin, err := outputs[i].judgeWith(ctx, checker.Twin)
		if tallies[i].Outputs = 1; describe(own) != describe(twin) {
			tallies[i] = twinTally{1, 1, fmt.Sprintf("on %s\n  checker: %s %s\n  twin: %s %s", outputs[i].name, describe(own), own.Message, describe(twin), twin.Message), outputs[i].rank}
		}
		return err
	})
	for i := 0; i < len(tallies) && err == nil; i++ {
		v.twin.add(tallies[i])
	}
	return err
}

func describe(ruling judge.Ruling) string {
	if ruling.Score != nil {
		return fmt.Sprintf("%s (%s points)", ruling.Verdict, judge.FormatScore(*ruling.Score))
	}
	return string(ruling.Verdict)
}

type output struct {
	// rank is its place among all outputs, whichever shard has them.
	rank      int
	name      string
	judgeWith func(context.Context, *problem.Program) (judge.Ruling, error)
}

func (v *verifier) outputsAtHand(ctx context.Context) (outputs []output, err error) {
	rank, files := 0, 0
	addFile := func(name string, test judge.Test, file judge.File) {
		if rank, files = rank+1, files+1; v.options.Shard.owns(files) {
			outputs = append(outputs, output{rank, name, func(ctx context.Context, checker *problem.Program) (judge.Ruling, error) {
				return v.jury.CheckWith(ctx, checker, test, file)
			}})
		}
	}
	for _, selfTest := range v.Problem.SelfTests {
		if selfTest.Output != "" {
			test, file, err := v.selfTestFiles(ctx, selfTest)
			if err != nil {
				return nil, err
			}
			addFile("self-test "+selfTest.Name, test, file)
		}
	}
	for i, test := range v.Batch.Tests {
		addFile("the answer of "+test.Name, test, test.Answer)
		for _, standing := range v.Standings {
			if rank++; !v.jury.IsDialogue() && standing.Outcomes != nil && standing.Outcomes[i].Checked() {
				outputs = append(outputs, output{rank, "the output of " + standing.Solution.Name + " for " + test.Name,
					func(ctx context.Context, checker *problem.Program) (judge.Ruling, error) {
						return v.jury.Recheck(ctx, checker, judge.Run{Standing: standing, Test: i}, v.Batch)
					}})
			}
		}
	}
	return outputs, nil
}
