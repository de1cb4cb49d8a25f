package icpc

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
)

// readStatements prefers, for each language, a source to what was made from it.
func (r *reader) readStatements() {
	r.Statements = map[string]string{}
	files := slices.Concat(r.list("statement"), r.list("problem_statement"), r.list("."))
	for _, extension := range []string{".md", ".tex", ".html", ".pdf"} {
		for _, file := range files {
			stem, ok := strings.CutSuffix(file.name, extension)
			base, language, _ := strings.Cut(stem, ".")
			if language = cmp.Or(language, "en"); ok && base == "problem" && !file.isDir && r.Statements[language] == "" {
				r.Statements[language] = r.path(file.place)
				r.nameFromStatement(language, file)
			}
		}
	}
}

var problemName = lazy.Regexp(`(?m)^\s*\\problemname\{([^{}\\]+)\}`)

// nameFromStatement serves legacy packages, whose title is often only there.
func (r *reader) nameFromStatement(language string, file entry) {
	if r.Names[language] != "" || path.Ext(file.name) != ".tex" {
		return
	}
	if match := problemName().FindStringSubmatch(head(file)); match != nil {
		r.Names[language] = strings.TrimSpace(strings.ToValidUTF8(match[1], "?"))
	}
}

func (r *reader) readAttachments() {
	for _, e := range r.list("attachments") {
		if e.isDir {
			r.warnAt(e.place, "a folder of attachments is left out")
		} else {
			r.Attachments = append(r.Attachments, r.path(e.place))
		}
	}
}
