package icpc

import (
	"errors"
	"fmt"
	"os/exec"
	"path"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
)

func isScript(e entry) bool { return !e.isDir && (e.name == "build" || e.name == "run") }

var asideExtensions = []string{".h", ".hpp", ".hh", ".md", ".txt", ".json", ".yaml", ".o", ".class", ".template", ".disabled"}

// programsIn lists a folder's programs, without headers, notes and empty folders.
func (r *reader) programsIn(folder string) []entry {
	return slices.DeleteFunc(r.list(folder), func(e entry) bool {
		if e.isDir {
			return len(r.filesOf(e)) == 0
		}
		return strings.EqualFold(problem.Stem(e.name), "README") || slices.Contains(asideExtensions, strings.ToLower(path.Ext(e.name)))
	})
}

// juryPrograms also takes a folder with a build or run script as one program.
func (r *reader) juryPrograms(folder string) []entry {
	programs := r.programsIn(folder)
	if slices.ContainsFunc(programs, isScript) {
		return []entry{r.folder(folder)}
	}
	return programs
}

func (r *reader) folder(place string) entry { return entry{place, place, r.path(place), true} }

// languageOf returns the built-in language of a program's first source, or nil.
func (r *reader) languageOf(e entry) *program.Language {
	for _, file := range r.filesOf(e) {
		language := program.LanguageOf(file.name)
		if language == nil {
			continue
		}
		if line, _, _ := strings.Cut(head(file), "\n"); strings.HasPrefix(line, "#!") && strings.Contains(line, "python2") {
			language, _ = program.LanguageNamed("python2")
		}
		return language
	}
	return nil
}

func isInstalled(language *program.Language) bool {
	_, err := exec.LookPath(language.Tool)
	return err == nil
}

func (r *reader) isScripted(e entry) bool {
	return e.isDir && slices.ContainsFunc(r.list(e.place), isScript)
}

// whyUnusable says why an input validator is better left out than allowed to
// stop all judging, or is empty.
func (r *reader) whyUnusable(e entry) string {
	switch language, extension := r.languageOf(e), path.Ext(e.name); {
	case r.isScripted(e):
	case extension == ".ctd" || extension == ".viva":
		return "ptool does not run " + extension + " validators"
	case language == nil:
		return "it is in no language that is built into ptool"
	case language.Name == "python2" && !isInstalled(language):
		return "it needs Python 2, which is not installed"
	}
	return ""
}

// solutionLanguage picks PyPy for Python where it can, as the judges do.
func (r *reader) solutionLanguage(e entry) string {
	if language := r.languageOf(e); language == nil || language.Name != "python" || r.isScripted(e) {
		return ""
	}
	if pypy, err := program.LanguageNamed("pypy"); err == nil && isInstalled(pypy) {
		return pypy.Name
	}
	return ""
}

var acceptingCode = lazy.Regexp(`\b42\b`)

// usesPlainTestlib reports whether a program is written on a testlib.h that
// nobody adapted: an adapted one, or the program, names the exit code 42.
func (r *reader) usesPlainTestlib(e entry) bool {
	if r.isScripted(e) {
		return false
	}
	files := r.filesOf(e)
	if !slices.ContainsFunc(files, func(file entry) bool {
		text := head(file)
		return strings.Contains(text, `testlib.h"`) || strings.Contains(text, "testlib.h>")
	}) {
		return false
	}
	isHeader := func(file entry) bool { return strings.HasPrefix(path.Ext(file.name), ".h") }
	files = append(files, slices.DeleteFunc(r.list(path.Dir(e.place)), func(file entry) bool { return !isHeader(file) })...)
	return !slices.ContainsFunc(files, func(file entry) bool { return acceptingCode().MatchString(head(file)) })
}

func (r *reader) readValidators() {
	found := false
	for _, folder := range []string{"input_validators", "input_format_validators", "input_validator", "input_format_validator"} {
		programs := r.juryPrograms(folder)
		if len(programs) > 0 && !strings.HasSuffix(folder, "s") {
			r.errorf("%s/ is misnamed, so the format's tools find no validator there; rename it to input_validators/", folder)
		}
		for _, e := range programs {
			found = true
			if why := r.whyUnusable(e); why != "" {
				r.warnAt(e.place, "left out, since "+why)
				continue
			}
			validator := problem.Program{Path: r.path(e.place), Protocol: problem.Kattis}
			// DOMjudge never runs input validators, so these are seldom adapted.
			if r.usesPlainTestlib(e) {
				validator.Protocol = problem.Testlib
				r.warnAt(e.place, "run by testlib's protocol, but the format's tools expect the exit code 42")
			}
			r.Validators = append(r.Validators, validator)
		}
	}
	if !found {
		r.warnf("the package has no input validator, so its tests are taken on trust")
	}
	if len(r.list("static_validator")) > 0 {
		r.warnf("static_validator/ is not run")
	}
}

// findChecker looks under the names of every version, whichever is declared.
func (r *reader) findChecker() (entry, bool) {
	old := r.juryPrograms("output_validators")
	current := r.juryPrograms("output_validator")
	// The newer folder is itself the program, unless it only wraps one.
	if len(current) > 1 || len(current) == 1 && !current[0].isDir {
		current = []entry{r.folder("output_validator")}
	}
	found, other := current, old
	if r.legacy {
		found, other = old, current
	}
	switch {
	case len(found) == 0 && len(other) == 0:
		return entry{}, false
	case len(found) == 0:
		found = other
		r.warnf("%s is the checker, but %s keeps it elsewhere, and a judge may miss it", found[0].place, r.Format)
	case len(other) > 0:
		r.warnf("%s is ignored, since %s is the checker", other[0].place, found[0].place)
	}
	if len(found) > 1 {
		r.fail(hint.With(fmt.Errorf("%s and %s are both output validators, but ptool runs only one", found[0].place, found[1].place),
			"put the files of one program in one folder, and remove the others"))
	}
	return found[0], true
}

func (r *reader) readChecker() {
	e, found := r.findChecker()
	needed := r.interactive || r.Limits.Passes > 1 || slices.Contains(r.validation, "custom")
	switch {
	case !found && needed:
		r.fail(hint.With(errors.New("the problem is declared to have its own output validator, but the package has none"),
			"add it under output_validators/ (legacy) or as output_validator/"))
		return
	case !found:
		return
	case r.legacy && !needed && slices.Contains(r.validation, "default"):
		r.errorf("%s is not run, since problem.yaml says `validation: default`, yet DOMjudge 9 would run it; remove it, or write `validation: custom`", e.place)
		return
	case r.legacy && !needed:
		r.errorf("%s is run as the checker, but some judges will ignore it; add `validation: custom` to problem.yaml", e.place)
	}
	// Judges call it by their own protocol, so ptool must not be kinder.
	if r.usesPlainTestlib(e) {
		r.warnf("%s seems to use a testlib.h that is not adapted to this format, where only the exit code 42 accepts", e.place)
	}
	checker := &problem.Program{Path: r.path(e.place), Protocol: problem.Kattis}
	if r.interactive {
		r.Interactor = checker
	} else {
		r.Checker.Program = checker
	}
}

func (r *reader) readIncluded() {
	r.Included = map[string]string{}
	for _, e := range r.list("include") {
		if e.isDir {
			r.Included[e.name] = r.path(e.place)
		}
	}
}
