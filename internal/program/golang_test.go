package program

import (
	"bufio"
	"context"
	"errors"
	"os"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/kit"
)

func TestLinkedProgramIsUsedOnlyWhileItsSourceIsIdentical(t *testing.T) {
	const text = "package p\nimport \"io\"\nfunc Solve(_ io.Reader, w io.Writer) { io.WriteString(w, \"hi\") }\n"
	options := setUp(t, files{"p/a.go": text, "p/a_test.go": "ignored"})
	embedded := fstest.MapFS{"solutions/p/a.go": {Data: []byte(text)}}
	module, err := KitModule(options.Files)
	must(t, err)
	for _, file := range module {
		embedded[file.Name] = &fstest.MapFile{Data: file.Content}
	}
	options.Files = embedded
	options.Linked = []Linked{{"solutions/p", Solution, kit.SolutionProgram(func(_ *bufio.Reader, w *bufio.Writer) { _, _ = w.WriteString("hi") })}}
	source := Source{Path: "p", Role: Solution}

	path := os.Getenv("PATH")
	t.Setenv("PATH", "")
	if !wantOutput(t, options, source, "hi").Linked {
		t.Error("the embedded source was built")
	}
	t.Setenv("PATH", path)
	for _, edit := range []files{{"p/a.go": text + "\n"}, {"p/a.go": text, "p/b.go": "package p"}} {
		write(t, edit)
		if wantOutput(t, options, source, "hi").Linked {
			t.Errorf("still linked after writing %q", edit)
		}
	}
}

func TestLinkedProgramIsAbandonedWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stuck := &Executable{Linked: true, program: func(kit.Process) int {
		cancel()
		<-t.Context().Done()
		return 0
	}}
	if _, err := stuck.Run(ctx, Call{}); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v, want %v", err, context.Canceled)
	}
}

func TestStaticBuildIsTheSameInAnyFolderAndCache(t *testing.T) {
	var digests [2]cache.Digest
	for i := range digests {
		options := setUp(t, files{"a.go": "package a\nimport \"github.com/ptoolkit/ptool/kit\"\nfunc Check(*kit.Checker) {}\n"})
		path, err := NewBuilder(options).BuildStatic(t.Context(), Source{Path: "a.go", Role: Checker}, runtime.GOARCH)
		must(t, err)
		digests[i], err = cache.SumFile(path)
		must(t, err)
	}
	if digests[0] != digests[1] {
		t.Errorf("two builds differ: %v", digests)
	}
}
