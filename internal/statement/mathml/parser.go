package mathml

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const lacksArgument = "%s lacks an argument; put one in braces after it"

type parser struct {
	tex      string
	pos      int
	depth    int
	font     font
	inScript bool
	err      *Error
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func (p *parser) digitAt(i int) bool { return i < len(p.tex) && '0' <= p.tex[i] && p.tex[i] <= '9' }

// token returns the command or character at the position, or "" at the end.
func (p *parser) token() string {
	rest := p.tex[p.pos:]
	_, size := utf8.DecodeRuneInString(rest)
	if !strings.HasPrefix(rest, `\`) {
		return rest[:size]
	}
	for size < len(rest) && isLetter(rest[size]) {
		size++
	}
	if size == 1 {
		_, next := utf8.DecodeRuneInString(rest[1:])
		size += next
	}
	return rest[:size]
}

func (p *parser) peek() string {
	p.pos = len(p.tex) - len(strings.TrimLeftFunc(p.tex[p.pos:], unicode.IsSpace))
	return p.token()
}

func (p *parser) next() string {
	token := p.peek()
	p.pos += len(token)
	return token
}

func (p *parser) accept(token string) bool {
	if p.peek() != token {
		return false
	}
	p.next()
	return true
}

// expect reads the closer that matches the opener at the given offset.
func (p *parser) expect(closer string, offset int, opener string) {
	switch found := p.peek(); {
	case found == closer:
		p.next()
	case found == "&" || found == `\\`:
		p.failAt(p.pos, `%s belongs directly inside an environment such as \begin{aligned}; write \& for an ampersand`, found)
	case closer == "":
		p.failAt(p.pos, "%s closes nothing; remove it, or add what opens it", found)
	default:
		p.failAt(offset, "%s is never closed; add %s", opener, closer)
	}
}

// descend counts one level of nesting until the returned function is called.
func (p *parser) descend() (ascend func()) {
	if p.depth++; p.depth > MaxDepth {
		p.failAt(p.pos, "the formula nests more than %d deep; split it", MaxDepth)
	}
	return func() { p.depth-- }
}

// isPrime accepts the curly apostrophe that word processors type.
func isPrime(token string) bool { return token == "'" || token == "’" }

func endsList(token string) bool {
	switch token {
	case "", "}", "&", `\\`, `\right`, `\end`:
		return true
	}
	return false
}

func (p *parser) list() []atom { return p.listUntil("") }

// listUntil reads atoms up to stop or to anything that closes a group.
func (p *parser) listUntil(stop string) []atom {
	defer p.descend()()
	defer func(outer font) { p.font = outer }(p.font)
	var atoms []atom
	for token := p.peek(); !endsList(token) && token != stop; token = p.peek() {
		if f, ok := fontSwitch(token); ok {
			p.next()
			p.font = f
			continue
		}
		switch token {
		case `\displaystyle`, `\textstyle`:
			p.next()
			rest := p.row(p.listUntil(stop))
			atoms = append(atoms, plain(styled(token == `\displaystyle`, rest)))
		case `\over`, `\choose`:
			p.next()
			atoms = []atom{plain(fraction(token == `\choose`, p.row(atoms), p.row(p.listUntil(stop))))}
		case "^", "_", "'":
			atoms = append(atoms, p.scripts(plain(wrap("mrow"))))
		default:
			atoms = append(atoms, p.scripts(p.atom(true)))
		}
	}
	return atoms
}

func (p *parser) row(atoms []atom) string { return row(atoms, p.inScript) }

// scripts reads the primes, subscript and superscript that follow a.
func (p *parser) scripts(a atom) atom {
	for p.peek() == `\limits` || p.peek() == `\nolimits` {
		a.limits = p.next() == `\limits`
		a.fixed = true
	}
	primes := 0
	for {
		switch token := p.peek(); {
		case isPrime(token) && a.sup == "":
			p.next()
			primes++
		case token == "^" && a.sup == "":
			a.sup = p.script(p.next())
		case token == "_" && a.sub == "":
			a.sub = p.script(p.next())
		case isPrime(token) || token == "^" || token == "_":
			p.failAt(p.pos, "a second %s on one symbol is ambiguous; add braces, as in a_{i_j} or {a^b}^c", token)
		default:
			return a.primed(primes)
		}
	}
}

func (p *parser) script(owner string) string {
	defer func(outer bool) { p.inScript = outer }(p.inScript)
	p.inScript = true
	return p.argument(owner)
}

// argument reads a group or a single token, and returns it as one element.
func (p *parser) argument(owner string) string {
	switch token := p.peek(); {
	case token == "{":
		return p.atom(false).element()
	case endsList(token) || token == "^" || token == "_":
		p.failAt(p.pos, lacksArgument, owner)
		return ""
	}
	defer p.descend()()
	return p.atom(false).element()
}

// atom reads one item. As in TeX, a bare argument is one digit: 2^10 is 2¹0.
func (p *parser) atom(wholeNumber bool) atom {
	token := p.next()
	start := p.pos - len(token)
	r, _ := utf8.DecodeRuneInString(token)
	switch {
	case token == "":
		return atom{}
	case token == "{":
		body := p.row(p.list())
		p.expect("}", start, "{")
		if !strings.HasPrefix(body, "<mi") && !strings.HasPrefix(body, "<mn") {
			body = wrap("mrow", body)
		}
		return plain(body)
	case token == "%" || token == "#" || token == "$":
		p.failAt(start, `%s is special in TeX; write \%[1]s for the sign itself`, token)
		return atom{}
	case p.digitAt(start):
		for wholeNumber && (p.digitAt(p.pos) || p.token() == "." && p.digitAt(p.pos+1)) {
			p.pos++
		}
		return plain(leaf("mn", p.font.apply(p.tex[start:p.pos])))
	}
	if a, ok := symbols()[token]; ok {
		return a
	}
	if r == '\\' {
		return p.command(token, start)
	}
	if p.font == roman || !unicode.IsLetter(r) {
		return plain(upright(token))
	}
	return plain(leaf("mi", p.font.apply(token)))
}

// name reads a word in braces, such as the name of an environment.
func (p *parser) name(owner string) string {
	if p.accept("{") {
		if name, _, ok := strings.Cut(p.tex[p.pos:], "}"); ok {
			p.pos += len(name) + 1
			return strings.TrimSpace(name)
		}
	}
	p.failAt(p.pos, lacksArgument, owner)
	return ""
}
