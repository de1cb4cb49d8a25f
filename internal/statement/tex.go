package statement

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
)

//go:embed preamble.tex
var preamble string

// A Source is a LaTeX document and the files that must lie beside it.
type Source struct {
	Text  []byte
	Files Files
	// Unicode says that the text needs LuaLaTeX or XeLaTeX.
	Unicode bool
}

// TeX returns a standalone document with limits and samples. Several documents
// make a booklet with a cover.
func TeX(docs ...Document) (Source, error) {
	source := Source{Files: Files{}}
	var body strings.Builder
	if len(docs) > 1 {
		body.WriteString(coverTeX(docs))
	}
	for i, doc := range docs {
		if direction(doc.language()) == "rtl" {
			return Source{}, fmt.Errorf("%s: ptool cannot typeset right-to-left text; use --format html, and print the page", doc.Path)
		}
		m, err := read(doc, ownTeX)
		if err != nil {
			return Source{}, err
		}
		fmt.Fprintf(&body, "\\begingroup\\typeout{ptool problem %d}\\label{ptool:%[1]d}\\setcounter{figure}{0}\\setcounter{table}{0}\\setcounter{footnote}{0}\n", i)
		if len(m.files) > 0 {
			folder := m.files.folderName()
			for name, data := range m.files {
				source.Files[folder+"/"+name] = data
			}
			body.WriteString(`\ptoolfolder{` + folder + "}\n")
		}
		body.WriteString(problemTeX(doc, m) + "\\clearpage\\endgroup\n")
	}
	fonts, unicode := fontsFor(body.String())
	source.Unicode = unicode
	source.Text = fmt.Appendf(nil, "\\documentclass[11pt]{article}\n%s%s%s\\begin{document}\n%s\\end{document}\n",
		fonts, preamble, packagesFor(body.String()), body.String())
	return source, nil
}

func coverTeX(docs []Document) string {
	var cover strings.Builder
	fmt.Fprintf(&cover, "\\thispagestyle{empty}\\vspace*{3cm}\n{\\centering\\Huge\\bfseries %s\\par}\\vspace{2cm}\n", ownTeX.text(bookletTitle(docs)))
	cover.WriteString("{\\Large\\renewcommand{\\arraystretch}{1.35}\\begin{longtable}{lp{10cm}r}\n")
	for i, doc := range docs {
		fmt.Fprintf(&cover, "\\textbf{%s}&%s\\dotfill&\\pageref{ptool:%d}\\\\\n", ownTeX.text(doc.Label), ownTeX.text(doc.Title), i)
	}
	cover.WriteString("\\end{longtable}}\\clearpage\n")
	return cover.String()
}

func problemTeX(doc Document, m manuscript) string {
	var out strings.Builder
	w, heading := wordsFor(doc.language()), ownTeX.text(doc.heading())
	fmt.Fprintf(&out, "\\renewcommand{\\ptoolcontest}{%s}\\renewcommand{\\ptoolproblem}{%s}\n", ownTeX.text(brief(doc.Contest)), ownTeX.text(brief(doc.heading())))
	var limits []string
	if doc.Time > 0 {
		limits = append(limits, fmt.Sprintf(`%s: \textbf{%s s}`, w.timeLimit, seconds(doc.Time)))
	}
	if doc.Memory > 0 {
		limits = append(limits, fmt.Sprintf(`%s: \textbf{%s}`, w.memoryLimit, memory(doc.Memory)))
	}
	fmt.Fprintf(&out, "{\\centering{\\LARGE\\bfseries %s\\par}\n%s\\par}\\medskip\\hrule\\medskip\n\n", heading, strings.Join(limits, `\qquad `))
	shown := 0
	samples := func(count int) (tex string) {
		for ; count > 0 && shown < len(doc.Samples); count, shown = count-1, shown+1 {
			tex += sampleTeX(doc, shown)
		}
		return tex
	}
	placed := slices.ContainsFunc(m.sections, func(s section) bool { return rewrite(s.body, sampleCommands, 0, drop) != s.body })
	for _, s := range m.sections {
		if s.role == notesRole && !placed {
			out.WriteString(samples(len(doc.Samples)))
		}
		out.WriteString(rewrite(s.tex(), sampleCommands, 0, func(c call) string {
			if c.name == `\nextsample` {
				return samples(1)
			}
			return samples(len(doc.Samples))
		}))
	}
	out.WriteString(samples(len(doc.Samples)))
	if doc.Source != "" {
		fmt.Fprintf(&out, "\\par\\nopagebreak{\\footnotesize %s: %s\\par}\n", w.source, ownTeX.text(doc.Source))
	}
	return out.String()
}

// brief keeps a name within its half of the page's foot.
func brief(name string) string {
	const most = 42
	if characters := []rune(name); len(characters) > most {
		return string(characters[:most-1]) + "…"
	}
	return name
}

// Write puts the document at path and its files beside it.
func (s Source) Write(path string) error {
	for name, data := range s.Files {
		if err := fsx.WriteFile(filepath.Join(filepath.Dir(path), filepath.FromSlash(name)), data); err != nil {
			return err
		}
	}
	return fsx.WriteFile(path, s.Text)
}
