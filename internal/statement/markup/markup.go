// Package markup reads a statement's Markdown into a tree from which any
// format can be written.
//
// The tree is goldmark's, with tables, strikethrough, footnotes and this
// package's nodes. It is complete: constants are filled in and images are
// loaded. It has no HTML nodes, as raw HTML is read as text.
//
// The package writes nothing, and does not look inside formulas except for
// constants.
package markup

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/ptoolkit/ptool/internal/textfile"
)

// A Tree is a parsed statement.
type Tree struct {
	Path   string
	Source []byte // the text that the nodes' segments refer to
	Root   ast.Node
}

// Errorf returns an error that names the line of a byte offset in the source.
func (t *Tree) Errorf(offset int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", t.Path, t.Line(offset), fmt.Errorf(format, args...))
}

// Line returns the line, counted from 1, of a byte offset in the source.
func (t *Tree) Line(offset int) int {
	return 1 + bytes.Count(t.Source[:max(offset, 0)], []byte("\n"))
}

// A reader is the state of one call to [Parse].
type reader struct {
	*Tree
	constants  map[string]string
	imageBytes int
	err        error
}

// fail keeps the first error, as goldmark's parsers cannot return one.
func (r *reader) fail(offset int, format string, args ...any) {
	if r.err == nil {
		r.err = r.Errorf(offset, format, args...)
	}
}

// Parse reads the Markdown file at path, and the images that it names.
func Parse(path string, constants map[string]string) (*Tree, error) {
	source, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	if len(source) > MaxSize {
		return nil, fmt.Errorf("%s is larger than %d KiB, the limit for a statement; keep images in files of their own", path, MaxSize>>10)
	}
	r := &reader{Tree: &Tree{Path: path, Source: []byte(source)}, constants: constants}
	if err := r.checkSource(); err != nil {
		return nil, err
	}
	r.Root = r.parser().Parse(text.NewReader(r.Source))
	r.resolve(r.Root, 0)
	if r.err != nil {
		return nil, r.err
	}
	return r.Tree, nil
}

// parser has CommonMark's parsers, less the two for raw HTML.
func (r *reader) parser() parser.Parser {
	p := parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(shallow{parser.NewListParser(), r}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(shallow{parser.NewBlockquoteParser(), r}, 800),
			util.Prioritized(&mathBlockParser{reader: r}, 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewEmphasisParser(), 400),
			util.Prioritized(mathParser{r}, 600),
			util.Prioritized(constantParser{r}, 700),
		),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
	return goldmark.New(goldmark.WithParser(p), goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote)).Parser()
}

// resolve puts this package's nodes in the place of those that need constants
// or files, and checks the links.
func (r *reader) resolve(parent ast.Node, depth int) {
	if depth > MaxDepth {
		r.fail(parent.Pos(), tooDeep, MaxDepth)
	}
	for node := parent.FirstChild(); node != nil && r.err == nil; node = node.NextSibling() {
		r.resolve(node, depth+1)
		var resolved ast.Node
		switch n := node.(type) {
		case *ast.CodeSpan:
			resolved = r.code(n)
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			resolved = r.listing(n)
		case *ast.Image:
			resolved = r.image(n)
		case *ast.Link:
			r.checkLink(n, string(n.Destination))
		case *ast.AutoLink:
			if n.AutoLinkType == ast.AutoLinkURL && !isWebAddress(string(n.URL(r.Source))) {
				resolved = &Literal{Value: "<" + string(n.Label(r.Source)) + ">"} // as in <hh:mm>
			}
		}
		if resolved != nil {
			resolved.SetPos(node.Pos())
			parent.ReplaceChild(parent, node, resolved)
			node = resolved
		}
	}
}

func isWebAddress(address string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(address), ":")
	return found && (scheme == "http" || scheme == "https" || scheme == "mailto")
}

func (r *reader) checkLink(link ast.Node, address string) {
	if !isWebAddress(address) {
		r.fail(link.Pos(), `the link to %.80q would lead nowhere from a contestant's copy; give an https address, or write \[ for a bracket`, address)
	}
}

// PlainText returns the words under a node, with formulas as their TeX.
func (t *Tree) PlainText(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Text:
		if n.SoftLineBreak() || n.HardLineBreak() {
			return unescape(n.Value(t.Source)) + " "
		}
		return unescape(n.Value(t.Source))
	case *Literal:
		return n.Value
	case *Math:
		return n.TeX
	}
	var words strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		words.WriteString(t.PlainText(child))
	}
	return words.String()
}

func unescape(markdown []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(markdown))))
}
