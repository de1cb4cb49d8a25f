package mutate

import (
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
)

// comparisons lists for each operator the near miss, and then the blunt one.
var comparisons = map[string][]string{
	"<": {"<=", "!="}, "<=": {"<", "=="}, ">": {">=", "!="}, ">=": {">", "=="},
	"==": {"<=", ">="}, "!=": {"<", ">"},
}

func (m *mutator) comparison(i int) {
	if m.at(i-1).is("__name__", "err") || m.at(i+1).is("nil", "null", "nullptr", "None") {
		return
	}
	for rank, other := range comparisons[m.tokens[i].text] {
		m.add(Comparison, rank > 0, m.replace(i, i, other))
	}
}

func (m *mutator) branch(i int) {
	if !m.tokens[i].is("if", "elif") || m.at(i+1).is("__name__", "err") {
		return
	}
	switch m.family {
	case python:
		// An if within a line is part of an expression, and has no colon.
		startsLine := i == 0 || strings.Contains(m.source[m.tokens[i-1].end:m.tokens[i].start], "\n")
		if end := m.find(i+1, ":", "if", "else", "for"); startsLine && end > i+1 && m.tokens[end].text == ":" {
			m.add(Branch, false, edit{m.tokens[i].end, m.tokens[end].start, " False"})
		}
	case golang:
		// The condition stays, since Go refuses a variable that is not used.
		end := m.find(i+1, "{", ";")
		if m.at(end).text == ";" {
			i, end = end, m.find(end+1, "{")
		}
		if end > i+1 {
			m.add(Branch, false, m.replace(i+1, end-1, "false && ("+m.source[m.tokens[i+1].start:m.tokens[end-1].end]+")"))
		}
	default:
		if end := m.find(i+2, ")"); m.at(i+1).text == "(" && end > i+2 && !m.at(i+2).is("0", "false") {
			m.add(Branch, false, m.replace(i+2, end-1, map[family]string{cFamily: "0", java: "false"}[m.family]))
		}
	}
}

func (m *mutator) offByOne(i int) {
	t := m.tokens[i]
	if t.is("+", "-") && m.at(i-1).endsOperand() && m.at(i+1).text == "1" && !m.at(i+2).is("*", "/", "//", "%", "<<") {
		m.add(OffByOne, false, edit{m.tokens[i-1].end, m.tokens[i+1].end, ""})
	}
	// A loop's end, in Python, is no comparison.
	if m.family == python && t.is("range", "xrange") && m.at(i+1).text == "(" {
		end := m.find(i+2, ",", ")")
		if m.at(end).text == "," {
			end = m.find(end+1, ",", ")")
		}
		if end > i+2 && m.tokens[end-1].text != "1" {
			at := m.tokens[end-1].end
			m.add(OffByOne, false, edit{at, at, " - 1"})
		}
	}
	// A counting loop that stops one short.
	if t.text == "<" && m.family != python && m.at(i-2).text == ";" {
		if end := m.find(i+1, ";", "&&", "<<"); end > i+1 && m.tokens[end].text != "<<" {
			at := m.tokens[end-1].end
			m.add(OffByOne, false, edit{at, at, " - 1"})
		}
	}
}

func (m *mutator) modulus(i int) {
	t, last := m.tokens[i], i+1
	if !t.is("%", "%=") || !m.at(i-1).endsOperand() {
		return
	}
	if m.at(last).text == "(" {
		last = m.find(last+1, ")")
	} else if operand := m.at(last); operand.class != word && operand.class != number {
		return
	}
	switch {
	case last < 0 || m.at(last+1).is("(", "[", ".", "::", "->"):
	case t.text == "%":
		m.add(Modulus, false, edit{m.tokens[i-1].end, m.tokens[last].end, ""})
	default:
		m.add(Modulus, false, m.replace(i, last, "+= 0"))
	}
}

var (
	integer  = lazy.Regexp(`^(0|[1-9][\d_']*)([uUlL]*)$`)
	power    = lazy.Regexp(`^(\d+[eE])(\d+)$`)
	infinity = lazy.Regexp(`^(?i:l*inf|infty|infinity|\w+_(min|max))$`)
)

func (m *mutator) constant(i int) {
	t, before := m.tokens[i], m.at(i-1)
	assigned := before.is("=", ":=")
	if assigned {
		// Starting from 0 is the mistake that only negative or huge values expose.
		if end := m.valueEnd(i); end >= 0 && (t.text == "-" || infinity().MatchString(t.text) || end > i) {
			m.add(Initial, false, m.replace(i, end, "0"))
		}
	}
	if parts := power().FindStringSubmatch(t.text); parts != nil {
		if exponent, err := strconv.Atoi(parts[2]); err == nil && exponent > 1 {
			m.add(Constant, false, m.replace(i, i, parts[1]+strconv.Itoa(exponent/2)))
		}
	}
	parts := integer().FindStringSubmatch(t.text)
	exitCode := m.family == cFamily && before.text == "return" && m.at(i+3).text == ""
	if parts == nil || exitCode {
		return
	}
	value, err := strconv.ParseInt(strings.NewReplacer("_", "", "'", "").Replace(parts[1]), 10, 64)
	if err != nil {
		return
	}
	kind := Constant
	if assigned {
		kind = Initial
	}
	to := func(value int64, blunt bool) {
		m.add(kind, blunt, m.replace(i, i, strconv.FormatInt(value, 10)+parts[2]))
	}
	compared := comparisons[before.text] != nil
	switch {
	case value >= 1000 && !compared:
		to(value/10, false)
	case value == 0:
		to(1, !assigned && !compared)
	case value == 1 && before.is("+", "-"):
		to(2, true)
	default:
		to(value-1, false)
		to(value+1, !compared)
	}
}

// valueEnd returns the last token of a plain value that starts at i, such as
// -INF, a[0] or Long.MIN_VALUE, or -1 if more of an expression follows.
func (m *mutator) valueEnd(i int) int {
	if m.at(i).text == "-" {
		i++
	}
	if class := m.at(i).class; class != word && class != number {
		return -1
	}
	switch {
	case m.at(i+1).text == "[" && m.at(i+2).text == "0" && m.at(i+3).text == "]":
		i += 3
	case m.at(i).text == "float" && m.at(i+2).class == text && m.at(i+3).text == ")":
		i += 3
	case m.at(i).is("Long", "Integer", "math") && m.at(i+1).text == ".":
		i += 2
	}
	if next := m.at(i + 1); next.class == symbol && !next.is(";", ",", "}") {
		return -1
	}
	return i
}
