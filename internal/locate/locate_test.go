package locate

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ptoolkit/ptool"
	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
)

func manifest(title string) []byte {
	return []byte("ptool: 1\nlimits: {time: 1s}\nname: " + title + "\n")
}

func workspace(t testing.TB) (Finder, string) {
	t.Helper()
	store, err := cache.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close(cache.DefaultLimit) })
	root := t.TempDir()
	for name, content := range map[string][]byte{
		"problems/sum/problem.yaml": manifest("local sum"), "problems/sum/tests/1.in": nil,
		"problems/odd/problem.yaml": []byte("name: Foreign\n"), "alone/problem.yaml": manifest("alone"), "tree/notes": nil,
	} {
		if err := fsx.WriteFile(filepath.Join(root, name), content); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(root)
	return Finder{Cache: store, Bundled: fstest.MapFS{
		"problems/sum/problem.yaml":  {Data: manifest("bundled sum")},
		"problems/tree/problem.yaml": {Data: manifest("bundled tree")},
		"solutions/tree/main.py":     {},
		"solutions/sum/main.py":      {},
	}}, root
}

func TestFind(t *testing.T) {
	finder, root := workspace(t)
	for _, test := range []struct{ from, arg, title, build string }{
		{".", "sum", "local sum", "build/sum"},
		{"tree", "sum", "local sum", "build/sum"},
		{"problems/sum/tests", "", "local sum", "build/sum"},
		{".", "alone/", "alone", "alone/build/alone"},
		{"alone", "problem.yaml", "alone", "alone/build/alone"},
		{".", "tree", "bundled tree", "build/tree"},
		{"alone", "tree", "bundled tree", "alone/build/tree"},
	} {
		t.Chdir(filepath.Join(root, test.from))
		p, err := finder.Find(t.Context(), test.arg)
		if err != nil || p.Title() != test.title || p.BuildDir != filepath.Join(root, test.build) || !finder.Names(test.arg) {
			t.Errorf("%+v: got %+v, %v", test, p, err)
		}
	}
}

func TestNotFound(t *testing.T) {
	finder, _ := workspace(t)
	for arg, want := range map[string]string{
		"": "choose from alone, odd, sum, tree", "tre": `did you mean "tree"?`, "./tree": "has no problem.yaml", "tree/notes": "no problem named",
	} {
		if _, err := finder.Find(t.Context(), arg); !errors.Is(err, ErrNotFound) || !strings.Contains(err.Error(), want) || finder.Names(arg) {
			t.Errorf("Find(%q) gives %v, want %q", arg, err, want)
		}
	}
}

func TestListKeepsBrokenProblemsAndDropsShadowedOnes(t *testing.T) {
	finder, _ := workspace(t)
	t.Chdir("alone")
	entries, err := finder.List(t.Context())
	var got []string
	for _, entry := range entries {
		got = append(got, fmt.Sprintf("%s %v %v", entry.ID, entry.Bundled, entry.Err == nil))
	}
	if want := []string{"alone false true", "odd false false", "sum false true", "tree true true"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestUnpackedCopyIsMinimalAndRepaired(t *testing.T) {
	finder, _ := workspace(t)
	for range 2 {
		p, err := finder.Find(t.Context(), "tree")
		if err != nil {
			t.Fatal(err)
		}
		if fsx.IsDir(filepath.Join(p.Dir, "../../solutions/sum")) {
			t.Error("another problem's files were unpacked")
		}
		if err := os.Remove(filepath.Join(p.Dir, "../../solutions/tree/main.py")); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryBundledProblemLoadsFromItsOwnFiles(t *testing.T) {
	finder, _ := workspace(t)
	finder.Bundled = ptool.Files
	t.Chdir(t.TempDir())
	entries, err := finder.List(t.Context())
	if err != nil || len(entries) == 0 {
		t.Fatalf("%d problems, %v", len(entries), err)
	}
	for _, entry := range entries {
		if entry.Err != nil || entry.Problem.Reference() == nil || len(entry.Problem.SelfTests) == 0 {
			t.Errorf("%s: %+v, %v", entry.ID, entry.Problem, entry.Err)
		}
	}
}

func BenchmarkFindBundled(b *testing.B) {
	finder, _ := workspace(b)
	finder.Bundled = ptool.Files
	for _, id := range finder.bundledIDs() {
		b.Run(id, func(b *testing.B) {
			for b.Loop() {
				if _, err := finder.Find(b.Context(), id); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
