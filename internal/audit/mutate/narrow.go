package mutate

import (
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
)

// narrowNames gives the 32-bit twin of each name of a 64-bit type or reader.
var narrowNames = map[family]map[string]string{
	cFamily: {"long": "int", "int64_t": "int32_t", "uint64_t": "uint32_t"},
	golang:  {"int64": "int32", "uint64": "uint32", "int": "int32"},
	java:    {"long": "int", "Long": "Integer", "nextLong": "nextInt", "parseLong": "parseInt"},
}

var (
	longLiteral = lazy.Regexp(`^(\d+[uU]?)[lL]+$`)
	conversion  = lazy.Regexp(`%%|%[-+ #0-9.]*(ll|l|I64)?([a-zA-Z])`)
)

// narrow adds the mutant without any 64-bit integer, and one for each that is.
func (m *mutator) narrow() {
	var everywhere []edit
	var singles [][]edit
	var aliases []string
	formats := m.formats()
	for i := 0; i < len(m.tokens); i++ {
		t, last := m.tokens[i], i
		narrow, wide := narrowNames[m.family][t.text]
		if parts := longLiteral().FindStringSubmatch(t.text); parts != nil && m.family != python {
			everywhere = append(everywhere, m.replace(i, i, parts[1]))
			if m.at(i+1).is("*", "<<") {
				singles = append(singles, []edit{m.replace(i, i, parts[1])})
			}
		}
		if slices.Contains(aliases, t.text) && (m.at(i+1).class == word || m.at(i+1).text == ")") {
			singles = append(singles, m.withFormats(m.replace(i, i, "int"), i, formats))
		}
		for m.family == cFamily && t.text == "long" && m.at(last+1).is("long", "int") {
			last++
		}
		if !wide || m.at(last+1).text == "double" {
			continue
		}
		change := m.replace(i, last, narrow)
		everywhere = append(everywhere, change)
		switch {
		case m.at(i-1).text == "typedef":
			aliases = append(aliases, m.at(last+1).text)
		case m.at(i-3).text == "using" && m.at(i-1).text == "=":
			aliases = append(aliases, m.at(i-2).text)
		case m.at(i-2).text == "define":
			aliases = append(aliases, m.at(i-1).text)
		case m.family == cFamily || t.is("long", "int64", "uint64"):
			singles = append(singles, m.withFormats(change, last, formats))
		}
		i = last
	}
	if len(everywhere) == 0 {
		return
	}
	for _, f := range formats {
		everywhere = append(everywhere, f.edit)
	}
	singles = slices.DeleteFunc(singles, func(edits []edit) bool { return slices.Equal(edits, everywhere) })
	m.add(Narrowing, false, everywhere...)
	for _, edits := range singles {
		m.add(Narrowing, false, edits...)
	}
}

// A format is a conversion such as %lld, with the edit that narrows it and the
// name with which its argument starts.
type format struct {
	edit     edit
	argument string
}

func (m *mutator) formats() (formats []format) {
	for i, t := range m.tokens {
		if m.family != cFamily || t.class != text || m.at(i+1).text != "," {
			continue
		}
		comma := i + 1
		for _, match := range conversion().FindAllStringSubmatchIndex(t.text, -1) {
			if match[4] < 0 || comma < 0 {
				continue
			}
			name := m.at(comma + 1)
			if name.text == "&" {
				name = m.at(comma + 2)
			}
			if match[2] >= 0 && strings.Contains("diux", t.text[match[4]:match[5]]) {
				formats = append(formats, format{edit{t.start + match[2], t.start + match[3], ""}, name.text})
			}
			comma = m.find(comma+1, ",")
		}
	}
	return formats
}

// withFormats adds to the change of a type, which ends at token last, those of
// the conversions that read or print the names it declares.
func (m *mutator) withFormats(change edit, last int, formats []format) []edit {
	var names []string
	for at := last; m.at(at+1).class == word; {
		names = append(names, m.at(at+1).text)
		if at = m.find(at+1, ",", ";", "{"); m.at(at).text != "," {
			break
		}
	}
	edits := []edit{change}
	for _, f := range formats {
		if slices.Contains(names, f.argument) {
			edits = append(edits, f.edit)
		}
	}
	return edits
}
