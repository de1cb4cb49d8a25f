package kattis

import (
	"bytes"
	"strconv"

	"gopkg.in/yaml.v3"
)

// keys is a YAML mapping.
type keys map[string]any

// set leaves out an empty text.
func (k keys) set(key, text string) {
	if text != "" {
		k[key] = text
	}
}

// addYAML quotes every text value, since the tools read YAML 1.1, in which many
// plain words are dates, numbers or truth values.
func (w *writer) addYAML(name string, content keys) error {
	var root yaml.Node
	if err := root.Encode(content); err != nil {
		return err
	}
	quoteValues(&root)
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(&root); err != nil {
		return err
	}
	w.Add(name, text.Bytes())
	return nil
}

func quoteValues(node *yaml.Node) {
	switch {
	case node.Kind == yaml.SequenceNode:
		node.Style = yaml.FlowStyle
	case node.Tag == "!!str":
		node.Style = yaml.DoubleQuotedStyle
	}
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode || i%2 == 1 {
			quoteValues(child)
		}
	}
}

// A number is written without an exponent, which YAML 1.1 would take for text.
type number float64

func (n number) String() string { return strconv.FormatFloat(float64(n), 'f', -1, 64) }

func (n number) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: n.String()}, nil
}
