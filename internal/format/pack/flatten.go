package pack

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/program"
)

// A Flat is a program whose files all lie in one folder.
type Flat struct {
	// Language is a [program.Language.Name].
	Language string
	// Files starts with the entry point.
	Files []archive.Entry
	// Sources names the files that a C or C++ compiler is given.
	Sources []string
}

// ErrNotFlat says that a program depends on names that a judge would not keep.
var ErrNotFlat = errors.New("its files must lie in one folder, with plain ASCII names")

// Flatten moves a program's files into one folder, under safe names and with
// the extensions that judges know. Includes are rewritten to match. In other
// languages than C and C++ only the entry point can be renamed, and a program
// that needs more gives [ErrNotFlat].
func Flatten(snapshot *program.Snapshot) (Flat, error) {
	files := slices.Clone(snapshot.Files)
	main := slices.IndexFunc(files, func(file program.File) bool { return file.Name == snapshot.Main })
	files[0], files[main] = files[main], files[0]
	flat := Flat{Language: snapshot.Language.Name}
	if flat.Language == "c" || flat.Language == "cpp" {
		flat.addWithHeaders(snapshot, files)
		return flat, nil
	}
	names := Names{}
	for i, file := range files {
		name := path.Base(file.Name)
		if i == 0 && len(snapshot.Language.Extensions) > 0 {
			name = SafeName(withExtension(name, snapshot.Language))
		}
		if flat.Language == "java" {
			// javac takes a public class only from the file of its name, and no BOM.
			name, file.Content = SafeName(readJava(file).name), withoutBOM(file.Content)
		}
		if path.Dir(file.Name) != path.Dir(snapshot.Main) || names.Take(name) != name {
			return Flat{}, fmt.Errorf("%w, unlike %s", ErrNotFlat, file.Name)
		}
		flat.Files = append(flat.Files, archive.Entry{Name: name, Content: file.Content, Executable: file.Executable})
	}
	return flat, nil
}

func withExtension(name string, language *program.Language) string {
	return strings.TrimSuffix(name, path.Ext(name)) + language.Extensions[0]
}

func (f *Flat) addWithHeaders(snapshot *program.Snapshot, files []program.File) {
	names, renamed := Names{"build": true, "run": true}, map[string]string{}
	for _, file := range files {
		name := path.Base(file.Name)
		if file.Name == snapshot.Main || slices.Contains(snapshot.Sources, file.Name) {
			name = names.Take(withExtension(name, snapshot.Language))
			f.Sources = append(f.Sources, name)
		} else if program.LanguageOf(name) != nil {
			// A judge would compile an included lib.cpp a second time.
			name = names.Take(name + ".h")
		} else {
			name = names.Take(name)
		}
		renamed[file.Name] = name
		if file.Origin != "" {
			renamed[file.Origin] = name
		}
	}
	for _, file := range files {
		f.Files = append(f.Files, archive.Entry{Name: renamed[file.Name], Content: rewriteIncludes(file, snapshot.Include, renamed)})
	}
}

var include = lazy.Regexp(`(?m)((?:(?:^\x{FEFF}?|\r|\*/)[ \t]*#[ \t]*include|__has_include[ \t]*\()[ \t]*(?:\\\r?\n[ \t]*)*)("[^"\n]+"|<[^>\n]+>)`)

// rewriteIncludes searches in the compiler's order. Renamed holds each file's
// new name under its old one, and under its absolute path.
func rewriteIncludes(file program.File, searched []string, renamed map[string]string) []byte {
	return include().ReplaceAllFunc(file.Content, func(line []byte) []byte {
		match := include().FindSubmatch(line)
		directive, target := match[1], string(match[2])
		header, folders := target[1:len(target)-1], searched
		if path.IsAbs(header) {
			folders = []string{"/"}
		} else if target[0] == '"' {
			folders = append([]string{path.Dir(file.Name)}, searched...)
		}
		for _, folder := range folders {
			if name, ok := renamed[path.Join(folder, header)]; ok {
				return fmt.Appendf(nil, `%s"%s"`, directive, name)
			}
		}
		return line
	})
}
