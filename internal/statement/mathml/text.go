package mathml

import (
	"strings"
	"unicode"
)

const textCommands = `\text \textrm \textnormal \mbox \texttt \textbf \textit \emph \textsf`

func isTextCommand(token string) bool { return strings.Contains(textCommands+" ", token+" ") }

// text reads the words of \text or one of its kin.
func (p *parser) text(name string) atom {
	return plain(wrap("mrow", p.words(name, "")))
}

func textStyle(command string) string {
	switch command {
	case `\texttt`:
		return "font-family:monospace;"
	case `\textsf`:
		return "font-family:sans-serif;"
	case `\textbf`:
		return "font-weight:bold;"
	case `\textit`, `\emph`:
		return "font-style:italic;"
	}
	return ""
}

// words reads a group in text mode, where spaces count and $ starts a formula.
func (p *parser) words(owner, style string) string {
	defer p.descend()()
	start := p.pos
	if !p.accept("{") {
		p.failAt(start, lacksArgument, owner)
	}
	if own := textStyle(owner); !strings.Contains(style, own) {
		style += own
	}
	tag := "mtext"
	if style != "" {
		tag += ` style="` + style + `"`
	}
	var markup, run strings.Builder
	add := func(element string) {
		if run.Len() > 0 {
			markup.WriteString(leaf(tag, run.String()))
			run.Reset()
		}
		markup.WriteString(element)
	}
	for token := p.token(); token != "" && token != "}"; token = p.token() {
		at := p.pos
		if token == "{" {
			add(p.words(owner, style))
			continue
		}
		p.pos += len(token)
		switch {
		case token == "$":
			add(p.row(p.listUntil("$")))
			p.expect("$", at, "$")
		case strings.TrimFunc(token, unicode.IsSpace) == "":
			p.peek()
			run.WriteString("\u00a0") // browsers trim plain spaces
		case token[0] != '\\' && token != "~":
			run.WriteString(token)
		case isTextCommand(token):
			add(p.words(token, style))
		case textSign(token) != "":
			run.WriteString(textSign(token))
			if len(token) > 2 {
				p.peek()
			}
		default:
			a, ok := symbols()[token]
			if !ok {
				p.failAt(at, "%.40s cannot be used inside %s; close the text before it", token, owner)
			}
			add(a.element())
		}
	}
	p.expect("}", start, owner+"{")
	add("")
	return markup.String()
}

func textSign(command string) string {
	switch command {
	case `\{`, `\}`, `\$`, `\%`, `\&`, `\#`, `\_`:
		return command[1:]
	case `\textbackslash`:
		return `\`
	case `\textasciitilde`:
		return "~"
	case `\textasciicircum`:
		return "^"
	}
	return ""
}
