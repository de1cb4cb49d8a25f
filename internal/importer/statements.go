package importer

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/problem"
)

func (m *importer) copyStatements() {
	folders := map[string]bool{}
	for _, file := range m.from.Statements {
		folders[filepath.Dir(file)] = true
	}
	m.to.Statements = map[string]string{}
	for _, language := range slices.Sorted(maps.Keys(m.from.Statements)) {
		file, folder := m.from.Statements[language], "statement"
		if len(folders) > 1 {
			folder = path.Join(folder, language)
		}
		m.to.Statements[language] = path.Join(folder, filepath.Base(file))
		m.copyStatement(folder, filepath.Dir(file), filepath.Base(file))
	}
}

// copyStatement copies a statement, and each file beside or below it whose name
// it holds, as do the files so copied in turn.
func (m *importer) copyStatement(folder, dir, main string) {
	others := slices.DeleteFunc(m.usefulFiles(dir), func(name string) bool { return name == main })
	for queue := []string{main}; len(queue) > 0; queue = queue[1:] {
		file := filepath.Join(dir, queue[0])
		if !slices.Contains([]string{".tex", ".md", ".markdown", ".html", ".htm", ".css", ".sty", ".tikz"}, strings.ToLower(path.Ext(file))) {
			m.copyFile(path.Join(folder, queue[0]), file, nil)
			continue
		}
		m.copyFile(path.Join(folder, queue[0]), file, m.variantFiller())
		content, err := os.ReadFile(file)
		m.fail(err)
		text := strings.NewReplacer("%20", " ", `\begin{problem}`, "", `\end{problem}`, "").Replace(string(content))
		others = slices.DeleteFunc(others, func(name string) bool {
			// TeX finds a file without its extension, and along a search path.
			base, stem := path.Base(name), problem.Stem(name)
			named := strings.Contains(text, name) || path.Ext(file) == ".tex" &&
				(strings.Contains(text, "{"+base+"}") || strings.Contains(text, "{"+stem+"}") || strings.Contains(text, "/"+stem+"}"))
			if named {
				queue = append(queue, name)
			}
			return named
		})
	}
}

// variantFiller fills in the variants of constants, such as n.tex, which a
// manifest cannot hold.
func (m *importer) variantFiller() *strings.Replacer {
	var pairs []string
	for name, value := range m.from.Substitutions {
		if strings.Contains(name, ".") {
			pairs = append(pairs, "{{"+name+"}}", value, `\constant{`+name+"}", value)
		}
	}
	return strings.NewReplacer(pairs...)
}

func (m *importer) copyAttachments() {
	m.to.Attachments = nil
	for _, file := range m.from.Attachments {
		place := path.Join("attachments", filepath.Base(file))
		m.copyTree(place, file, m.from.Substituter())
		m.to.Attachments = append(m.to.Attachments, place)
	}
}
