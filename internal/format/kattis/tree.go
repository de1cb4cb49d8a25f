package kattis

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

// A folder of data/ holds tests or further folders, never both.
type folder struct {
	// place is the path in the package.
	place    string
	settings keys
	tests    []slot
	children []*folder
}

// A slot is a test at one place in the tree.
type slot struct {
	// index is the test's in the job.
	index int
	worth float64
	// repeat marks a copy that stands for a dependency on the test's group.
	repeat bool
	// name is the path in the package, without an extension.
	name string
}

func (f *folder) child(name string) *folder {
	child := &folder{place: f.place + "/" + name, settings: keys{}}
	f.children = append(f.children, child)
	return child
}

// slots returns every test in and below the folder, in judging order.
func (f *folder) slots() []slot {
	all := slices.Clone(f.tests)
	for _, child := range f.children {
		all = append(all, child.slots()...)
	}
	return all
}

// numbered puts numbers of one width before names, so that every tool's sorting
// keeps their order.
func numbered(names []string, width int) []string {
	width = max(width, len(strconv.Itoa(len(names))))
	result := make([]string, len(names))
	for i, name := range names {
		result[i] = pack.SafeName(fmt.Sprintf("%0*d-%s", width, i+1, name))
	}
	return result
}

// folderNames keeps names that are plain and already in order.
func folderNames(names []string) []string {
	taken := pack.Names{}
	for i, name := range names {
		if taken.Take(name) != name || strings.Contains(name, ".") || i > 0 && (name <= names[i-1] || strings.HasPrefix(name, names[i-1])) {
			plain := make([]string, len(names))
			for i, name := range names {
				// A folder named x.in would be taken for a test.
				plain[i] = strings.ReplaceAll(name, ".", "_")
			}
			return numbered(plain, 2)
		}
	}
	return names
}

var testNumber = lazy.Regexp(`^(\d+-)+`)

// put names the tests and makes them the folder's.
func (w *writer) put(f *folder, tests []slot) {
	names := make([]string, len(tests))
	for i, s := range tests {
		names[i] = testNumber().ReplaceAllString(path.Base(w.job.Tests[s.index].Name), "")
	}
	for i, name := range numbered(names, 3) {
		tests[i].name = f.place + "/" + name
	}
	f.tests = tests
}

// runs splits tests wherever neighbours are not alike.
func runs(tests []slot, alike func(a, b slot) bool) [][]slot {
	var all [][]slot
	for i, s := range tests {
		if i == 0 || !alike(tests[i-1], s) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], s)
	}
	return all
}

func (w *writer) samples() []slot {
	return w.slotsWhere(func(test suite.Test) bool { return test.Sample })
}

// slotsOf returns a group's tests. In a foreign package, a secret group may
// have the name of the samples.
func (w *writer) slotsOf(group string) []slot {
	return w.slotsWhere(func(test suite.Test) bool { return !test.Sample && test.Group == group })
}

func (w *writer) slotsWhere(wanted func(suite.Test) bool) []slot {
	var tests []slot
	for i, test := range w.job.Tests {
		if wanted(test) {
			tests = append(tests, slot{index: i, worth: test.Worth})
		}
	}
	return tests
}

// groups returns those that have tests.
func (w *writer) groups() []problem.Group {
	return slices.DeleteFunc(slices.Clone(w.problem.Groups), func(g problem.Group) bool { return len(w.slotsOf(g.Name)) == 0 })
}

// groupFolders makes a folder for each name, or gives secret itself to a
// problem without groups.
func groupFolders(secret *folder, names []string) []*folder {
	if len(names) == 1 && names[0] == "" {
		return []*folder{secret}
	}
	if i := slices.Index(names, ""); i >= 0 {
		names[i] = "ungrouped"
	}
	for _, name := range folderNames(names) {
		secret.child(name)
	}
	return secret.children
}

// planData decides where each test lies and how each folder is scored.
func (w *writer) planData() {
	w.data = &folder{place: "data", settings: keys{}}
	sample, secret := w.data.child("sample"), w.data.child("secret")
	w.places[problem.SampleGroup] = []string{sample.place}
	if w.Legacy {
		w.planLegacy(sample, secret)
	} else {
		w.planCurrent(sample, secret)
	}
}

func (w *writer) loseScoring(group problem.Group, what, reason string) {
	w.scoresDiffer = true
	if group.Name != "" {
		what += " of group " + group.Name
	}
	w.Lose(what, reason)
}

// checkerScores reports whether the jury's programs gave any of the tests a
// score of their own, and whether one exceeded the test's worth.
func (w *writer) checkerScores(tests []slot) (given, unbounded bool) {
	const slack = 1e-6
	for _, standing := range w.job.Standings {
		for _, s := range tests {
			if s.index < len(standing.Outcomes) && standing.Outcomes[s.index].Score != nil {
				given, unbounded = true, unbounded || *standing.Outcomes[s.index].Score > s.worth+slack
			}
		}
	}
	return given, unbounded
}
