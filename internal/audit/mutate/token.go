package mutate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
)

type class int

const (
	word class = iota + 1
	number
	text
	symbol
)

type token struct {
	class      class
	text       string
	start, end int
	// typeArgument is set inside the brackets of a template or a generic type.
	typeArgument bool
}

const (
	slashComment = `//[^\n]*|/\*(?s:.*?)\*/`
	quoted       = `"(?:[^"\\\n]|\\(?s:.))*"|'(?:[^'\\\n]|\\.)*'`
	longQuoted   = `"""(?s:\\.|.)*?"""`
	directive    = `#[ \t]*(?:include|import|pragma|if|elif|error|line)[^\n]*`
)

// lexer matches what is passed over, a string, a number, a word or a symbol.
func lexer(ignored, literals string) func() *regexp.Regexp {
	return lazy.Regexp(`^(?:(\s+|` + ignored + `)|(` + literals + `)|(\.?\d(?:[eEpP][+-]|'\w|[\w.])*)|([\pL_$][\pL\d_$]*)|` +
		`(>>>=?|<<=?|>>=?|<=>|->|::|&&|\|\||\+\+|--|//=?|[-+*/%&|^<>=!:]=|(?s:.)))`)
}

var lexers = map[family]func() *regexp.Regexp{
	cFamily: lexer(slashComment+"|"+directive, `R"\w*\((?s:.*?)\)\w*"|`+quoted),
	golang:  lexer(slashComment+"|<-", "`[^`]*`|"+quoted),
	java:    lexer(slashComment, longQuoted+"|"+quoted),
	python:  lexer(`#[^\n]*`, longQuoted+`|'''(?s:\\.|.)*?'''|`+quoted),
}

// tokenize leaves out space, comments and the directives that hold no code.
func tokenize(f family, source string) (tokens []token) {
	for at := 0; at < len(source); {
		match := lexers[f]().FindStringSubmatchIndex(source[at:])
		end := at + match[1]
		for group, class := range []class{text, number, word, symbol} {
			if match[2*group+4] >= 0 {
				tokens = append(tokens, token{class: class, text: source[at:end], start: at, end: end})
			}
		}
		at = end
	}
	if f == cFamily || f == java {
		markTypeArguments(tokens)
	}
	return tokens
}

func markTypeArguments(tokens []token) {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].text != "<" || tokens[i-1].class != word && tokens[i-1].text != "." {
			continue
		}
		for end := i + typeArgumentsLength(tokens[i:]); i < end; i++ {
			tokens[i].typeArgument = true
		}
	}
}

// typeArgumentsLength returns 0 if the leading < is a comparison: its closing
// bracket is missing, or comes after something that no type holds.
func typeArgumentsLength(tokens []token) int {
	angles, parentheses := 0, 0
	for i, t := range tokens[:min(len(tokens), lookAhead)] {
		switch t.text {
		case "<":
			angles++
		case ">", ">>", ">>>":
			angles -= len(t.text)
		case "(":
			parentheses++
		case ")":
			parentheses--
		case "?":
			if before := tokens[i-1].text; before != "<" && before != "," {
				return 0
			}
		case "and", "or":
			return 0
		case "::":
		default:
			if t.class == text || t.class == symbol && (len(t.text) > 1 || !strings.Contains(",*&[].+-=", t.text)) {
				return 0
			}
		}
		if angles < 0 || parentheses < 0 {
			return 0
		}
		if angles == 0 {
			return i + 1
		}
	}
	return 0
}

// lookAhead bounds each search for a closing token, so that work stays linear.
const lookAhead = 400

// at returns the zero token beyond either end.
func (m *mutator) at(i int) token {
	if i < 0 || i >= len(m.tokens) {
		return token{}
	}
	return m.tokens[i]
}

// find returns the first token from i on that is one of ends and lies in no
// bracket opened since, or -1.
func (m *mutator) find(i int, ends ...string) int {
	depth := 0
	for j := i; j < min(len(m.tokens), i+lookAhead) && depth >= 0; j++ {
		t := m.tokens[j]
		switch {
		case depth == 0 && !t.typeArgument && t.is(ends...):
			return j
		case t.is("(", "[", "{"):
			depth++
		case t.is(")", "]", "}"):
			depth--
		}
	}
	return -1
}

func (t token) is(texts ...string) bool { return slices.Contains(texts, t.text) }

// endsOperand reports whether a sign after the token is a binary operator.
func (t token) endsOperand() bool {
	return t.class == number || t.is(")", "]") || t.class == word && !t.is("return", "else", "case", "in", "and", "or", "if")
}
