// Package probe tries a problem's validators, checker and interactor on what
// they should refuse, and finds the bounds that no test reaches.
//
// A [Finding] is reported once per cause, and only where the tests or the
// validator's own trace show that the spoiled text cannot be legitimate; the
// doubtful rest are notes. The package changes no file of the problem and
// leaves its solutions to others.
package probe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/trace"
)

// A Finding is a fault of the problem.
type Finding struct {
	// Check is "bounds", "validator", "checker" or "interactor".
	Check   string `json:"check"`
	Message string `json:"message"`
	// Input, if not nil, is a valid test of Group that would close the finding.
	Input []byte `json:"-"`
	Group string `json:"group,omitempty"`
}

// A Bound says whether a group's tests reach the ends of a variable's range.
type Bound struct {
	Group string `json:"group,omitempty"`
	Name  string `json:"name"`
	// Min or Max is empty if it varies from read to read, and is then not owed.
	Min        string `json:"min,omitempty"`
	Max        string `json:"max,omitempty"`
	MinReached bool   `json:"min_reached"`
	MaxReached bool   `json:"max_reached"`
}

// An End is a bound's minimum or maximum.
type End struct {
	Word, Value   string
	Reached, High bool
}

// Ends returns the minimum and the maximum.
func (b Bound) Ends() []End {
	return []End{{"minimum", b.Min, b.MinReached, false}, {"maximum", b.Max, b.MaxReached, true}}
}

// Missed returns the ends that are known to be owed, and that no test reaches.
func (b Bound) Missed() []End {
	return slices.DeleteFunc(b.Ends(), func(end End) bool { return end.Reached || end.Value == "" || end.Value == untold })
}

// A Result is all that the probes saw.
type Result struct {
	Findings []Finding
	// Notes are for the setter to judge.
	Notes  []string
	Bounds []Bound
	// NotReached says what was not checked, and why.
	NotReached []string
}

// patience is how long a jury program may take over a small spoiled file,
// beyond a multiple of its time on the sound one, before it is said to hang.
const patience = 10 * time.Second

// A prober holds one run of the probes, which take turns.
type prober struct {
	jury     *judge.Jury
	set      *suite.Set
	dir      string
	patience time.Duration

	result   Result
	notes    []note
	reported map[string]bool
	tracers  map[string]*trace.Tracer
}

// A note is dropped if its cause also gives a finding.
type note struct{ cause, message string }

// Run probes the problem. When ctx's deadline passes, it returns what it has
// found so far, and names the rest in NotReached.
func Run(ctx context.Context, jury *judge.Jury, set *suite.Set) (Result, error) {
	return run(ctx, jury, set, patience)
}

func run(ctx context.Context, jury *judge.Jury, set *suite.Set, patience time.Duration) (Result, error) {
	dir, err := jury.Engine.Cache.TempDir()
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(dir)
	p := &prober{jury: jury, set: set, dir: dir, patience: patience, reported: map[string]bool{}, tracers: map[string]*trace.Tracer{}}
	type stage struct {
		name string
		run  func(context.Context) error
	}
	var stages []stage
	if len(jury.Problem.Validators) == 0 {
		p.skip("validator and bounds: the problem has no input validator, so nothing checks its tests")
	} else {
		stages = []stage{{"validator", p.probeValidator}, {"bounds", p.probeBounds}}
	}
	if jury.IsDialogue() {
		stages = append(stages, stage{p.partner(), p.probeDialogue})
	} else if jury.Problem.Checker.Program != nil {
		stages = append(stages, stage{"checker", p.probeChecker})
	}
	for i, stage := range stages {
		share, cancel := shareOf(ctx, len(stages)-i)
		err := stage.run(share)
		late := errors.Is(share.Err(), context.DeadlineExceeded)
		cancel()
		if err != nil && !late {
			return Result{}, err
		} else if err != nil {
			p.skip("%s: the time ran out before all was checked", stage.name)
		}
	}
	for _, n := range p.notes {
		if !p.reported[n.cause] {
			p.result.Notes = append(p.result.Notes, n.message)
		}
	}
	return p.result, nil
}

// shareOf keeps a slow stage from using up the time of those after it.
func shareOf(ctx context.Context, stagesLeft int) (context.Context, context.CancelFunc) {
	deadline, ok := ctx.Deadline()
	if !ok || stagesLeft == 1 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)*2/3)
}

// isNew reports whether this is the first time that it is asked about a cause.
func (p *prober) isNew(cause string) bool {
	known := p.reported[cause]
	p.reported[cause] = true
	return !known
}

// report makes a finding of what is certain and a note of the rest.
func (p *prober) report(certain bool, check, cause, format string, args ...any) {
	cause, message := check+" "+cause, fmt.Sprintf(format, args...)
	switch {
	case certain && p.isNew(cause):
		p.result.Findings = append(p.result.Findings, Finding{Check: check, Message: message})
	case !certain && p.isNew("note "+cause):
		p.notes = append(p.notes, note{cause, message})
	}
}

func (p *prober) skip(format string, args ...any) {
	p.result.NotReached = append(p.result.NotReached, fmt.Sprintf(format, args...))
}

// scratch writes a file that lasts until the next, and is never cached.
func (p *prober) scratch(text string) (judge.File, error) {
	path := filepath.Join(p.dir, "spoiled")
	return judge.File{Path: path}, os.WriteFile(path, []byte(text), 0o600)
}

// patiently calls work, and gives up on it if it takes far longer than usual.
func (p *prober) patiently(ctx context.Context, usual time.Duration, work func(context.Context) error) (hung bool, err error) {
	bounded, cancel := context.WithTimeout(ctx, p.patience+10*usual)
	defer cancel()
	if err = work(bounded); err != nil && bounded.Err() != nil {
		return ctx.Err() == nil, ctx.Err()
	}
	return false, err
}
