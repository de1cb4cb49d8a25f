package importer

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/ptoolkit/ptool/internal/problem"
)

// LeftOut lists files of the package that were left out for one reason.
type LeftOut struct {
	Reason string   `json:"reason"`
	Files  []string `json:"files"`
}

// packageFiles passes over Git's folder, and what ptool itself has built.
func packageFiles(p *problem.Problem) ([]string, error) {
	built, _ := filepath.Rel(p.Dir, resolved(p.BuildDir))
	return filesBelow(p.Dir, func(name string) bool { return name == ".git" || name == built })
}

// The reasons for leaving a file out, in the order of the report.
const (
	unused   = "not used by the new problem"
	settings = "settings and notes, of which the manifest has what ptool reads"
	remade   = "tests that the generators and the reference make again, byte for byte"
	built    = "built programs and litter"
)

func (m *importer) leftOut(files []string) []LeftOut {
	byReason := map[string][]string{}
	slices.SortFunc(files, problem.CompareNatural)
	for _, name := range files {
		file, base, reason := resolved(filepath.Join(m.from.Dir, name)), path.Base(name), unused
		switch {
		case m.carried[file]:
			continue
		case m.remade[file]:
			reason = remade
		case file == resolved(m.from.Manifest) || path.Ext(base) == ".desc" ||
			slices.Contains([]string{"testdata.yaml", "test_group.yaml", "submissions.yaml", "domjudge-problem.ini", ".timelimit", "tags"}, base):
			reason = settings
		case problem.IsLitter(base) || slices.Contains([]string{".exe", ".jar", ".class", ".o"}, path.Ext(base)):
			reason = built
		}
		byReason[reason] = append(byReason[reason], name)
	}
	list := []LeftOut{}
	for _, reason := range []string{unused, settings, remade, built} {
		if byReason[reason] != nil {
			list = append(list, LeftOut{reason, byReason[reason]})
		}
	}
	return list
}
