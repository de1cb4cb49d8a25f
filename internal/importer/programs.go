package importer

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
)

const (
	includeFolder   = "include"
	constantsFilled = "the values of constants were written in"
)

// copyTree copies a file, or a folder with all that is in it.
func (m *importer) copyTree(place, source string, edit *strings.Replacer) {
	for _, name := range m.usefulFiles(source) {
		m.copyFile(path.Join(place, name), filepath.Join(source, name), edit)
	}
}

// copyPrograms copies the jury's programs.
func (m *importer) copyPrograms() {
	m.to.Include, m.to.Validators, m.to.Generators = nil, nil, map[string]problem.Program{}
	for _, validator := range m.from.Validators {
		m.to.Validators = append(m.to.Validators, m.copyProgram("validators", validator, program.Validator))
	}
	optional := func(folder string, p *problem.Program, role program.Role) *problem.Program {
		if p == nil {
			return nil
		}
		return new(m.copyProgram(folder, *p, role))
	}
	m.to.Checker.Program = optional("checker", m.from.Checker.Program, program.Checker)
	m.to.Checker.Twin = optional("twin", m.from.Checker.Twin, program.Checker)
	m.to.Interactor = optional("interactor", m.from.Interactor, program.Interactor)
	for _, name := range slices.Sorted(maps.Keys(m.from.Generators)) {
		m.to.Generators[name] = m.copyProgram("generators", m.from.Generators[name], program.Generator)
	}
}

// inspect reads a program without the files that are added to every solution.
func inspect(builder *program.Builder, source program.Source) (*program.Snapshot, error) {
	source.Extra = nil
	return builder.Inspect(source)
}

// copyProgram copies a program into a folder, with all that it includes.
func (m *importer) copyProgram(folder string, p problem.Program, role program.Role) problem.Program {
	original := p.Path
	snapshot, err := inspect(m.jury.Engine.Builder, m.jury.Source(p, role))
	p.Path = path.Join(folder, filepath.Base(original))
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		m.note(m.label(original)+" was copied as it is, since ptool cannot build it", reason)
		m.copyTree(p.Path, original, m.from.Substituter())
		return p
	}
	if implied := snapshot.UsesTestlib; p.Protocol == problem.Testlib && implied || p.Protocol == problem.Kattis && !implied {
		p.Protocol = ""
	}
	// root is the folder from which the snapshot names its files.
	root := ""
	files := slices.DeleteFunc(slices.Clone(snapshot.Files), func(file program.File) bool { return file.Origin == "" })
	for _, file := range files {
		if file.Name == snapshot.Main {
			root = filepath.Clean(strings.TrimSuffix(file.Origin, file.Name))
		}
	}
	places, fits := m.layOut(folder, original, root, snapshot, files, true)
	// A program whose files clash, or lie far above it, gets a folder of its own.
	for own := path.Join(folder, problem.Stem(original)); !fits; own += "_" {
		below, _ := filepath.Rel(root, filepath.Dir(original))
		p.Path = path.Join(own, below, filepath.Base(original))
		if places, fits = m.layOut(path.Dir(p.Path), original, root, snapshot, files, false); len(own) > len(folder)+250 {
			m.fail(hint.With(problem.Faultf("%s includes files that cannot be laid out beside it", m.label(original)), "move them into its folder"))
			return p
		}
	}
	for i, file := range files {
		m.put(places[i], file.Content, file.Executable)
		m.carry(file.Origin)
		if strings.HasPrefix(places[i], includeFolder+"/") {
			m.to.Include = []string{includeFolder}
		}
		if content, err := os.ReadFile(file.Origin); err == nil && string(content) != string(file.Content) {
			m.note(constantsFilled, m.label(file.Origin))
		}
		if !fsx.Within(m.from.Dir, resolved(file.Origin)) {
			m.note("copied from outside the package", m.label(resolved(file.Origin)))
		}
	}
	return p
}

// layOut keeps each file where the program, once in folder, looks for it.
// Headers from an include folder go to the new one; if shared is false, only
// those that the program would not find otherwise.
func (m *importer) layOut(folder, original, root string, snapshot *program.Snapshot, files []program.File, shared bool) (places []string, fits bool) {
	includes := slices.Clone(m.from.Include)
	for _, name := range snapshot.Include {
		if dir := filepath.Join(root, name); dir != filepath.Dir(original) {
			includes = append(includes, dir)
		}
	}
	hasHeaders := snapshot.Language.Name == "c" || snapshot.Language.Name == "cpp"
	fits = true
	for _, file := range files {
		at := filepath.Join(root, file.Name)
		relative, _ := filepath.Rel(filepath.Dir(original), at)
		place := path.Join(folder, relative)
		i := slices.IndexFunc(includes, func(dir string) bool { return fsx.Within(dir, at) })
		if i >= 0 && hasHeaders && !fsx.Within(original, at) && (shared || !filepath.IsLocal(relative)) {
			relative, _ = filepath.Rel(includes[i], at)
			place = path.Join(includeFolder, relative)
		}
		places, fits = append(places, place), fits && filepath.IsLocal(place) && m.isFree(place, file.Content)
	}
	return places, fits
}

func (m *importer) copySolutions() {
	m.to.Solutions = nil
	for _, solution := range m.from.Solutions {
		name, byGroup := solution.Name, solution.ByGroup
		solution.Program = m.copyProgram(path.Join("solutions", path.Dir(name)), solution.Program, program.Solution)
		solution.ByGroup, m.solutionPlaces[name] = map[string]problem.Expectation{}, solution.Path
		for group, expectation := range byGroup {
			solution.ByGroup[m.groupNames[group]] = expectation
		}
		m.to.Solutions = append(m.to.Solutions, solution)
	}
	if len(m.to.Solutions) > 0 && m.to.Reference() == nil {
		m.fail(hint.With(problem.Faultf("the package has no accepted solution, which a manifest with solutions needs"), "add one to the package"))
	}
}

func (m *importer) copyIncluded() {
	m.to.Included = map[string]string{}
	for _, language := range slices.Sorted(maps.Keys(m.from.Included)) {
		place := path.Join("solution_files", language)
		m.fail(os.MkdirAll(m.staged(place), 0o777))
		m.copyTree(place, m.from.Included[language], m.from.Substituter())
		m.to.Included[language] = place
	}
}
