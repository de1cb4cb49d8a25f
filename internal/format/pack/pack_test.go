package pack

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/suite"
)

func TestFailedOrInterruptedReplayLeavesTheEarlierZip(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	for _, replay := range []func(archive.Folder) error{
		func(archive.Folder) error { return errors.New("a verdict changed") },
		func(archive.Folder) error { interrupt(); return nil },
	} {
		out := filepath.Join(t.TempDir(), "a.zip")
		if err := os.WriteFile(out, []byte("earlier"), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := (&Job{Scratch: t.TempDir()}).publish(ctx, []archive.Entry{{Name: "a"}}, out, replay); err == nil {
			t.Error("the export succeeded")
		}
		content, _ := os.ReadFile(out)
		if files, _ := os.ReadDir(filepath.Dir(out)); string(content) != "earlier" || len(files) != 1 {
			t.Errorf("the folder holds %v, and the zip %q", files, content)
		}
	}
}

func TestTestNamesSortInJudgingOrder(t *testing.T) {
	tests := []suite.Test{{Test: judge.Test{Name: "sample/001-z"}, Sample: true}}
	for i := range 1200 {
		tests = append(tests, suite.Test{Test: judge.Test{Name: fmt.Sprint("secret/", i), Group: []string{"small", "big one"}[i/600]}})
	}
	names := FlatTestNames(tests)
	if !slices.IsSorted(names) || names[0] != "sample/0001-z" || names[1200] != "secret/1200-big_one-1199" {
		t.Errorf("names = %q … %q", names[:3], names[1200])
	}
}

func TestFlattenKeepsEachIncludePointingAtItsFile(t *testing.T) {
	cpp, _ := program.LanguageNamed("cpp")
	file := func(name, content string) program.File {
		return program.File{Name: name, Origin: "/contest/" + name, Content: []byte(content)}
	}
	flat, err := Flatten(&program.Snapshot{
		Language: cpp, Main: "src/my check.C", Sources: []string{"src/my check.C"}, Include: []string{"inc"},
		Files: []program.File{
			file("a/util.h", "#include \"../b/Util.h\"\r\n#include \"lib.cpp\"\r\n"),
			file("b/Util.h", "#include \"/contest/inc/run\"\n"),
			file("inc/lib.cpp", ""),
			file("inc/run", ""),
			file("src/my check.C", "\uFEFF#include \"../a/util.h\"\n # include <lib.cpp>\n#include <vector>\nputs(\"lib.cpp\");\n"),
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, entry := range flat.Files {
		got[entry.Name] = string(entry.Content)
	}
	want := map[string]string{
		"my_check.cpp": "\uFEFF#include \"util-2.h\"\n # include \"lib.cpp.h\"\n#include <vector>\nputs(\"lib.cpp\");\n",
		"util-2.h":     "#include \"Util.h\"\r\n#include \"lib.cpp.h\"\r\n",
		"Util.h":       "#include \"run-2\"\n",
		"lib.cpp.h":    "",
		"run-2":        "",
	}
	if diff := cmp.Diff(want, got); diff != "" || !slices.Equal(flat.Sources, []string{"my_check.cpp"}) {
		t.Errorf("sources = %q, files (-want +got):\n%s", flat.Sources, diff)
	}
}
