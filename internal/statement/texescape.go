package statement

import (
	"strings"
	"unicode"

	"github.com/ptoolkit/ptool/internal/statement/mathml"
)

// A dialect is the LaTeX that one reader takes.
type dialect int

const (
	ownTeX dialect = iota
	kattisTeX
	polygonTeX
)

// text returns LaTeX that prints the words as they are.
func (d dialect) text(words string) string { return d.escape(words, false) }

// code is text for a typewriter font, where each space and quote counts.
func (d dialect) code(words string) string { return d.escape(words, true) }

func (d dialect) escape(words string, code bool) string {
	var out strings.Builder
	characters := []rune(words)
	for i, c := range characters {
		var before, after rune
		if i > 0 {
			before = characters[i-1]
		}
		if i+1 < len(characters) {
			after = characters[i+1]
		}
		inGreekWord := unicode.Is(unicode.Greek, c) && (unicode.Is(unicode.Greek, before) || unicode.Is(unicode.Greek, after))
		switch {
		case strings.ContainsRune("{}$%&#_", c):
			out.WriteString(`\` + string(c))
		case c == '\\':
			out.WriteString(`\textbackslash{}`)
		case c == '~':
			out.WriteString(`\textasciitilde{}`)
		case c == '^':
			out.WriteString(`\textasciicircum{}`)
		case c == '"' && d != polygonTeX: // LuaLaTeX would curl it, always as a closing quote
			out.WriteString(`\textquotedbl{}`)
		case c == '`' && d == ownTeX: // the judges' HTML converters drop this command and the next
			out.WriteString(`\textasciigrave{}`)
		case c == '\'' && code && d == ownTeX:
			out.WriteString(`\textquotesingle{}`)
		case c == '`':
			out.WriteString("{}`{}")
		case c == '\u00a0', c == ' ' && code && (i == 0 || before == ' '):
			out.WriteByte('~')
		case unicode.IsSpace(c):
			out.WriteByte(' ')
		case unicode.IsControl(c):
			out.WriteRune(unicode.ReplacementChar)
		case strings.ContainsRune("-<>,'", c) && (after == c || after == 0 && c == '-'): // no ligature
			out.WriteString(string(c) + "{}")
		case c > unicode.MaxLatin1 && c != '…' && !inGreekWord && mathml.Command(c) != "":
			out.WriteString("$" + mathml.Command(c) + "${}")
		default:
			out.WriteRune(c)
		}
	}
	return out.String()
}
