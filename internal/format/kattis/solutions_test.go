package kattis

import (
	"path"
	"testing"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/problem"
)

// The class to run is found from the file's name, which a number would change.
func TestSolutionsOfOneNameKeepItWhereItNamesAClass(t *testing.T) {
	for language, file := range map[string]string{"java": "Main.java", "kotlin": "Main.kt"} {
		w, names := &writer{Package: pack.NewPackage(), problem: &problem.Problem{}}, pack.Names{}
		for _, author := range []string{"a", "b"} {
			w.addSubmission(submission{
				Solution: problem.Solution{Name: author + "/" + file},
				Flat:     pack.Flat{Language: language, Files: []archive.Entry{{Name: file}}},
				folder:   acceptedFolder,
			}, names)
		}
		first, second := w.Entries[0].Name, w.Entries[1].Name
		if first == second || path.Base(first) != file || path.Base(second) != file {
			t.Errorf("the solutions are at %s and %s, want two files named %s", first, second, file)
		}
	}
}
