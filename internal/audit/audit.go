// Package audit measures how strong a problem's tests are, by planting mistakes
// in its accepted solutions.
//
// A gap is reported only with its proof: a valid input that the solution passes
// and its mutant fails, though the mutant passes every test. An audit keeps to
// its time budget and says what it did not reach. Only [Fix] changes the problem.
package audit

import (
	"context"
	"fmt"
	"time"

	"github.com/ptoolkit/ptool/internal/audit/mutate"
	"github.com/ptoolkit/ptool/internal/audit/probe"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/stress"
	"github.com/ptoolkit/ptool/internal/suite"
)

// Options steer an audit.
type Options struct {
	Budget time.Duration
	// Seed determines the inputs that are tried on survivors.
	Seed int64
	// Progress returns the function that shows how far a stage has come.
	Progress func(stage string) func(done, total int)
}

// A Report is the result of an audit.
type Report struct {
	Gaps []*Gap `json:"gaps"`
	// Findings are the faults other than gaps.
	Findings []probe.Finding `json:"findings"`
	// Survivors pass every test, but no input was found that they fail.
	Survivors []*Mutant `json:"survivors"`
	// Killed counts the mutants that some test rejects.
	Killed int           `json:"killed"`
	Bounds []probe.Bound `json:"bounds"`
	// Spare names secret tests that could all go, and every mutant that was run
	// and every listed wrong solution would still be rejected.
	Spare      []string `json:"spare_tests"`
	Notes      []string `json:"notes"`
	NotReached []string `json:"not_reached"`

	// benches holds one for each group, unless no gap can be proven.
	benches map[string]*stress.Bench
}

// Faults counts the gaps and the other findings.
func (r *Report) Faults() int { return len(r.Gaps) + len(r.Findings) }

// A Mutant is an accepted solution with one mistake.
type Mutant struct {
	Solution string      `json:"solution"`
	File     string      `json:"file"`
	Kind     mutate.Kind `json:"kind"`
	mutate.Diff
	// Tried counts the inputs on which it was compared with the solution.
	Tried int `json:"inputs_tried"`

	original   *original
	contestant judge.Contestant
	// passes names the groups whose tests accept it, the last group first.
	passes []string
	// killed says that a test of another group rejects it.
	killed bool
	// searched is the number of attempts of the last search that was finished.
	searched int
	// rank is its place in the order of all mutants.
	rank int
}

// A Gap is a wrong solution that the tests accept.
type Gap struct {
	*Mutant
	// Input is valid in Group, and the mutant gets Verdict on it.
	Input   string          `json:"input"`
	Group   string          `json:"group,omitempty"`
	Verdict problem.Verdict `json:"verdict"`
	Message string          `json:"message,omitempty"`
	// GroupOnly says that the mutant earns the points of Group, though other groups reject it.
	GroupOnly bool `json:"group_only,omitempty"`
}

type auditor struct {
	Options
	jury   *judge.Jury
	tests  []judge.Test
	limit  time.Duration
	report *Report
	// pending holds the mutants that have yet to face the tests.
	pending []candidate
	killers killers
	// scorers holds the killed mutants that still earn some group's points.
	scorers []*Mutant
}

// Run audits a problem's tests, and probes its jury programs.
func Run(ctx context.Context, jury *judge.Jury, set *suite.Set, options Options) (*Report, error) {
	a := &auditor{Options: options, jury: jury, tests: set.JudgeTests(), report: &Report{
		Gaps: []*Gap{}, Findings: []probe.Finding{}, Survivors: []*Mutant{}, Bounds: []probe.Bound{},
		Spare: []string{}, Notes: []string{}, NotReached: []string{},
	}}
	a.killers.kills = make([]int, len(a.tests))
	var err error
	if a.limit, err = jury.TimeLimit(ctx, a.tests, a.Progress("deriving the time limit")); err != nil {
		return nil, err
	}
	budget, cancel := context.WithTimeout(ctx, options.Budget)
	defer cancel()
	if err := a.run(budget, set); err != nil && !timeIsUp(budget) {
		return nil, err
	}
	return a.report, ctx.Err()
}

func (a *auditor) run(ctx context.Context, set *suite.Set) error {
	if err := a.probe(ctx, set); err != nil {
		return err
	}
	if err := a.chooseMutants(ctx); err != nil || len(a.pending) == 0 {
		return err
	}
	defer a.conclude(len(a.pending))
	if err := a.openBenches(ctx, set); err != nil {
		return err
	}
	// Each stage may take a share of the time that is left. A slow problem thus
	// gets some of each, and a quick one is done early.
	for _, stage := range []struct {
		share float64
		work  func(context.Context) error
	}{
		{0.5, a.killMutants},
		{0.15, a.killWrongSolutions},
		{0.6, a.searchWith(firstAttempts)},
		{0.5, a.killMutants},
		{0.6, a.searchWith(firstAttempts)},
		{0.5, a.searchWith(allAttempts)},
		{0.8, a.killMutants},
		{1, a.searchWith(allAttempts)},
	} {
		if err := within(ctx, share(ctx, stage.share), stage.work); err != nil {
			return err
		}
	}
	return nil
}

func (a *auditor) probe(ctx context.Context, set *suite.Set) error {
	ctx, cancel := context.WithTimeout(ctx, share(ctx, 0.3))
	defer cancel()
	result, err := probe.Run(ctx, a.jury, set)
	r := a.report
	r.Findings, r.Bounds = append(r.Findings, result.Findings...), append(r.Bounds, result.Bounds...)
	r.Notes, r.NotReached = append(r.Notes, result.Notes...), append(r.NotReached, result.NotReached...)
	if err != nil && timeIsUp(ctx) {
		a.missed("the probes of the jury's programs: the time ran out")
		return nil
	}
	return err
}

func (a *auditor) openBenches(ctx context.Context, set *suite.Set) error {
	switch p := a.jury.Problem; {
	case len(p.Validators) == 0:
		a.missed("proof of any gap: the problem has no input validator, so no new input is known to be valid")
	case p.Reference() == nil:
		a.missed("proof of any gap: the problem has no reference solution to answer new inputs")
	default:
		benches := map[string]*stress.Bench{}
		for _, group := range p.Groups {
			bench, err := stress.NewBench(ctx, a.jury, set, group.Name)
			if err != nil {
				return err
			}
			bench.KeepInputs, benches[group.Name] = true, bench
		}
		a.report.benches = benches
	}
	return nil
}

// conclude says what is left undone of the total number of mutants.
func (a *auditor) conclude(total int) {
	if len(a.pending) > 0 {
		a.missed("%d of %d mutants: the time ran out", len(a.pending), total)
	}
	unsearched := 0
	for _, survivor := range a.suspects() {
		if survivor.searched == 0 {
			unsearched++
		}
	}
	if unsearched > 0 && a.report.benches != nil {
		a.missed("the search for an input against %d of the mutants that pass tests: the time ran out", unsearched)
	}
	a.listSpareTests()
}

func (a *auditor) missed(format string, args ...any) {
	a.report.NotReached = append(a.report.NotReached, fmt.Sprintf(format, args...))
}

// share returns a part of the time that is left.
func share(ctx context.Context, part float64) time.Duration {
	deadline, _ := ctx.Deadline()
	return time.Duration(float64(time.Until(deadline)) * part)
}

func timeIsUp(ctx context.Context) bool { return ctx.Err() != nil }

// within gives work a time, to run out of which is no error.
func within(ctx context.Context, allowed time.Duration, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	if err := work(ctx); !timeIsUp(ctx) {
		return err
	}
	return nil
}
