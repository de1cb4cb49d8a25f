package audit

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
)

// killers remembers which tests have been the first to reject something.
type killers struct {
	mutex sync.Mutex
	kills []int
	// coverWrong is set once the listed wrong solutions are counted too.
	coverWrong bool
}

// order puts first the tests that have killed most, and then the cheap ones.
func (k *killers) order(cost func(test int) time.Duration) []int {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	order := make([]int, len(k.kills))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(x, y int) int {
		return cmp.Or(cmp.Compare(k.kills[y], k.kills[x]), cmp.Compare(cost(x), cost(y)))
	})
	return order
}

func (k *killers) credit(test int) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.kills[test]++
}

// killMutants runs the pending mutants on the tests.
func (a *auditor) killMutants(ctx context.Context) error {
	var mutex sync.Mutex
	done, count := map[int]bool{}, len(a.pending)
	progress := a.Progress("running mutants")
	err := a.jury.Engine.Each(ctx, count, func(ctx context.Context, i int) error {
		mutant, err := a.build(ctx, a.pending[i])
		if err == nil {
			err = a.kill(ctx, mutant)
		}
		if err != nil && !errors.As(err, new(*program.CompileError)) || timeIsUp(ctx) {
			return cmp.Or(ctx.Err(), err)
		}
		mutex.Lock()
		defer mutex.Unlock()
		switch {
		case mutant == nil:
		case !mutant.killed:
			a.report.Survivors = append(a.report.Survivors, mutant)
		case len(mutant.passes) > 0:
			a.scorers = append(a.scorers, mutant)
			fallthrough
		default:
			a.report.Killed++
		}
		done[a.pending[i].rank] = true
		progress(len(done), count)
		return nil
	})
	a.pending = slices.DeleteFunc(a.pending, func(c candidate) bool { return done[c.rank] })
	for _, mutants := range [][]*Mutant{a.report.Survivors, a.scorers} {
		slices.SortFunc(mutants, func(x, y *Mutant) int { return cmp.Compare(x.rank, y.rank) })
	}
	return err
}

// kill finds which groups accept the mutant.
func (a *auditor) kill(ctx context.Context, mutant *Mutant) error {
	outcomes := mutant.original.standing.Outcomes
	// Rounding keeps noise from deciding the order.
	order := a.killers.order(func(test int) time.Duration { return outcomes[test].CPU.Truncate(50 * time.Millisecond) })
	rejected, err := a.reject(ctx, mutant.contestant, order)
	p := a.jury.Problem
	if mutant.killed = len(rejected) > 0; mutant.killed && !p.Scored() {
		return err
	}
	for _, group := range p.Groups {
		rejected[group.Name] = rejected[group.Name] || slices.ContainsFunc(group.DependsOn, func(name string) bool { return rejected[name] })
		if !rejected[group.Name] && (group.Points > 0 || !mutant.killed) {
			mutant.passes = slices.Insert(mutant.passes, 0, group.Name)
		}
	}
	return err
}

// reject runs the tests in order until one rejects the contestant: in a scored
// problem, one of each group. It returns the parts that did.
func (a *auditor) reject(ctx context.Context, contestant judge.Contestant, order []int) (map[string]bool, error) {
	rejected := map[string]bool{}
	for _, i := range order {
		test := a.tests[i]
		if rejected[test.Part()] || len(rejected) > 0 && !a.jury.Problem.Scored() {
			continue
		}
		outcome, err := a.jury.Judge(ctx, contestant, test, judge.Timing{Limit: a.limit, Cutoff: a.limit})
		if err != nil {
			return rejected, err
		}
		if outcome.Failed() {
			rejected[test.Part()] = true
			a.killers.credit(i)
		}
	}
	return rejected, nil
}

// killWrongSolutions finds a test that rejects each listed wrong solution: in a
// scored problem, one in each group.
func (a *auditor) killWrongSolutions(ctx context.Context) error {
	wrong := slices.DeleteFunc(slices.Clone(a.jury.Problem.Solutions), func(s problem.Solution) bool { return s.Expect.Only(problem.AC) })
	err := a.jury.Engine.Each(ctx, len(wrong), func(ctx context.Context, i int) error {
		contestant, err := a.jury.Contestant(ctx, wrong[i].Program)
		if errors.As(err, new(*program.CompileError)) {
			return nil
		} else if err != nil {
			return err
		}
		_, err = a.reject(ctx, contestant, a.killers.order(func(int) time.Duration { return 0 }))
		return err
	})
	a.killers.coverWrong = err == nil
	if errors.As(err, new(*program.MissingToolError)) {
		return nil
	}
	return err
}

// listSpareTests names the tests that were never the first to reject anything.
func (a *auditor) listSpareTests() {
	if !a.killers.coverWrong || a.report.Killed == 0 {
		a.missed("which tests reject nothing that others do not: that needs a killed mutant and a run of every wrong solution")
		return
	}
	for i, test := range a.tests {
		if a.killers.kills[i] == 0 && test.Part() != problem.SampleGroup {
			a.report.Spare = append(a.report.Spare, test.Name)
		}
	}
}
