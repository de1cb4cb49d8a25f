package mathml

import "strings"

const environments = "aligned align align* split gathered gather gather* cases dcases array matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix"

// A layout says how an environment sets its cells.
type layout struct {
	left, right string
	columns     string // l, c or r for each column, repeated as needed
	class       string
	display     bool
}

func (p *parser) environment(command string) atom {
	start := p.pos
	name := p.name(command)
	l := layout{columns: "c"}
	switch name {
	case "aligned", "align", "align*", "split":
		l = layout{columns: "rl", class: "aligned", display: true}
	case "gathered", "gather", "gather*":
		l.display = true
	case "cases", "dcases":
		l = layout{left: "{", columns: "l", display: name == "dcases"}
	case "array":
		l.columns = strings.ReplaceAll(p.name(`\begin{array}`), " ", "")
		if l.columns == "" || strings.Trim(l.columns, "lcr") != "" {
			p.failAt(start, "the columns of an array must be l, c or r; for ruled lines, use a Markdown table")
			return atom{}
		}
	case "matrix":
	case "pmatrix":
		l.left, l.right = "(", ")"
	case "bmatrix":
		l.left, l.right = "[", "]"
	case "Bmatrix":
		l.left, l.right = "{", "}"
	case "vmatrix":
		l.left, l.right = "|", "|"
	case "Vmatrix":
		l.left, l.right = "‖", "‖"
	default:
		p.unknown(start, "environment", name, strings.Fields(environments), "use aligned, cases, array or a matrix")
	}
	table := p.table(l)
	if !p.accept(`\end`) || p.name(`\end`) != name {
		p.failAt(start, `\begin{%s} is never closed; add \end{%[1]s}`, name)
	}
	return plain(fenced(l.left, table, l.right))
}

func (p *parser) substack(name string) atom {
	start := p.pos
	if !p.accept("{") {
		p.failAt(start, lacksArgument, name)
	}
	table := p.table(layout{columns: "c", class: "substack"})
	p.expect("}", start, "{")
	return plain(table)
}

func (p *parser) table(l layout) string {
	var rows []string
	for {
		cells := []string{p.cell(l, 0)}
		for p.accept("&") {
			cells = append(cells, p.cell(l, len(cells)))
		}
		rows = append(rows, wrap("mtr", cells...))
		if !p.accept(`\\`) {
			break
		}
		p.skipRowGap()
		if next := p.peek(); next == `\end` || next == "}" {
			break
		}
	}
	tag := "mtable"
	if l.class != "" {
		tag += ` class="` + l.class + `"`
	}
	if l.display {
		tag += ` displaystyle="true"`
	}
	return wrap(tag, rows...)
}

// skipRowGap passes over the length in \\[2pt], but not over a row that
// starts with an interval.
func (p *parser) skipRowGap() {
	if p.token() != "[" {
		return
	}
	unit := strings.TrimLeft(p.tex[p.pos+1:], "-.0123456789")
	for _, end := range []string{"pt]", "em]", "ex]", "mm]", "cm]"} {
		if rest, ok := strings.CutPrefix(unit, end); ok {
			p.pos = len(p.tex) - len(rest)
		}
	}
}

func (p *parser) cell(l layout, column int) string {
	atoms := p.list()
	if l.class == "aligned" && column%2 == 1 {
		// The empty operand gives the sign in "a &= b" its space on the left.
		atoms = append([]atom{plain(wrap("mrow"))}, atoms...)
	}
	tag := "mtd"
	switch l.columns[column%len(l.columns)] {
	case 'l':
		tag += ` columnalign="left"`
	case 'r':
		tag += ` columnalign="right"`
	}
	return wrap(tag, p.row(atoms))
}
