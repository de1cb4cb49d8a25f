package watch

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ptoolkit/ptool/internal/fsx"
)

func TestOutputsAreNoEdits(t *testing.T) {
	for _, c := range []struct {
		root, written string
		counts        bool
	}{
		{"p", "p/junit.xml", false},
		{"p", "p/out/junit.xml", false},
		{"p", "p/out/export.zip", false},
		{"p", "p/problem.xml", true},
		{"p", "p/data/testdata.yaml", true},
		{"p.zip", "p.zip", true},
	} {
		dir := t.TempDir()
		stateWith := func(content string) State {
			if err := fsx.WriteFile(filepath.Join(dir, c.written), []byte(content)); err != nil {
				t.Fatal(err)
			}
			state := NewState()
			state.AddFailure(filepath.Join(dir, c.root), os.ErrInvalid)
			return state
		}
		before := stateWith("old")
		if changed := stateWith("longer").Since(before); len(changed) > 0 != c.counts {
			t.Errorf("writing %s changed %q", c.written, changed)
		}
	}
}
