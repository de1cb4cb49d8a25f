package flatten

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/ptoolkit/ptool/internal/lazy"
)

// MaxSize is the most bytes that inlining headers may give.
const MaxSize = 4 << 20

var (
	// cLexeme matches a whole comment or literal, so that nothing is found in one.
	cLexeme    = `//[^\n]*|/\*(?s:.*?)\*/|\bR"[^\s()\\]*\((?s:.*?)\)[^\s()\\"]*"|"(?:\\(?s:.)|[^"\\\n])*"|\b\d[\w']*|'(?:\\.|[^'\\\n])*'`
	directive  = lazy.Regexp(`#[ \t]*include[ \t]*(?:\\\n[ \t]*)*"([^"\n]+)"|__has_include[ \t]*\([ \t]*"([^"\n]+)"[ \t]*\)|#[ \t]*(pragma[ \t]+once)\b|` + cLexeme)
	mainOrPair = lazy.Regexp(`\bmain\s*\(|[{};]|` + cLexeme)
)

// C joins C or C++ sources, and inlines each quoted include that is among the
// files, which all lie in one folder.
func C(sources []string, files map[string][]byte) ([]byte, error) {
	in := &inliner{files: files, guards: map[string]int{}}
	for _, source := range sources {
		in.inline(source)
	}
	if in.size > MaxSize {
		return nil, fmt.Errorf("with its headers it is larger than %d MiB", MaxSize>>20)
	}
	return in.out.Bytes(), nil
}

type inliner struct {
	files  map[string][]byte
	guards map[string]int
	open   []string
	size   int
	out    bytes.Buffer
}

func (in *inliner) inline(name string) {
	// A header that includes itself is guarded, or the program would not build.
	if in.size += len(in.files[name]) + 1; in.size > MaxSize || slices.Contains(in.open, name) {
		return
	}
	in.open = append(in.open, name)
	text := bytes.ReplaceAll(bytes.TrimPrefix(in.files[name], []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	at, guarded := 0, false
	for _, match := range directive().FindAllSubmatchIndex(text, -1) {
		group := func(i int) string { return string(text[max(match[2*i], 0):max(match[2*i+1], 0)]) }
		_, included := in.files[group(1)]
		_, asked := in.files[group(2)]
		if !included && !asked && (group(3) == "" || guarded) {
			continue
		}
		in.out.Write(text[at:match[0]])
		at = match[1]
		switch {
		case included:
			in.inline(group(1))
		case asked:
			in.out.WriteString("1")
		default:
			if guarded = true; in.guards[name] == 0 {
				in.guards[name] = len(in.guards) + 1
			}
			fmt.Fprintf(&in.out, "#ifndef PTOOL_ONCE_%d\n#define PTOOL_ONCE_%[1]d", in.guards[name])
		}
	}
	in.out.Write(text[at:])
	if !bytes.HasSuffix(text, []byte("\n")) {
		in.out.WriteString("\n")
	}
	if guarded {
		in.out.WriteString("#endif\n")
	}
	in.open = in.open[:len(in.open)-1]
}

// WithExplicitReturn ends main with `return 0;`, which is implied only while
// the function has that name.
func WithExplicitReturn(source []byte) []byte {
	var out []byte
	at, depth, inMain := 0, 0, false
	for _, match := range mainOrPair().FindAllIndex(source, -1) {
		switch source[match[0]] {
		case 'm':
			inMain = inMain || depth == 0
		case ';':
			inMain = inMain && depth > 0
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 && inMain {
				out = append(append(out, source[at:match[0]]...), "return 0; "...)
				at, inMain = match[0], false
			}
		}
	}
	return append(out, source[at:]...)
}
