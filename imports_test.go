package ptool

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/ptoolkit/ptool"

// layers holds the packages of each row of the table in docs/architecture.md.
// A name that ends in "/…" takes in all the packages below it.
type layers [][]string

func readLayers(t *testing.T) (rows layers) {
	t.Helper()
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range regexp.MustCompile("(?m)^\\| `(.*?)` \\|").FindAllStringSubmatch(string(page), -1) {
		rows = append(rows, strings.Split(row[1], "`, `"))
	}
	return rows
}

// depth returns the first row that has the package, or -1.
func (rows layers) depth(pkg string) int {
	return slices.IndexFunc(rows, func(row []string) bool {
		return slices.ContainsFunc(row, func(name string) bool {
			root, isTree := strings.CutSuffix(name, "/…")
			return pkg == name || isTree && within(pkg, root)
		})
	})
}

func within(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(pkg+"/", root+"/") })
}

// importGraph reads the non-test files of every system. It names the module's
// own packages by their folders, and the root package ".".
func importGraph(t *testing.T) map[string][]string {
	t.Helper()
	graph := map[string][]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (name == "build" || entry.Name() == "testdata" || name != "." && name[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		imports := graph[path.Dir(name)]
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if within(imported, module) {
				imported = path.Join(".", strings.TrimPrefix(imported, module))
			}
			imports = append(imports, imported)
		}
		slices.Sort(imports)
		graph[path.Dir(name)] = slices.Compact(imports)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

func TestImportsPointDownTheTable(t *testing.T) {
	rows, graph := readLayers(t), importGraph(t)
	for pkg, imports := range graph {
		if rows.depth(pkg) < 0 {
			t.Errorf("%s has no row in docs/architecture.md", pkg)
		}
		for _, imported := range imports {
			if _, own := graph[imported]; own && rows.depth(imported) < rows.depth(pkg) {
				t.Errorf("%s imports %s, which is above it in docs/architecture.md", pkg, imported)
			}
		}
	}
	for _, name := range slices.Concat(rows...) {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(graph)), func(pkg string) bool { return layers{{name}}.depth(pkg) == 0 }) {
			t.Errorf("docs/architecture.md lists %s, which is no package", name)
		}
	}
}

// kit and the programs built on it are flattened into one file for a judge.
func TestKitAndBundledProgramsStandAlone(t *testing.T) {
	graph := importGraph(t)
	for pkg, imports := range graph {
		if !within(pkg, "kit", "solutions", "generators", "validators", "checkers") || pkg == "checkers/standard" {
			continue
		}
		for _, imported := range imports {
			_, own := graph[imported]
			host, _, _ := strings.Cut(imported, "/")
			if imported != "kit" && (own || strings.Contains(host, ".")) {
				t.Errorf("%s imports %s, which is neither kit nor in the standard library", pkg, imported)
			}
		}
	}
}
