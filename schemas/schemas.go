// Package schemas holds the JSON Schemas of ptool's manifests, for editors.
//
// A schema accepts whatever the parser does. It cannot know which files exist, or
// which keys exclude each other, so the parser has the last word.
package schemas

import _ "embed"

// The schemas of problem.yaml and contest.yaml.
var (
	//go:embed problem.schema.json
	Problem []byte
	//go:embed contest.schema.json
	Contest []byte
)
