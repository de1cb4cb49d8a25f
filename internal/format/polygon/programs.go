package polygon

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/checkers/standard"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/textfile"
)

const pypy = "pypy"

var wordPattern = lazy.Regexp(`(?:"[^"]*"?|[^\s"])+`)

// sourceTypes maps the start of a source type to a language. The first match counts.
var sourceTypes = [][2]string{
	{"cpp.", "cpp"}, {"c.", "c"}, {"java", "java"}, {"kotlin", "kotlin"}, {"csharp", "csharp"}, {"rust", "rust"}, {"go", "go"},
	{"python.pypy3", pypy}, {"python.pypy", "python2"}, {"python.2", "python2"}, {"python", "python"},
}

// languageOf returns "" where the extension says the same, or the type is unknown.
func languageOf(source File) string {
	for _, row := range sourceTypes {
		if strings.HasPrefix(source.Type, row[0]) && !strings.HasPrefix(source.Type, "javascript") {
			if usual := program.LanguageOf(source.Path); usual != nil && usual.Name == row[1] {
				return ""
			}
			return row[1]
		}
	}
	return ""
}

// essential describes a program without which nothing can be judged, and so runs
// it under CPython where PyPy is missing. Its Path is empty if it is absent.
func (r *reader) essential(source File, protocol problem.Protocol) problem.Program {
	p := problem.Program{Path: r.file(source.Path), Language: languageOf(source), Protocol: protocol}
	if p.Language == pypy {
		if _, err := exec.LookPath("pypy3"); err != nil {
			p.Language = "python"
			r.warnf("%s is run under CPython, since pypy3 is not on PATH", source.Path)
		}
	}
	return p
}

func asksForGroup(p problem.Program) bool {
	// A source that cannot be read is reported when it is built.
	text, _ := textfile.Read(p.Path)
	return strings.Contains(text, ".group(") || strings.Contains(text, "--group")
}

func (r *reader) readJuryPrograms() {
	resources := append([]Resource{{Path: "files/testlib.h"}}, r.descriptor.Files.Resources...)
	for _, resource := range resources {
		if path := r.file(resource.Path); path != "" && !slices.Contains(r.Include, filepath.Dir(path)) {
			r.Include = append(r.Include, filepath.Dir(path))
		}
	}
	assets := r.descriptor.Assets
	for _, declared := range assets.Validators {
		if validator := r.essential(declared.Source, problem.Testlib); validator.Path != "" {
			r.Validators = append(r.Validators, validator)
			r.validatorSeesGroups = r.validatorSeesGroups || asksForGroup(validator)
		} else {
			r.errorf("%s: the validator is declared, but absent", declared.Source.Path)
		}
	}
	if len(assets.Validators) == 0 {
		r.warnf("the package has no input validator, so its tests are taken on trust")
	}
	if assets.Interactor != nil {
		if r.Interactor = new(r.essential(assets.Interactor.Source, problem.Testlib)); r.Interactor.Path == "" {
			r.refuse("add the file", "the interactor %s is declared, but absent", assets.Interactor.Source.Path)
		}
	}
	r.readChecker(assets.Checker)
}

// readChecker runs the shipped source even of a stock checker, since most of
// those differ from the standard comparisons on some output.
func (r *reader) readChecker(declared *Checker) {
	r.Checker.Standard.Kind = standard.Tokens
	if declared == nil {
		if r.Interactor == nil {
			r.refuse("choose a checker in Polygon, and build the package again", "the problem has no checker")
		}
		return
	}
	if declared.Type != "" && declared.Type != "testlib" {
		r.refuse("use a testlib checker", "the checker has the type %.40q, whose protocol ptool does not know", declared.Type)
	}
	checker := r.essential(declared.Source, problem.Testlib)
	if checker.Path == "" && declared.Copy != nil {
		checker = r.essential(File{Path: declared.Copy.Path, Type: declared.Source.Type}, problem.Testlib)
	}
	switch {
	case checker.Path != "":
		r.Checker.Program, r.Checker.PercentScores = &checker, r.descriptor.Judging.PercentPoints
		r.checkerSeesGroups = r.Interactor == nil && asksForGroup(checker)
	case declared.Name == "std::wcmp.cpp" && r.Interactor == nil:
		r.warnf("%s is absent, so the tokens comparison stands in for %s", declared.Source.Path, declared.Name)
	default:
		r.refuse("add the file", "the checker %s is declared, but absent", declared.Source.Path)
	}
}

// generator enters the program that a generator line names, and returns its name
// in the problem, or "" if the package lacks it.
func (r *reader) generator(word string) string {
	for _, stem := range []string{word, problem.Stem(word)} {
		for _, executable := range r.descriptor.Files.Executables {
			source := executable.Source
			if !strings.EqualFold(problem.Stem(source.Path), stem) || r.file(source.Path) == "" {
				continue
			}
			name := problem.SafeName(problem.Stem(source.Path))
			for r.Generators[name].Path != "" && r.Generators[name].Path != r.file(source.Path) {
				name += "_"
			}
			if r.Generators[name].Path == "" {
				r.Generators[name] = r.essential(source, "")
			}
			return name
		}
	}
	return ""
}

// splitLine splits a generator line at blanks outside double quotes. No shell
// reads it in Polygon, so backslashes and single quotes are ordinary characters.
func splitLine(line string) (words []string) {
	for _, word := range wordPattern().FindAllString(line, -1) {
		words = append(words, strings.ReplaceAll(word, `"`, ""))
	}
	return words
}
