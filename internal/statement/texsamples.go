package statement

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/width"
)

// How many typewriter characters fit in half a line, and in a whole one.
const (
	halfColumns = 41
	fullColumns = 85
)

// boxLines cuts text into rows of LaTeX. An arrow marks a line that goes on.
func boxLines(text string, columns int) (rows []string, wrapped bool) {
	for line := range strings.Lines(text) {
		var row strings.Builder
		mark, used := "", 0
		for _, c := range strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ") {
			if used >= columns {
				rows = append(rows, mark+`\texttt{`+ownTeX.code(row.String())+"}")
				row.Reset()
				mark, used, wrapped = `\ptoolwrap`, 2, true
			}
			row.WriteRune(c)
			if used++; width.LookupRune(c).Kind() == width.EastAsianWide {
				used++
			}
		}
		rows = append(rows, mark+`\texttt{`+ownTeX.code(row.String())+"}")
	}
	return rows, wrapped
}

// box frames rows so that a page can end between them, though not in a short box.
func box(columns, head string, rows []string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "\\ptoolroom{%d}\n{\\small\\begin{longtable}{%s}\n%s\\hline\\endhead\n\\hline\\endfoot\n", min(len(rows), 15)+4, columns, head)
	for _, row := range rows {
		out.WriteString(row + "\\\\\n")
	}
	out.WriteString("\\end{longtable}}\n\n")
	return out.String()
}

func boxTitle(words string) string {
	return `\multicolumn{1}{@{}l}{\textbf{` + ownTeX.text(words) + "}}"
}

func textBox(title, text string) string {
	rows, _ := boxLines(cmp.Or(text, "\n"), fullColumns)
	if title != "" {
		title = boxTitle(title) + `\\`
	}
	return box(`|p{\ptoolfull}|`, title, rows)
}

const twoColumns = `|p{\ptoolhalf}|p{\ptoolhalf}|`

func sampleTeX(doc Document, index int) string {
	sample, w, number := doc.Samples[index], wordsFor(doc.language()), sampleNumber(doc, index)
	if sample.Dialogue != nil {
		return dialogueTeX(sample.Dialogue, dialogueWordsFor(doc.language()), number)
	}
	left, leftWrapped := boxLines(sample.Input, halfColumns)
	right, rightWrapped := boxLines(sample.Output, halfColumns)
	if leftWrapped || rightWrapped {
		return textBox(w.sampleInput+number, sample.Input) + textBox(w.sampleOutput+number, sample.Output)
	}
	rows := make([]string, max(len(left), len(right), 1))
	left, right = append(left, rows[len(left):]...), append(right, rows[len(right):]...)
	for i := range rows {
		rows[i] = left[i] + "&" + right[i]
	}
	return box(twoColumns, boxTitle(w.sampleInput+number)+"&"+boxTitle(w.sampleOutput+number)+`\\`, rows)
}

func dialogueTeX(passes []Pass, w dialogueWords, number string) string {
	var out strings.Builder
	for i, pass := range passes {
		var rows []string
		for _, turn := range pass {
			lines, _ := boxLines(turn.Text+"\n", halfColumns)
			for _, line := range lines {
				if turn.Written {
					rows = append(rows, "&"+line)
				} else {
					rows = append(rows, line+"&")
				}
			}
		}
		head := fmt.Sprintf(`\multicolumn{2}{@{}l}{\textbf{%s}}\\\hline\textit{%s}&\textit{%s}\\`,
			ownTeX.text(w.heading(number, i, len(passes))), w.read, w.write)
		out.WriteString(box(twoColumns, head, rows))
	}
	return out.String()
}
