package kit

import (
	"bytes"
	"math"
)

const (
	leastDrawBudget = 4 << 10
	mostDrawBudget  = 32 << 20
	// mostDrawWork bounds the bytes that one search reads, over all its drafts.
	mostDrawWork = 96 << 20
	// narrowRange is the widest range that is drawn in full at any size.
	narrowRange = 12
)

// A wish says what kind of input to draw.
type wish struct {
	size       float64 // from 0 for tiny to 1 for as large as the bounds allow
	extreme    bool
	pinned     string // a variable to put at a bound, once
	pinHigh    bool
	given      map[string][]string // values to prefer, by name and in order
	givenBytes int
	// modest keeps every integer near its least, except that raised is large.
	modest bool
	raised string
}

// A role is what an integer does to the rest of the input.
type role int

const (
	roleUnknown role = iota
	roleCount        // the input grows with it
	roleValue
)

// A backwardSearch runs a validator backwards until it accepts what it drew.
type backwardSearch struct {
	process  Process
	validate func(*Validator)
	rand     *Rand
	wish     wish
	roles    map[string]role
	shapes   map[string]*textShape
	patterns map[string]textPattern
	work     int
}

func (s *backwardSearch) find() []byte {
	s.roles, s.shapes, s.patterns = map[string]role{}, map[string]*textShape{}, map[string]textPattern{}
	w, budget := s.wish, mostDrawBudget
	rounds := 200
	if w.given != nil {
		rounds, budget = 4, leastDrawBudget+2*w.givenBytes
	} else if smallest := s.learnRoles(); w.pinned == "" {
		budget = min(budget, 4*smallest+int(leastDrawBudget*math.Pow(mostDrawBudget/leastDrawBudget, w.size)))
	}
	workLimit := s.work + 1024*min(mostDrawWork/1024, budget)
	var end ending
	for round := 0; round < rounds && s.work < workLimit; round++ {
		d := s.newDraft(w, s.rand.Int64(0, math.MaxInt64), budget)
		d.redrawGraphs = round > 0
		if end = s.complete(d, workLimit); end.outcome == outcomeAccepted {
			if w.pinned == "" || d.pinnedAt >= 0 {
				return d.in.window
			}
			end = ending{outcomeWrong, w.pinned + " was never read"}
			continue
		}
		if w.pinned == "" {
			w.size *= 0.85
			w.extreme = w.extreme && round < 20
		} else if round >= 8 {
			// A bound may need others to be large, as edges need vertices.
			w.size, w.extreme = min(1, s.rand.Float(0, 1.3)), s.rand.Chance(0.5)
		}
	}
	endWith(end.outcome, "cannot draw a valid input; the last try ended with: %s", end.message)
	return nil
}

// complete answers a rejection by drawing the last few values again, for as
// long as that gets further.
func (s *backwardSearch) complete(d *draft, workLimit int) ending {
	const mostRepairs, mostStalls = 300, 12
	end := s.run(d)
	furthest, stalls := 0, 0
	for repairs := 0; end.outcome == outcomeWrong && repairs < mostRepairs && s.work < workLimit; repairs++ {
		if stalls++; len(d.cuts) > furthest {
			furthest, stalls = len(d.cuts), 0
		}
		if stalls > mostStalls || d.overflowed || d.given != nil || len(d.cuts) == 0 {
			break
		}
		d.takeBack(1 + stalls/3)
		end = s.run(d)
	}
	if end.outcome != outcomeAccepted {
		return end
	}
	// AtEnd may have promised more than the validator went on to read.
	p := s.process
	p.Stdin = bytes.NewReader(d.in.window)
	return guard(func() { newValidator(p).run(s.validate) })
}

func (s *backwardSearch) newDraft(w wish, seed int64, budget int) *draft {
	return &draft{
		wish: w, rand: NewRand(seed), budget: budget, roles: s.roles, pinnedAt: -1,
		in: &scanner{}, habits: map[string]habit{}, taken: map[string]int{},
	}
}

// run reads what the draft already holds, and draws the rest.
func (s *backwardSearch) run(d *draft) ending {
	v := newValidator(s.process)
	v.in = scanner{window: d.in.window, exhausted: true}
	v.draft, v.shapes, v.patterns = d, s.shapes, s.patterns
	d.in, d.shapeOf, d.plan, d.ended = &v.in, v.shapeOf, nil, false
	end := guard(func() { v.run(s.validate) })
	const costOfStarting = 256
	s.work += len(d.in.window) + costOfStarting
	return end
}

// learnRoles finds the counts by experiment: it draws a modest input twice,
// the second time with one variable raised. It returns a modest input's size.
func (s *backwardSearch) learnRoles() (size int) {
	const mostTries, enoughValid, mostNames, budget = 60, 4, 16, 1 << 20
	for try, valid := 0, 0; try < mostTries && valid < enoughValid && s.work < mostDrawWork/8; try++ {
		seed := s.rand.Int64(0, math.MaxInt64)
		base := s.newDraft(wish{modest: true}, seed, budget)
		outcome := s.run(base).outcome
		size = max(size, len(base.in.window))
		if outcome != outcomeAccepted {
			continue
		}
		valid++
		for _, name := range base.wideNames[:min(len(base.wideNames), mostNames)] {
			if s.roles[name] != roleUnknown {
				continue
			}
			d := s.newDraft(wish{modest: true, raised: name}, seed, 8*len(base.in.window)+leastDrawBudget)
			end := s.run(d)
			if d.overflowed || d.weight > base.weight+narrowRange/2 {
				s.roles[name] = roleCount
			} else if end.outcome == outcomeAccepted {
				s.roles[name] = roleValue
			}
		}
	}
	return size
}
