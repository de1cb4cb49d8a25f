package program

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/hint"
)

// A Language is one row of a [Table]. Compile, Run and Env may hold the
// placeholders that [CheckTemplate] accepts.
type Language struct {
	// Name is the word for manifests, and Title the one for messages.
	Name, Title string
	// Aliases are other names, such as the ICPC format's codes.
	Aliases    []string
	Extensions []string
	// Tool is the compiler or interpreter. Package is Debian's name for it, and
	// Install says how else to get it.
	Tool, Package, Install string
	// Runner is a second tool, such as a virtual machine, that runs the build.
	Runner string
	// Version holds the arguments that make a tool print its version, for a row
	// that has no better way to learn it.
	Version      []string
	Compile, Run []string
	// Env is added to the environment of a run.
	Env []string
	// Read lists further files and folders that a confined solution may read.
	Read []string
	// Entries names the files at which a folder may start. If it is empty, all
	// the sources are compiled together.
	Entries []string
	// WholeFolder keeps every file of a folder, for use at run time.
	WholeFolder bool
	// OutOfMemory is a regular expression for the start of the line that a
	// program prints when its runtime refuses it memory.
	OutOfMemory string
	// Allowance is added to the memory limit, for the runtime's own use.
	Allowance int64

	// scan adds to the collection whatever a file needs.
	scan               func(*collection, *member) error
	probe, probeRunner prober
	// nested says that the sources in subfolders are compiled too.
	nested bool
}

// Advice says how to get the tool.
func (l *Language) Advice() string {
	if l.Package == "" {
		return l.Install
	}
	return "install it with `apt install " + l.Package + "`, " + l.Install
}

// owns reports whether a file has one of the language's extensions.
func (l *Language) owns(name string) bool {
	extension := filepath.Ext(name)
	return slices.Contains(l.Extensions, extension) || extension != ".C" && slices.Contains(l.Extensions, strings.ToLower(extension))
}

// digest covers every column that can change a build or a run.
func (l *Language) digest() cache.Digest {
	parts := []string{l.Name, l.OutOfMemory, fmt.Sprint(l.Allowance)}
	for _, list := range [][]string{l.Compile, l.Run, l.Env, l.Read} {
		parts = append(parts, cache.Key(list...).String())
	}
	return cache.Key(parts...)
}

// A Table lists languages. An extension stands for the first row that has it.
type Table []*Language

// Languages returns the built-in table. To change a row, replace it by a copy.
func Languages() Table { return slices.Clone(languages) }

// LanguageNamed is [Table.Named] for the built-in table.
func LanguageNamed(name string) (*Language, error) { return languages.Named(name) }

// LanguageOf is [Table.Of] for the built-in table.
func LanguageOf(name string) *Language { return languages.Of(name) }

// Named returns the language with that name, title or alias, in any letter case.
func (t Table) Named(name string) (*Language, error) {
	matches := func(other string) bool { return strings.EqualFold(name, other) }
	var known []string
	for _, language := range t {
		if matches(language.Name) {
			return language, nil
		}
		known = append(known, language.Name)
	}
	for _, language := range t {
		if matches(language.Title) || slices.ContainsFunc(language.Aliases, matches) {
			return language, nil
		}
	}
	return nil, hint.Unknown("language", name, known)
}

// Of returns the language that a file's extension stands for, or nil.
func (t Table) Of(name string) *Language {
	for _, language := range t {
		if language.owns(name) {
			return language
		}
	}
	return nil
}

// ofFile is [Table.Of], except that a #! line can make a .py file Python 2.
func (t Table) ofFile(path string) *Language {
	if strings.EqualFold(filepath.Ext(path), ".py") {
		line, _, _ := strings.Cut(string(withoutBOM(fileStart(path))), "\n")
		if strings.HasPrefix(line, "#!") && strings.Contains(line, python2Name) {
			language, _ := t.Named(python2Name)
			return language
		}
	}
	return t.Of(path)
}

// noRowFor is the error for a program in none of the table's languages.
func (t Table) noRowFor(what string) error {
	var all []string
	for _, language := range t {
		for _, extension := range language.Extensions {
			all = appendNew(all, extension)
		}
	}
	return &MissingToolError{
		Reason:  what,
		Install: "use one of " + strings.Join(all, " ") + ", or add a row under `languages` in ptool's config.yaml (see docs/languages.md)",
	}
}
