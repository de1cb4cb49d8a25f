package scaffold

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/textfile"
	"github.com/ptoolkit/ptool/schemas"
)

const (
	// supportDir holds what only editors read.
	supportDir = ".ptool"
	kitDir     = supportDir + "/go"
	schemaMark = "# yaml-language-server: $schema="
)

const goModule = `// This lets an editor find kit. ptool builds without it.
module problem

go 1.22

require github.com/ptoolkit/ptool v0.0.0

replace github.com/ptoolkit/ptool => ./` + kitDir + "\n"

// Support is what lets an editor complete and check the files of a problem or contest.
type Support struct {
	// Manifest is a path.
	Manifest string
	Contest  bool
	// Kit holds kit/*.go, or is nil for a problem without Go.
	Kit fs.FS
}

func (s Support) schema() (name string, content []byte) {
	if s.Contest {
		return supportDir + "/contest.schema.json", schemas.Contest
	}
	return supportDir + "/problem.schema.json", schemas.Problem
}

// files returns the supporting files, and the manifest with the line that names its schema.
func (s Support) files(manifest []byte) (map[string][]byte, error) {
	name, schema := s.schema()
	files := map[string][]byte{name: schema}
	if manifest = textfile.Decode(manifest); !bytes.Contains(manifest, []byte(schemaMark)) {
		end := "\n"
		if bytes.Contains(manifest, []byte("\r\n")) {
			end = "\r\n"
		}
		files[filepath.Base(s.Manifest)] = append([]byte(schemaMark+name+end), manifest...)
	}
	if s.Kit == nil {
		return files, nil
	}
	module, err := program.KitModule(s.Kit)
	for _, file := range module {
		files[path.Join(kitDir, file.Name)] = file.Content
	}
	files["go.mod"] = []byte(goModule)
	return files, err
}

// Write brings the files up to date, and lists them. A go.mod that is there stays as it is.
func (s Support) Write() ([]string, error) {
	manifest, err := os.ReadFile(s.Manifest)
	if err != nil {
		return nil, err
	}
	files, err := s.files(manifest)
	if err != nil {
		return nil, err
	}
	dir := filepath.Dir(s.Manifest)
	if fsx.IsFile(filepath.Join(dir, "go.mod")) {
		delete(files, "go.mod")
	}
	// A file that an older kit had would not compile beside the new ones.
	if err := os.RemoveAll(filepath.Join(dir, kitDir)); err != nil {
		return nil, err
	}
	for name, content := range files {
		if err := fsx.WriteFile(filepath.Join(dir, name), content); err != nil {
			return nil, err
		}
	}
	return listed(files), nil
}

// listed names the files in order, but kit's by their folder.
func listed(files map[string][]byte) []string {
	names := slices.Sorted(maps.Keys(files))
	for i, name := range names {
		if strings.HasPrefix(name, kitDir+"/") {
			names[i] = kitDir + "/"
		}
	}
	return slices.Compact(names)
}
