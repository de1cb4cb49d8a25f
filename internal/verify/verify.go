// Package verify checks everything that must hold of a problem before a contest.
//
// It goes on after a fault for as long as the rest still means something, and
// reports each cause once, however many tests or solutions it touches. It
// returns findings, and draws nothing.
package verify

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

// Options steer a verification.
type Options struct {
	Tests    suite.Options
	FailFast bool
	Shard    Shard
	// Progress, if not nil, makes the progress function of one stage.
	Progress func(stage string) func(done, total int)
	// Watch, if not nil, makes the observer of the solutions' grid.
	Watch func(judge.Batch) func(solution, test int, verdict problem.Verdict)
}

type verifier struct {
	*Report
	jury    *judge.Jury
	options Options
	// check is the name of the check under way.
	check string
	// generated is when the tests were ready.
	generated time.Time
	// given names each test's given answer, or is empty there.
	given []string
	twin  twinTally
	// concluding is set while a step draws conclusions, and merging when it does
	// so for shards.
	concluding, merging bool
}

// A step runs programs, and then concludes from the runs of solutions. Only the
// latter is done again when shards are merged.
type step struct {
	name                       string
	needsTests, needsSoundness bool
	run, conclude              func(context.Context) error
}

func (v *verifier) steps() []step {
	return []step{
		{name: "package", run: v.checkPackage},
		{name: "tests", run: v.makeTests},
		{name: "duplicates", needsTests: true, run: v.checkDuplicates},
		{name: "self-tests", run: v.checkSelfTests},
		{name: "solutions", needsTests: true, run: v.judgeSolutions, conclude: v.reportSolutions},
		{name: "samples", needsTests: true, needsSoundness: true, run: v.checkSamples},
		{name: "time-limit", needsTests: true, conclude: v.checkTimeLimit},
		{name: "twin", needsTests: true, run: v.checkTwin, conclude: v.reportTwin},
		{name: "generators", needsTests: true, run: v.checkGenerators},
		{name: "statement", run: v.checkStatements},
	}
}

// Problem verifies a problem. An error means that ptool could not finish.
func Problem(ctx context.Context, jury *judge.Jury, options Options) (*Report, error) {
	if options.Progress == nil {
		options.Progress = func(string) func(int, int) { return func(int, int) {} }
	}
	v := &verifier{Report: &Report{Problem: jury.Problem, Findings: []Finding{}}, jury: jury, options: options}
	for _, step := range v.steps() {
		if !v.begin(step) {
			continue
		}
		err := v.absorbFault(ctx, step.run)
		if err == nil {
			err = v.conclude(ctx, step)
		}
		if err != nil {
			v.Close()
			return nil, err
		}
	}
	if options.Shard.Count > 0 {
		v.Part = v.part()
	}
	return v.Report, nil
}

// Checks names the parts of a verification, in order.
func Checks() (names []string) {
	for _, step := range new(verifier).steps() {
		names = append(names, step.name)
	}
	return names
}

// begin reports whether the step still means something.
func (v *verifier) begin(s step) bool {
	v.check = s.name
	pointless := s.needsTests && v.Set == nil || s.needsSoundness && v.isUnsound()
	if pointless {
		v.Skipped = append(v.Skipped, s.name)
	}
	return !pointless
}

// isUnsound leaves what a shard concludes to the merge, which sees all runs.
func (v *verifier) isUnsound() bool {
	return slices.ContainsFunc(v.Findings, func(f Finding) bool {
		return f.Severity == Error && (!f.concluded || v.options.Shard.Count == 0)
	})
}

func (v *verifier) conclude(ctx context.Context, s step) error {
	v.concluding = true
	defer func() { v.concluding = false }()
	return v.absorbFault(ctx, s.conclude)
}

func (v *verifier) absorbFault(ctx context.Context, work func(context.Context) error) error {
	if work == nil {
		return nil
	}
	err := work(ctx)
	if problem.IsFault(err) && ctx.Err() == nil {
		v.errorf("%v", err)
		return nil
	}
	return err
}

// add leaves out a finding that an earlier check has made, as when several need
// a program that does not compile.
func (v *verifier) add(finding Finding) {
	finding.Check, finding.concluded = v.check, v.concluding
	if !slices.ContainsFunc(v.Findings, func(other Finding) bool { return other.Message == finding.Message }) {
		v.Findings = append(v.Findings, finding)
	}
}

func (v *verifier) errorf(format string, args ...any) {
	v.add(Finding{Severity: Error, Message: fmt.Sprintf(format, args...)})
}

func (v *verifier) warnf(format string, args ...any) {
	v.add(Finding{Severity: Warning, Message: fmt.Sprintf(format, args...)})
}

func (v *verifier) checkPackage(context.Context) error {
	p := v.Problem
	for _, message := range p.Errors {
		v.errorf("%s", message)
	}
	for _, message := range p.Warnings {
		v.warnf("%s", message)
	}
	if len(p.Validators) == 0 && p.Format == problem.Native {
		v.warnf("the problem has no input validator, so its tests are unchecked")
	}
	if p.Reference() == nil {
		v.errorf("the problem has no accepted solution")
	}
	return nil
}
