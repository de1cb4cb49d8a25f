package judge

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// A Jury runs the programs of one problem. It is safe for concurrent use.
type Jury struct {
	Engine  *Engine
	Problem *problem.Problem

	protocols   sync.Map // path → problem.Protocol
	groupTakers sync.Map // path → bool
}

// NewJury builds nothing: each program is built when it is first needed.
func NewJury(engine *Engine, p *problem.Problem) *Jury { return &Jury{Engine: engine, Problem: p} }

// A Test is an input with all that is needed to judge an output for it.
type Test struct {
	// Name is a path without extension, such as "secret/007-tie".
	Name string
	// Group is empty for a problem without groups.
	Group         string
	Input, Answer File
	Args          problem.Args
	// Worth is the score of a fully accepted output.
	Worth float64
}

// Part returns the test's group, or [problem.SampleGroup].
func (t Test) Part() string {
	if strings.HasPrefix(t.Name, problem.SampleGroup+"/") {
		return problem.SampleGroup
	}
	return t.Group
}

// Uncached returns the test such that no run on it is recalled or remembered.
func (t Test) Uncached() Test {
	t.Input.Digest = cache.Digest{}
	return t
}

// JuryLimits only stop a jury program that has run away.
var JuryLimits = sandbox.Limits{CPU: time.Minute, Wall: 3 * time.Minute, Memory: 4 << 30, Output: 2 << 30}

// Exit codes of the two protocols.
const (
	kattisAccept     = 42
	kattisReject     = 43
	testlibOK        = 0
	testlibWrong     = 1
	testlibMalformed = 2
	testlibFail      = 3
	testlibPoints    = 7
)

// Source describes one of the problem's programs to the builder.
func (j *Jury) Source(p problem.Program, role program.Role) program.Source {
	source := program.Source{Path: p.Path, Language: p.Language, Role: role, Constants: j.Problem.Constants, Include: j.Problem.Include, Extra: j.Problem.Included}
	if len(j.Problem.Substitutions) > 0 {
		source.Constants, source.Substitute = j.Problem.Substitutions, true
	}
	return source
}

// Protocol returns the protocol that the program declares, or that its source implies.
func (j *Jury) Protocol(p problem.Program, role program.Role) problem.Protocol {
	if p.Protocol != "" {
		return p.Protocol
	}
	if known, ok := j.protocols.Load(p.Path); ok {
		return known.(problem.Protocol)
	}
	protocol := problem.Kattis
	// A source that cannot be read is reported when it is built.
	if snapshot, err := j.Engine.Builder.Inspect(j.Source(p, role)); err == nil && snapshot.UsesTestlib {
		protocol = problem.Testlib
	}
	j.protocols.Store(p.Path, protocol)
	return protocol
}

// Ready builds a jury program. One that does not compile is the problem's fault.
func (j *Jury) Ready(ctx context.Context, p problem.Program, role program.Role) (*program.Executable, error) {
	executable, err := j.Engine.Builder.Ready(ctx, j.Source(p, role))
	if err != nil && errors.As(err, new(*program.CompileError)) {
		return nil, problem.Faultf("%w", err)
	}
	return executable, err
}

// Label names a program in a message, relative to the problem where that is short.
func (j *Jury) Label(p problem.Program) string {
	relative, err := filepath.Rel(j.Problem.Dir, p.Path)
	if short := strings.TrimPrefix(relative, "../../"); err == nil && filepath.IsLocal(short) {
		return short
	}
	return fsx.Display(p.Path)
}

// account says how a program ended and what it had to say.
func account(result sandbox.Result) string {
	if log := tidy(result.Log); log != "" {
		return result.Ending() + ": " + log
	}
	return result.Ending()
}

// tidy makes a program's message short and safe to print. The end of a long one
// is kept too, because that is where a stack trace gives its cause.
func tidy(message string) string {
	const start, end = 400, 200
	runes := []rune(strings.TrimSpace(strings.ReplaceAll(message, "\r\n", "\n")))
	if len(runes) > start+end {
		runes = append(append(runes[:start:start], []rune(" … ")...), runes[len(runes)-end:]...)
	}
	for i, r := range runes {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			runes[i] = unicode.ReplacementChar
		}
	}
	return string(runes)
}
