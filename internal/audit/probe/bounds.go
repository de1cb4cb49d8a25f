package probe

import (
	"context"
	"fmt"
	"slices"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/trace"
)

// A reach is the bounds of some reads, by variable, in order of first read.
type reach struct {
	bounds []Bound
	index  map[string]int
}

// add takes in further reads of a variable. An end that differs is no longer owed.
func (r *reach) add(b Bound) {
	i, known := r.index[b.Name]
	if !known {
		if r.index == nil {
			r.index = map[string]int{}
		}
		r.index[b.Name] = len(r.bounds)
		r.bounds = append(r.bounds, b)
		return
	}
	all := &r.bounds[i]
	if all.Min != b.Min {
		all.Min = ""
	}
	if all.Max != b.Max {
		all.Max = ""
	}
	all.MinReached, all.MaxReached = all.MinReached || b.MinReached, all.MaxReached || b.MaxReached
}

// Bounds says which ends of the variables' ranges the tests reach.
func Bounds(ctx context.Context, jury *judge.Jury, set *suite.Set) ([]Bound, error) {
	p := &prober{jury: jury, set: set, tracers: map[string]*trace.Tracer{}}
	_, err := p.measureBounds(ctx)
	return p.result.Bounds, err
}

func (p *prober) probeBounds(ctx context.Context) error {
	witnesses, err := p.measureBounds(ctx)
	if err != nil {
		return err
	}
	if len(p.result.Bounds) == 0 {
		p.skip("bounds: no validator tells them; only those built on kit or testlib.h do, for the values that they name")
	}
	return p.reportMisses(ctx, witnesses)
}

// measureBounds also returns one test of each group.
func (p *prober) measureBounds(ctx context.Context) (map[string]suite.Test, error) {
	// Opened here, since the tests are then read side by side.
	for _, test := range p.set.Tests {
		if _, err := p.tracerFor(ctx, test); err != nil {
			return nil, err
		}
	}
	perTest := make([][]Bound, len(p.set.Tests))
	err := p.jury.Engine.Each(ctx, len(perTest), func(ctx context.Context, i int) (err error) {
		perTest[i], err = p.boundsIn(ctx, p.set.Tests[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	groups, witnesses := map[string]*reach{}, map[string]suite.Test{}
	var order []string
	for i, test := range p.set.Tests {
		if groups[test.Group] == nil {
			groups[test.Group], order = &reach{}, append(order, test.Group)
		}
		witnesses[test.Group] = test
		for _, b := range perTest[i] {
			b.Group = test.Group
			groups[test.Group].add(b)
		}
	}
	for _, name := range order {
		// Samples that stand beside named groups owe nothing.
		if name == "" && len(order) > 1 && witnesses[name].Sample {
			continue
		}
		for _, b := range groups[name].bounds {
			for _, other := range order {
				if p.alsoPasses(name, other) {
					b = groups[other].credit(b)
				}
			}
			p.result.Bounds = append(p.result.Bounds, b)
		}
	}
	return witnesses, nil
}

// boundsIn returns what the validators tell of one test.
func (p *prober) boundsIn(ctx context.Context, test suite.Test) ([]Bound, error) {
	reads, err := p.traceOf(ctx, test)
	if err != nil {
		return nil, err
	}
	logged, err := p.loggedBounds(ctx, test)
	return append(boundsOf(reads), logged...), err
}

// credit marks the ends of b that these reads reach under the same limit.
func (r *reach) credit(b Bound) Bound {
	if i, ok := r.index[b.Name]; ok {
		own := r.bounds[i]
		b.MinReached = b.MinReached || b.Min != "" && own.Min == b.Min && own.MinReached
		b.MaxReached = b.MaxReached || b.Max != "" && own.Max == b.Max && own.MaxReached
	}
	return b
}

// alsoPasses reports whether a solution gets nothing for a group unless it passes another.
func (p *prober) alsoPasses(group, other string) bool {
	if !p.jury.Problem.Scored() {
		return true
	}
	if other == "" {
		other = problem.SampleGroup
	}
	return slices.ContainsFunc(p.jury.Problem.Groups, func(g problem.Group) bool { return g.Name == group && slices.Contains(g.DependsOn, other) })
}

// reportMisses lists every miss before it draws inputs, which may run out of time.
func (p *prober) reportMisses(ctx context.Context, witnesses map[string]suite.Test) error {
	type miss struct {
		finding int
		bound   Bound
		high    bool
	}
	var misses []miss
	for _, b := range p.result.Bounds {
		for _, end := range b.Ends() {
			if end.Value == "" || end.Reached {
				continue
			}
			cause, where := fmt.Sprint("bounds ", b.Name, " ", end), ""
			if p.jury.Problem.Scored() && b.Group != "" {
				where = " of group " + b.Group
			}
			message := fmt.Sprintf("no test%s has %s at its %s, %s", where, b.Name, end.Word, end.Value)
			if end.Value == untold {
				p.report(false, "bounds", cause+where, "no test%s has %s at its %s, which this testlib.h does not tell, so it may not be constant", where, b.Name, end.Word)
			} else if p.isNew(cause + where) {
				misses = append(misses, miss{len(p.result.Findings), b, end.High})
				p.result.Findings = append(p.result.Findings, Finding{Check: "bounds", Message: message, Group: b.Group})
			}
		}
	}
	for _, m := range misses {
		input, err := p.inputAt(ctx, witnesses[m.bound.Group], m.bound, m.high)
		if err != nil {
			return err
		}
		p.result.Findings[m.finding].Input = input
	}
	return nil
}
