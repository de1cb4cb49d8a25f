package archive

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, content, 0o700))
	return path
}

func TestEntriesSurviveAndTheirOrderChangesNoByte(t *testing.T) {
	large := bytes.Repeat([]byte("0123456789\n"), 50_000)
	entries := []Entry{{Name: "z/large", Path: save(t, large)}, {Name: "z/"}, {Name: "build", Content: []byte("x"), Executable: true}}
	var first, second bytes.Buffer
	must(t, Write(t.Context(), &first, entries, func(int, int) {}))
	slices.Reverse(entries)
	must(t, Write(t.Context(), &second, entries, func(int, int) {}))
	if !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Error("the zips differ")
	}
	folder, err := Unpack(t.Context(), save(t, first.Bytes()), t.TempDir())
	must(t, err)
	if want := []string{"build", "z/", "z/large"}; !slices.Equal(folder.Names, want) {
		t.Errorf("names = %q, want %q", folder.Names, want)
	}
	if got, _ := os.ReadFile(folder.Path("z/large")); !bytes.Equal(got, large) {
		t.Error("the large file changed")
	}
	for name, want := range map[string]bool{"build": true, "z/large": false} {
		info, err := os.Stat(folder.Path(name))
		must(t, err)
		if got := info.Mode()&0o100 != 0; got != want {
			t.Errorf("%s: executable = %v, want %v", name, got, want)
		}
	}
}

func TestWriteRefusesBadNamesAndStopsWhenInterrupted(t *testing.T) {
	for _, entries := range [][]Entry{{{Name: "a"}, {Name: "a"}}, {{Name: "../a"}}, {{Name: "/a"}}} {
		if Write(t.Context(), io.Discard, entries, func(int, int) {}) == nil {
			t.Errorf("wrote %v", entries)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Write(ctx, io.Discard, []Entry{{Name: "a"}}, func(int, int) {}); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v, want an interruption", err)
	}
}

func TestUnpackStaysInItsFolder(t *testing.T) {
	// "a>b" is a link from a to b.
	for entries, culprit := range map[string]string{
		"a b>a":        "",
		"../x":         "../x",
		"a a":          "a",
		"a>..":         "a",
		"a>missing":    "a",
		"a>.. a/x":     "a/x",
		"a>../x a":     "a",
		"d/a>.. b>d/a": "",
	} {
		var content bytes.Buffer
		writer := zip.NewWriter(&content)
		for entry := range strings.FieldsSeq(entries) {
			name, target, isLink := strings.Cut(entry, ">")
			header := &zip.FileHeader{Name: name}
			if isLink {
				header.SetMode(fs.ModeSymlink | 0o777)
			}
			to, err := writer.CreateHeader(header)
			must(t, err)
			_, err = io.WriteString(to, target)
			must(t, err)
		}
		must(t, writer.Close())
		outside := t.TempDir()
		inside := filepath.Join(outside, "inside")
		must(t, os.Mkdir(inside, 0o777))
		_, err := Unpack(t.Context(), save(t, content.Bytes()), inside)
		if (err == nil) != (culprit == "") || err != nil && !strings.Contains(err.Error(), `"`+culprit+`"`) {
			t.Errorf("%s: error = %v, want one about %q", entries, err, culprit)
		}
		if found, _ := os.ReadDir(outside); len(found) != 1 {
			t.Errorf("%s: wrote outside the folder: %v", entries, found)
		}
	}
}
