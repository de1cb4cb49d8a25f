package importer

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ptoolkit/ptool/internal/crlf"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/problem"
)

// maxDepth ends a loop of links.
const maxDepth = 32

const converted = "converted to LF line ends, without a BOM"

// filesBelow lists the files in and below dir, through links, as slash paths
// from there. A link that leads nowhere counts as a file.
func filesBelow(dir string, skip func(name string) bool) ([]string, error) {
	var names []string
	var visit func(folder string, above []fs.FileInfo) error
	visit = func(folder string, above []fs.FileInfo) error {
		info, err := os.Stat(filepath.Join(dir, folder))
		if err != nil || !info.IsDir() || len(above) > maxDepth || slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			names = append(names, folder)
			return nil //nolint:nilerr // Whoever opens the file reports it.
		}
		entries, err := os.ReadDir(filepath.Join(dir, folder))
		for _, entry := range entries {
			if name := path.Join(folder, entry.Name()); err == nil && !skip(name) {
				err = visit(name, append(above, info))
			}
		}
		return err
	}
	err := visit(".", nil)
	return names, err
}

// usefulFiles is filesBelow without litter and broken links.
func (m *importer) usefulFiles(dir string) []string {
	names, err := filesBelow(dir, func(name string) bool { return problem.IsLitter(path.Base(name)) })
	m.fail(err)
	return slices.DeleteFunc(names, func(name string) bool { return !fsx.IsFile(filepath.Join(dir, name)) })
}

func resolved(file string) string {
	target, _ := filepath.EvalSymlinks(file)
	return cmp.Or(target, file)
}

func (m *importer) carry(file string) {
	m.carried[resolved(m.from.Original(file))] = true
}

// label names an original file as the package does.
func (m *importer) label(file string) string {
	return m.jury.Label(problem.Program{Path: m.from.Original(file)})
}

func (m *importer) staged(place string) string { return filepath.Join(m.staging, place) }

// isFree reports whether content can go to place. Letter case makes no
// difference, as on some file systems.
func (m *importer) isFree(place string, content []byte) bool {
	held, taken := m.written[strings.ToLower(place)]
	return !taken || held == fmt.Sprint(place, sha256.Sum256(content))
}

func (m *importer) put(place string, content []byte, executable bool) {
	if !m.isFree(place, content) {
		m.fail(fmt.Errorf("two different files would both become %s; rename one in the package", place))
	}
	mode := os.FileMode(0o666)
	if executable || bytes.HasPrefix(content, []byte("#!")) {
		mode = 0o777
	}
	m.written[strings.ToLower(place)] = fmt.Sprint(place, sha256.Sum256(content))
	m.fail(fsx.Stage(m.staged(place), bytes.NewReader(content), mode))
}

// copyFile copies a file, and passes its content through edit if that is not nil.
func (m *importer) copyFile(place, file string, edit *strings.Replacer) {
	content, err := os.ReadFile(file)
	m.fail(err)
	if edit != nil && bytes.IndexByte(content, 0) < 0 {
		if edited := edit.Replace(string(content)); edited != string(content) {
			content = []byte(edited)
			m.note(constantsFilled, m.label(file))
		}
	}
	info, err := os.Stat(file)
	m.put(place, content, err == nil && info.Mode()&0o100 != 0)
	m.carry(file)
}

// plain returns a test's content without a BOM, and with LF line ends.
func plain(r io.Reader) io.Reader {
	return crlf.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
}

// digestOf identifies the plain content of a file. Without a file it is empty.
func (m *importer) digestOf(file string) string {
	if file == "" {
		return ""
	}
	source, err := os.Open(file)
	if m.fail(err); err != nil {
		return ""
	}
	defer source.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, plain(source))
	m.fail(err)
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// copyData copies a test's file as plain text, and returns its place, or ""
// without a file.
func (m *importer) copyData(place, file string) string {
	if file == "" || m.err != nil {
		return ""
	}
	source, err := os.Open(file)
	if m.fail(err); err != nil {
		return ""
	}
	defer source.Close()
	m.fail(fsx.Stage(m.staged(place), plain(source), 0o666))
	before, _ := source.Seek(0, io.SeekCurrent)
	if after, err := os.Stat(m.staged(place)); err == nil && after.Size() != before || m.from.Originals[file] != "" {
		m.note(converted, m.label(file))
	}
	m.carry(file)
	return place
}
