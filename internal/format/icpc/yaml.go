package icpc

import (
	"fmt"
	"strings"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/yamlx"
)

// withYAML hands text to read, and keeps the first error of either.
func (r *reader) withYAML(place, text string, read func(top yamlx.Mapping)) {
	document, err := yamlx.Parse(place, text)
	if r.fail(err); err == nil {
		read(document.Root().OpenMapping())
		r.fail(document.Err())
	}
}

// given reports whether a key has a value: templates leave many blank.
func given(node yamlx.Node) bool { return node.Present() && !node.IsNull() }

func textOf(node yamlx.Node) string {
	if !given(node) {
		return ""
	}
	return strings.TrimSpace(node.Text())
}

// wordsOf reads a list, or a text that is split at whitespace.
func wordsOf(node yamlx.Node) []string {
	if node.IsList() {
		return node.Texts()
	}
	return strings.Fields(textOf(node))
}

func (r *reader) warnUnknown(place string, mapping yamlx.Mapping, known yamlx.Keys) {
	for _, pair := range mapping.Unknown(known) {
		cause := fmt.Sprintf("the unknown key %.80q is ignored", pair.Name)
		if nearest, ok := hint.Nearest(pair.Name, known); ok {
			cause += fmt.Sprintf("; did you mean %q?", nearest)
		}
		r.warnAt(fmt.Sprintf("%s:%d", place, pair.Key.Line()), cause)
	}
}
