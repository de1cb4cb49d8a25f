package mathml

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/ptoolkit/ptool/internal/lazy"
)

var commandsByCharacter = sync.OnceValue(func() map[rune]string {
	all := map[rune]string{'−': "-", '·': `\cdot`}
	tables := []string{italicLetters, uprightSigns, ordinarySigns, binaries, relations, openings, closings, bigOperators, integrals}
	for entry := range strings.FieldsFuncSeq(strings.Join(tables, ";"), endsEntry) {
		names := strings.Fields(entry)
		if character, size := utf8.DecodeRuneInString(names[0]); size > 1 && all[character] == "" {
			all[character] = standard(names[1])
		}
	}
	return all
})

// Command returns the TeX for a character of mathematics beyond ASCII, or "".
func Command(character rune) string { return commandsByCharacter()[character] }

// standard replaces a token that LaTeX with amsmath and amssymb lacks.
func standard(token string) string {
	switch token {
	case `\lt`:
		return "<"
	case `\gt`:
		return ">"
	case `\degree`:
		return `{}^\circ`
	case `\coloneqq`:
		return `\mathrel{:=}`
	case `\bm`:
		return `\boldsymbol`
	case `\mathscr`:
		return `\mathcal`
	case "–":
		return "-"
	}
	return token
}

var (
	portableToken = lazy.Regexp(`(?s)\\[A-Za-z]+|\\.|\n\s*|.`)
	outerOnly     = lazy.Regexp(`\\(begin|end)\s*\{(align\*?|split|gather\*?|dcases)\}`)
)

// Portable returns a formula that this package accepts as LaTeX accepts it. It
// changes only what LaTeX would refuse or read otherwise.
func Portable(tex string) string {
	tex = outerOnly().ReplaceAllStringFunc(strings.TrimSpace(tex+"{}"), strings.NewReplacer(
		"align*", "aligned", "align", "aligned", "split", "aligned", "gather*", "gathered", "gather", "gathered", "dcases", "cases").Replace)
	inText, opensText := []bool{false}, false // one entry for each open brace
	return portableToken().ReplaceAllStringFunc(strings.TrimSuffix(tex, "{}"), func(token string) string {
		top := len(inText) - 1
		character, _ := utf8.DecodeRuneInString(token)
		switch {
		case token == "{":
			inText, opensText = append(inText, inText[top] || opensText), false
		case token == "}" && top > 0:
			inText = inText[:top]
		case token == "$":
			inText[top] = !inText[top]
		case character == '\n':
			return "\n" // a blank line would end the formula
		case inText[top] && strings.Contains("%#_&", token):
			return `\` + token
		case inText[top] && token == "^":
			return `\textasciicircum{}`
		case character == '\\' && isTextCommand(token):
			opensText = true
		case inText[top] && Command(character) != "":
			return "$" + Command(character) + "$"
		case inText[top]:
			if len(token) > 2 && character == '\\' && textSign(token) == "" && !strings.HasSuffix(token, "quad") {
				return "$" + standard(token) + "$"
			}
		case Command(character) != "":
			return Command(character) + " "
		case character >= utf8.RuneSelf && standard(token) == token:
			return `\text{` + token + "}"
		default:
			return standard(token)
		}
		return token
	})
}
