package markup

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/lazy"
)

const reference = `\{\{ *([A-Za-z_][A-Za-z0-9_]*) *\}\}`

var (
	leadingReference = lazy.Regexp(`^` + reference)
	anyReference     = lazy.Regexp(`\\[\\{]|` + reference)
	codeReference    = lazy.Regexp(`\\?` + reference)
	number           = lazy.Regexp(`^-?[0-9]+(\.[0-9]+)?$`)
)

// constant returns the value of name, or fails at the offset.
func (r *reader) constant(name string, offset int, escape string) string {
	value, ok := r.constants[name]
	if !ok {
		advice := "add it to the manifest's constants, or write " + escape + " if it is not one"
		if nearest, ok := hint.Nearest(name, slices.Sorted(maps.Keys(r.constants))); ok {
			advice = "did you mean {{" + nearest + "}}?"
		}
		r.fail(offset, "unknown constant {{%.80s}}; %s", name, advice)
	}
	return value
}

// constantParser reads {{name}} in running text.
type constantParser struct{ *reader }

func (constantParser) Trigger() []byte { return []byte{'{'} }

func (p constantParser) Parse(_ ast.Node, in text.Reader, _ parser.Context) ast.Node {
	line, at := in.PeekLine()
	match := leadingReference().FindSubmatch(line)
	if match == nil || p.err != nil {
		return nil
	}
	in.Advance(len(match[0]))
	return &Literal{Value: p.constant(string(match[1]), at.Start, `\{{`)}
}

// fillTeX fills in a formula that starts on the line of offset. Each value is
// one group, so that 10^{{digits}} raises all of it.
func (r *reader) fillTeX(tex string, offset int) string {
	lines := strings.SplitAfter(tex, "\n")
	for i, line := range lines {
		lines[i] = anyReference().ReplaceAllStringFunc(line, func(match string) string {
			name := strings.Trim(match, "{ }")
			_, known := r.constants[name]
			if r.err != nil || match[0] == '\\' || !known && len(name) == 1 { // x^{{n}} is ordinary TeX
				return match
			}
			value := r.constant(name, offset, "{ {")
			if number().MatchString(value) {
				return "{" + value + "}"
			}
			return `{\text{` + texEscaper().Replace(value) + "}}"
		})
		if i+1 < len(lines) {
			offset += slices.Index(r.Source[offset:], '\n') + 1
		}
	}
	return strings.Join(lines, "")
}

var texEscaper = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "\n", " ",
		"{", `\{`, "}", `\}`, "$", `\$`, "%", `\%`, "&", `\&`, "#", `\#`, "_", `\_`,
	)
})

// fillCode fills in one line of code, where \{{name}} stands for {{name}}.
func (r *reader) fillCode(line text.Segment) string {
	return codeReference().ReplaceAllStringFunc(string(line.Value(r.Source)), func(match string) string {
		if match[0] == '\\' || r.err != nil {
			return match[1:]
		}
		return r.constant(strings.Trim(match, "{ }"), line.Start, `\{{`)
	})
}

func (r *reader) code(span *ast.CodeSpan) *Literal {
	var code strings.Builder
	for child := span.FirstChild(); child != nil; child = child.NextSibling() {
		code.WriteString(r.fillCode(child.(*ast.Text).Segment))
	}
	return &Literal{Value: strings.ReplaceAll(code.String(), "\n", " "), Code: true}
}

func (r *reader) listing(block ast.Node) *Listing {
	var code strings.Builder
	for i := range block.Lines().Len() {
		code.WriteString(r.fillCode(block.Lines().At(i)))
	}
	return &Listing{Value: code.String()}
}
