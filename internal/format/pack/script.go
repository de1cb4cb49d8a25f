package pack

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/shell"
)

const scriptHead = "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\n"

// compileScript links statically where it can, because a judge may build in a
// chroot and run outside it.
const compileScript = `compile() { %s "$@" -o run %s -lm; }
compile -static 2>/dev/null || compile
`

func buildScript(body string) archive.Entry {
	return archive.Entry{Name: "build", Content: []byte(scriptHead + body), Executable: true}
}

// writeRun is the part of a build script that leaves body as `run`.
func writeRun(body string) string {
	end := "END"
	for strings.Contains(body, end) {
		end += "_"
	}
	return fmt.Sprintf("cat > run <<'%s'\n#!/bin/sh\n%s%[1]s\nchmod +x run\n", end, body)
}

// A unit is one program whose `build`, if it has one, leaves `run`.
type unit struct {
	files []archive.Entry
	form  string
	// standalone says that every judge builds the files as they are.
	standalone bool
}

func (j *Job) unit(ctx context.Context, source program.Source) (unit, error) {
	snapshot, err := j.Engine.Builder.Inspect(source)
	if err != nil {
		return unit{}, err
	}
	u := unit{form: snapshot.Language.Title + " source", standalone: true}
	switch snapshot.Language.Name {
	case "go":
		u.form = "static Go binaries"
		u.files, err = j.staticBinaries(ctx, source, snapshot)
	case "c", "cpp":
		var flat Flat
		if flat, err = Flatten(snapshot); err == nil {
			u.files = flat.compiled()
		}
	case "python":
		u.files, u.standalone = interpreted("python3", snapshot)
	case "pypy":
		u.files, u.standalone = interpreted("pypy3", snapshot)
	case "java":
		u.files, err = javaProgram(snapshot)
		u.standalone = false
	case "script":
		u = unit{files: entriesOf(snapshot), form: "its scripts"}
	default:
		err = hint.With(fmt.Errorf("no judge can be relied on to build and run a jury program in %s", snapshot.Language.Title),
			"write it in C, C++, Go, Java or Python, or put it in a folder with `build` and `run` scripts")
	}
	return u, err
}

func entriesOf(snapshot *program.Snapshot) (files []archive.Entry) {
	for _, file := range snapshot.Files {
		files = append(files, archive.Entry{Name: file.Name, Content: file.Content, Executable: file.Executable})
	}
	return files
}

// compiled returns a C or C++ program's files with a `build` script.
func (f Flat) compiled() []archive.Entry {
	// gnu++2a is C++20 in a spelling that GCC 8 and 9 know too.
	compiler := "g++ -O2 -std=gnu++2a"
	if f.Language == "c" {
		compiler = "gcc -O2 -std=gnu11"
	}
	return append([]archive.Entry{buildScript(fmt.Sprintf(compileScript, compiler, shell.Join(f.Sources...)))}, f.Files...)
}

func interpreted(interpreter string, snapshot *program.Snapshot) (files []archive.Entry, isFlat bool) {
	files, main := entriesOf(snapshot), snapshot.Main
	flat, err := Flatten(snapshot)
	if err == nil {
		files, main = flat.Files, flat.Files[0].Name
	}
	run := fmt.Sprintf("PYTHONHASHSEED=0 exec %s -B \"$(dirname \"$0\")\"/%s \"$@\"\n", interpreter, shell.Join(main))
	return append([]archive.Entry{buildScript(writeRun(run))}, files...), err == nil
}

// nest stores units side by side, under names that every judge keeps. The build
// script copies each into a folder, NAME.d, with its own names and modes, and
// builds it there: judges flatten folders, drop modes and link to sources.
func nest(names []string, units []unit, run string) []archive.Entry {
	var files []archive.Entry
	var script strings.Builder
	taken := Names{}
	for i, u := range units {
		home := names[i] + ".d"
		fmt.Fprintf(&script, "rm -rf %s\nmkdir %[1]s\n", home)
		hasBuild := false
		for _, file := range u.files {
			place := path.Join(home, file.Name)
			if path.Dir(place) != home {
				fmt.Fprintf(&script, "mkdir -p %s\n", shell.Join(path.Dir(place)))
			}
			isScript := file.Name == "build" || file.Name == "run"
			hasBuild = hasBuild || file.Name == "build"
			stored := archive.Entry{Name: taken.Take(names[i] + "-" + path.Base(file.Name)), Path: file.Path, Content: file.Content}
			fmt.Fprintf(&script, "cat %s > %s\n", stored.Name, shell.Join(place))
			if isScript || file.Executable {
				fmt.Fprintf(&script, "chmod +x %s\n", shell.Join(place))
			}
			files = append(files, stored)
		}
		if hasBuild {
			fmt.Fprintf(&script, "(cd %s && ./build)\nchmod +x %[1]s/run\n", home)
		}
	}
	return append([]archive.Entry{buildScript(script.String() + writeRun(run))}, files...)
}
