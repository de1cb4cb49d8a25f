// Package problem is the one model of a problem, which every reader yields and
// every writer starts from, and the reader of ptool's own manifest.
//
// A [Problem] only describes: its paths are absolute and exist, but nothing has
// been built or run.
package problem

import (
	"strings"
	"time"

	"github.com/ptoolkit/ptool/checkers/standard"
)

// A Problem is everything that a setter has said about one task.
type Problem struct {
	ID string
	// Dir holds the manifest, whose path is Manifest.
	Dir, Manifest string
	// Format is [Native], or names the foreign format that was read.
	Format string
	// BuildDir is where this problem's tests and packages go by default.
	BuildDir string

	// Names maps a language code to the title.
	Names    map[string]string
	Source   string
	Authors  []string
	License  string
	UUID     string
	Keywords []string
	// Statements maps a language code to a Markdown, LaTeX, HTML or PDF file.
	Statements  map[string]string
	Attachments []string

	Limits    Limits
	Constants map[string]string
	// Include lists folders that hold headers such as testlib.h.
	Include []string
	// Substitutions replace each {{key}} in the sources of programs.
	Substitutions map[string]string
	// Included maps the name of a language, or "default" for any other, to a
	// folder whose files are added to every solution.
	Included map[string]string

	Validators []Program
	Checker    Checker
	// Interactor is nil unless the problem is interactive. A Kattis interactor
	// gives the verdict itself; after a testlib one, a custom Checker runs too.
	Interactor *Program
	Generators map[string]Program
	Solutions  []Solution

	Samples []Case
	// Groups holds the secret tests. A problem without groups has one, unnamed.
	Groups    []Group
	SelfTests []SelfTest

	// Approximation says why a package's own judge could give other results, or is empty.
	Approximation string

	// Placement is zero unless the problem was reached through a contest.
	Placement Placement

	// Originals maps each converted copy among the paths to the package's own file.
	Originals map[string]string

	// Warnings are what the reader passed over or found untidy.
	Warnings []string
	// Errors are faults of a package that need not stop judging.
	Errors []string
}

// A Placement is a problem's place in a contest.
type Placement struct {
	// Contest is the contest's name, and Label is usually a letter.
	Contest, Label string
	// Color is "#rrggbb" and ColorName its name. Either may be empty.
	Color, ColorName string
}

// Native is the Format of a problem with ptool's own manifest.
const Native = "ptool"

// Limits bound a solution on one test.
type Limits struct {
	// Time is zero when a package leaves it to be derived from its solutions.
	Time           time.Duration
	Memory, Output int64
	// Passes is the most runs that one test may take; above 1 it is multi-pass.
	Passes  int
	Margins Margins
}

// Margins say how far from the time limit the jury's solutions must stay.
type Margins struct {
	// Accepted times the slowest accepted run must fit in the limit, and
	// TooSlow times the limit must not suffice for a too-slow solution.
	Accepted, TooSlow float64
	// A derived limit is a multiple of Resolution.
	Resolution time.Duration
	// WrongMustFit gives the Accepted margin to every solution that may not get TLE.
	WrongMustFit bool
}

// DefaultLimits returns the limits that hold where a problem states none.
func DefaultLimits() Limits {
	return Limits{Memory: 2 << 30, Output: 64 << 20, Passes: 1, Margins: Margins{Accepted: 2, TooSlow: 1.5, Resolution: time.Second}}
}

// A Protocol is a convention for calling validators, checkers and interactors.
type Protocol string

// The protocols. An empty one means testlib if the source includes testlib.h,
// else Kattis.
const (
	Kattis  Protocol = "kattis"
	Testlib Protocol = "testlib"
)

// A Program is a source file or a folder of them.
type Program struct {
	Path string
	// Language names a row of the language table; empty means by extension.
	Language string
	Protocol Protocol
	// Args are passed on every call, after those of the protocol.
	Args []string
}

// A Checker is a custom Program, or else the Standard comparison.
type Checker struct {
	Standard standard.Comparison
	Program  *Program
	// Twin gives the same verdicts in a language that more judges can build.
	Twin *Program
	// PercentScores says that a testlib checker's points are a percentage of
	// the test's worth.
	PercentScores bool
}

// Title returns the English name, else the first by language code, else the ID.
func (p *Problem) Title() string {
	if name := p.Names[MainLanguage(p.Names)]; name != "" {
		return name
	}
	return p.ID
}

// MainLanguage picks from texts by language: English, else the first code.
func MainLanguage(texts map[string]string) string {
	if _, ok := texts["en"]; ok {
		return "en"
	}
	first := ""
	for language := range texts {
		if first == "" || language < first {
			first = language
		}
	}
	return first
}

// Reference returns the solution that supplies the answers, or nil.
func (p *Problem) Reference() *Solution {
	for i := range p.Solutions {
		if p.Solutions[i].Reference {
			return &p.Solutions[i]
		}
	}
	return nil
}

// Substituter fills the Substitutions into a text.
func (p *Problem) Substituter() *strings.Replacer {
	var pairs []string
	for name, value := range p.Substitutions {
		pairs = append(pairs, "{{"+name+"}}", value)
	}
	return strings.NewReplacer(pairs...)
}

// Scored reports whether solutions earn points, as against passing or failing.
func (p *Problem) Scored() bool { return p.Points() > 0 }

// Points returns the sum of the groups' points.
func (p *Problem) Points() (total float64) {
	for _, group := range p.Groups {
		total += group.Points
	}
	return total
}

// Kind describes how the problem is judged, such as "interactive, scored".
func (p *Problem) Kind() string {
	kind := ""
	if p.Interactor != nil {
		kind += "interactive, "
	}
	if p.Limits.Passes > 1 {
		kind += "multi-pass, "
	}
	if p.Scored() {
		return kind + "scored"
	}
	return kind + "pass-fail"
}
