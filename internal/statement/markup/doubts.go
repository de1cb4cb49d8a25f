package markup

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
)

// Doubts lists what is valid Markdown, but seldom what a setter means.
func (t *Tree) Doubts() (doubts []error) {
	if title, ok := t.Root.FirstChild().(*ast.Heading); ok && title.Level == 1 && !hasLaterTitle(title) {
		doubts = append(doubts, t.Errorf(title.Pos(), "this heading stands under the problem's name as a second title; remove it"))
	}
	_ = ast.Walk(t.Root, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		if text, ok := node.(*ast.Text); ok && bytes.Contains(text.Value(t.Source), []byte(`\(`)) {
			doubts = append(doubts, t.Errorf(text.Segment.Start, `\( is shown as a plain bracket; write a formula as $...$`))
			return ast.WalkStop, nil
		}
		return ast.WalkContinue, nil
	})
	return doubts
}

// hasLaterTitle is true where the top level of headings is that of the sections.
func hasLaterTitle(first ast.Node) bool {
	for block := first.NextSibling(); block != nil; block = block.NextSibling() {
		if heading, ok := block.(*ast.Heading); ok && heading.Level == 1 {
			return true
		}
	}
	return false
}
