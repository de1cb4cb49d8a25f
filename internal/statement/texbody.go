package statement

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	extra "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"github.com/ptoolkit/ptool/internal/statement/markup"
	"github.com/ptoolkit/ptool/internal/statement/mathml"
)

// A texWriter turns Markdown nodes into LaTeX. It keeps its first error.
type texWriter struct {
	dialect
	tree  *markup.Tree
	files Files
	err   error
}

func readMarkdown(doc Document, d dialect) (manuscript, error) {
	tree, err := markup.Parse(doc.Path, doc.Constants)
	if err != nil {
		return manuscript{}, err
	}
	w := &texWriter{dialect: d, tree: tree, files: Files{}}
	var sections []section
	var body strings.Builder
	open := section{role: legendRole}
	for block := tree.Root.FirstChild(); block != nil; block = block.NextSibling() {
		if heading, ok := block.(*ast.Heading); ok {
			if r := roleOf(tree.PlainText(heading), doc.language()); r != otherRole || heading.Level <= 2 {
				open.body = body.String()
				sections, open = append(sections, open), section{role: r, heading: w.children(heading)}
				body.Reset()
				continue
			}
		}
		body.WriteString(w.node(block))
	}
	open.body = body.String()
	return manuscript{append(sections, open), w.files}, w.err
}

func (w *texWriter) children(parent ast.Node) string {
	var out strings.Builder
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		out.WriteString(w.node(child))
	}
	return out.String()
}

func environment(name, body string) string {
	return `\begin{` + name + "}\n" + strings.TrimRight(body, "\n") + "\n" + `\end{` + name + "}\n\n"
}

func (w *texWriter) node(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		if n.ChildCount() == 1 && n.FirstChild().Kind() == markup.KindImage {
			return environment("center", w.children(n))
		}
		return w.children(n) + "\n\n"
	case *ast.Heading:
		if w.dialect == polygonTeX {
			return `\textbf{` + w.children(n) + "}\n\n"
		}
		return `\subsection*{` + w.children(n) + "}\n"
	case *ast.Blockquote:
		if w.dialect == polygonTeX {
			return w.children(n)
		}
		return environment("quote", w.children(n))
	case *ast.ThematicBreak:
		return environment("center", "* * *")
	case *ast.List:
		return w.list(n)
	case *ast.LinkReferenceDefinition, *extra.FootnoteBacklink:
		return ""
	case *extra.FootnoteList:
		return w.children(n)
	case *extra.Footnote:
		// A note stands at the end, because \footnote fails in tables and on Polygon.
		return fmt.Sprintf("$^{%d}$ %s", n.Index, w.children(n))
	case *extra.FootnoteLink:
		return fmt.Sprintf("$^{%d}$", n.Index)
	case *extra.Table:
		return w.table(n)
	case *markup.Listing:
		return w.listing(n.Value)
	case *markup.MathBlock:
		return w.math(n, n.TeX, true) + "\n"
	}
	return w.inline(node)
}

func (w *texWriter) inline(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Text:
		text := w.tree.PlainText(n)
		if n.HardLineBreak() {
			return w.text(strings.TrimSuffix(text, " ")) + `\\{}` + "\n"
		} else if n.SoftLineBreak() {
			return w.text(strings.TrimSuffix(text, " ")) + "\n"
		}
		return w.text(text)
	case *ast.String:
		return w.text(string(n.Value))
	case *ast.Emphasis:
		return [...]string{1: `\textit{`, 2: `\textbf{`}[n.Level] + w.children(n) + "}"
	case *extra.Strikethrough:
		return `\sout{` + w.children(n) + "}"
	case *ast.Link:
		return href(util.URLEscape(n.Destination, true), w.children(n))
	case *ast.AutoLink:
		address := n.URL(w.tree.Source)
		if n.AutoLinkType == ast.AutoLinkEmail {
			address = append([]byte("mailto:"), address...)
		}
		return href(util.URLEscape(address, false), w.text(string(n.Label(w.tree.Source))))
	case *markup.Literal:
		if n.Code {
			return `\texttt{` + w.code(n.Value) + "}"
		}
		return w.text(n.Value)
	case *markup.Math:
		return w.math(n, n.TeX, n.Display)
	case *markup.Image:
		return w.image(n)
	}
	w.fail(node, "no LaTeX for a %s node", node.Kind())
	return ""
}

func (w *texWriter) fail(node ast.Node, format string, args ...any) {
	w.err = cmp.Or(w.err, w.tree.Errorf(node.Pos(), format, args...))
}

func href(address []byte, text string) string {
	safe := strings.NewReplacer("%", `\%`, "#", `\#`, "&", `\&`, `\`, `\%5C`, "{", `\%7B`, "}", `\%7D`, "^", `\%5E`, "$", `\%24`)
	return `\href{` + safe.Replace(string(address)) + "}{" + text + "}"
}

// math takes only what the HTML page takes, so a formula cannot run macros.
func (w *texWriter) math(node ast.Node, tex string, display bool) string {
	if _, err := mathml.Display(tex); err != nil {
		w.err = cmp.Or(w.err, locate(w.tree, err, node, tex))
		return ""
	}
	tex = cmp.Or(mathml.Portable(tex), "{}")
	switch {
	case !display || node.Parent().Kind() == extra.KindTableCell:
		if next := node.NextSibling(); next != nil && next.Kind() == markup.KindMath {
			return "$" + tex + "${}"
		}
		return "$" + tex + "$"
	case w.dialect == polygonTeX:
		return "$$" + tex + "$$"
	}
	return `\[` + tex + `\]`
}

func (w *texWriter) list(list *ast.List) string {
	var items strings.Builder
	number := list.Start
	for item := list.FirstChild(); item != nil; item, number = item.NextSibling(), number+1 {
		body := strings.TrimSpace(w.children(item))
		switch {
		case list.IsOrdered() && list.Start != 1 && w.dialect != ownTeX: // the judges' HTML would count from 1
			fmt.Fprintf(&items, "%d. %s\n\n", number, body)
		case list.IsOrdered() && list.Start != 1:
			fmt.Fprintf(&items, "\\item[%d.] %s\n", number, body)
		case strings.HasPrefix(body, "["): // not the item's label
			items.WriteString(`\item {}` + body + "\n")
		default:
			items.WriteString(`\item ` + body + "\n")
		}
	}
	switch {
	case !list.IsOrdered():
		return environment("itemize", items.String())
	case list.Start != 1 && w.dialect != ownTeX:
		return items.String()
	}
	return environment("enumerate", items.String())
}

// lineCharacters is about how many characters of running text fill a line.
const lineCharacters = 85

func (w *texWriter) table(table *extra.Table) string {
	var rows strings.Builder
	widths, total := make([]int, len(table.Alignments)), 0
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			text := w.children(cell)
			if row.Kind() == extra.KindTableHeader {
				text = `\textbf{` + text + "}"
			} else if strings.HasPrefix(text, "[") || strings.HasPrefix(text, "*") {
				text = "{}" + text
			}
			widths[len(cells)] = max(widths[len(cells)], len([]rune(w.tree.PlainText(cell)))+4)
			cells = append(cells, text)
		}
		rows.WriteString(strings.Join(cells, " & ") + ` \\ \hline` + "\n")
	}
	for i := range widths {
		widths[i] = min(widths[i], lineCharacters)
		total += widths[i]
	}
	columns := "|"
	for i, alignment := range table.Alignments {
		if total > lineCharacters && w.dialect != polygonTeX {
			columns += fmt.Sprintf("p{%.1fcm}|", max(15*float64(widths[i])/float64(total)-0.3, 0.5))
		} else {
			columns += cmp.Or(map[extra.Alignment]string{extra.AlignRight: "r", extra.AlignCenter: "c"}[alignment], "l") + "|"
		}
	}
	body := "{" + columns + "}\n\\hline\n" + rows.String()
	if w.dialect == ownTeX {
		return `\begin{longtable}` + body + "\\end{longtable}\n\n"
	}
	return environment("center", `\begin{tabular}`+body+`\end{tabular}`)
}

func (w *texWriter) listing(code string) string {
	switch {
	case w.dialect == ownTeX:
		return textBox("", code)
	case strings.Contains(code, `\end`): // it could close the environment
		var lines []string
		for line := range strings.Lines(code) {
			lines = append(lines, `\texttt{`+w.code(cmp.Or(strings.TrimSuffix(line, "\n"), " "))+"}")
		}
		return strings.Join(lines, "\\\\\n") + "\n\n"
	case w.dialect == polygonTeX:
		return environment("lstlisting", code)
	}
	return environment("verbatim", code)
}
