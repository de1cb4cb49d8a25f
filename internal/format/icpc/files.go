package icpc

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/foreign"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/textfile"
)

// Links can make a small folder endless.
const (
	maxDepth   = 32
	maxEntries = 1 << 20
)

// An entry is a file or folder, or a sound link to one.
type entry struct {
	// name is the last element of place, its path in the package.
	name, place string
	// target is the absolute path, with every link resolved.
	target string
	isDir  bool
}

func (r *reader) path(place string) string  { return filepath.Join(r.Dir, filepath.FromSlash(place)) }
func (r *reader) hasFile(place string) bool { return fsx.IsFile(r.path(place)) }

// list returns a folder's entries by name, without litter and dangling links.
// A folder that is absent has none.
func (r *reader) list(folder string) []entry {
	if r.err != nil || !fsx.IsDir(r.path(folder)) {
		return nil
	}
	dir, err := filepath.EvalSymlinks(r.path(folder))
	r.fail(err)
	found, err := os.ReadDir(dir)
	r.fail(err)
	if r.entriesSeen += len(found); r.entriesSeen > maxEntries {
		r.fail(fmt.Errorf("%s: the package has more than %d files", folder, maxEntries))
	}
	if strings.Count(folder, "/") > maxDepth {
		r.fail(hint.With(fmt.Errorf("%s: folders are nested more than %d deep", folder, maxDepth), "look for a link to a folder above itself"))
	}
	var entries []entry
	for _, file := range found {
		target, mode := filepath.Join(dir, file.Name()), file.Type()
		if mode&fs.ModeSymlink != 0 {
			info, err := os.Stat(target)
			if err != nil {
				continue
			}
			mode = info.Mode()
			target, err = filepath.EvalSymlinks(target)
			r.fail(err)
		}
		if (mode.IsDir() || mode.IsRegular()) && !problem.IsLitter(file.Name()) {
			entries = append(entries, entry{file.Name(), path.Join(folder, file.Name()), target, mode.IsDir()})
		}
	}
	return entries
}

// filesOf returns the files of a program, which is one file or a folder.
func (r *reader) filesOf(program entry) []entry {
	if !program.isDir {
		return []entry{program}
	}
	var files []entry
	for _, e := range r.list(program.place) {
		files = append(files, r.filesOf(e)...)
	}
	return files
}

// text reads a typed file. One that is absent is empty.
func (r *reader) text(place string) string {
	if !r.hasFile(place) {
		return ""
	}
	text, err := textfile.Read(r.path(place))
	r.fail(err)
	return text
}

// checkLinks allows links within the enclosing Git repository, else the enclosing
// contest, else the package. A dangling one is fatal only where doing without the
// file would change verdicts.
func (r *reader) checkLinks() {
	boundary := cmp.Or(foreign.Enclosing(r.Dir, ".git"), foreign.Enclosing(r.Dir, "contest.yaml", "problems.yaml"), r.Dir)
	r.fail(foreign.CheckLinks(r.Dir, boundary, func(place string) bool {
		name := path.Base(place)
		isNeeded := name == timeLimitFile || name == iniFile || path.Ext(name) == ".yaml" ||
			strings.HasPrefix(place, "output_validator") || strings.HasPrefix(place, "include")
		if !isNeeded && !problem.IsLitter(name) {
			r.errorAt(place, "the link leads to nothing")
		}
		return isNeeded
	}))
}

// maxSource is how much of a file is searched for a tag or a title.
const maxSource = 1 << 20

// head returns the start of a file of any encoding. One that cannot be read is
// reported when it is used.
func head(file entry) string {
	opened, err := os.Open(file.target)
	if err != nil {
		return ""
	}
	defer opened.Close()
	content, _ := io.ReadAll(io.LimitReader(opened, maxSource))
	return string(content)
}
