package polygon

import (
	"path/filepath"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/foreign"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/problem"
)

func (r *reader) checkLinks() {
	r.fail(foreign.CheckLinks(r.Dir, r.boundary, func(place string) bool { return !problem.IsLitter(filepath.Base(place)) }))
}

// file returns the absolute path of a place, or "" if no file is there.
func (r *reader) file(place string) string {
	if place == "" {
		return ""
	}
	local := strings.ReplaceAll(place, `\`, "/")
	path := filepath.Join(r.Dir, local)
	if real, err := filepath.EvalSymlinks(path); !filepath.IsLocal(local) || err == nil && !fsx.Within(r.boundary, real) {
		r.refuse("put the file into the package, and give its path from there", "the path %.200q leaves the package", place)
		return ""
	}
	if !fsx.IsFile(path) {
		return ""
	}
	return path
}

// data is file for a test or an answer, with LF line ends.
func (r *reader) data(place string) string {
	path := r.file(place)
	if path == "" || r.converter == nil || r.err != nil {
		return path
	}
	converted, err := r.converter.withLF(path)
	if r.fail(err); converted != path {
		r.Originals[converted] = path
	}
	return converted
}
