package pack

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/shell"
)

// javaLandmark matches comments and literals too, so that they are passed over.
var javaLandmark = lazy.Regexp(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{}]` +
	`|\bpackage\s+([\pL\w$.]+)|\b(public\s+(?:[a-z-]+\s+)*?)?(?:class|interface|enum|record)\s+([\pL\w$]+)|(\bvoid\s+main\s*\()`)

// A javaFile is what a source file declares at its top level.
type javaFile struct {
	// name is the only file name under which javac accepts it.
	name string
	// mains holds the full names of the classes that have a main method.
	mains []string
}

func readJava(file program.File) javaFile {
	java := javaFile{name: strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name)) + ".java"}
	depth, prefix, class := 0, "", ""
	for _, match := range javaLandmark().FindAllStringSubmatch(string(file.Content), -1) {
		switch {
		case match[0] == "{":
			depth++
		case match[0] == "}":
			depth--
		case match[1] != "":
			prefix = match[1] + "."
		case match[3] != "" && depth == 0:
			if class = match[3]; match[2] != "" {
				java.name = class + ".java"
			}
		case match[4] != "" && depth == 1:
			java.mains = append(java.mains, prefix+class)
		}
	}
	return java
}

func withoutBOM(content []byte) []byte { return bytes.TrimPrefix(content, []byte("\uFEFF")) }

func javaProgram(snapshot *program.Snapshot) ([]archive.Entry, error) {
	var files []archive.Entry
	var sources, mains []string
	for _, file := range snapshot.Files {
		java := readJava(file)
		name := path.Join("src", path.Dir(file.Name), java.name)
		files = append(files, archive.Entry{Name: name, Content: withoutBOM(file.Content)})
		sources, mains = append(sources, name), append(mains, java.mains...)
	}
	if len(mains) > 1 {
		mains = slices.DeleteFunc(mains, func(class string) bool {
			short := class[strings.LastIndex(class, ".")+1:]
			return short != "Main" && (len(files) > 1 || short+".java" != path.Base(files[0].Name))
		})
	}
	if len(mains) != 1 {
		return nil, hint.With(errors.New("cannot tell which Java class to run"), "give one top-level class a main method, and name it Main")
	}
	run := fmt.Sprintf("exec java -Xss64m -Xmx1g -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -cp \"$(dirname \"$0\")/classes\" %s \"$@\"\n", shell.Join(mains[0]))
	compile := "mkdir -p classes\njavac -J-Xmx1g -J-XX:+UseSerialGC -J-XX:-UsePerfData -encoding UTF-8 -d classes " + shell.Join(sources...) + "\n"
	return append([]archive.Entry{buildScript(compile + writeRun(run))}, files...), nil
}
