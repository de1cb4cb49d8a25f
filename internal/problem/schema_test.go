package problem_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/ptoolkit/ptool/internal/contest"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/yamlx"
	"github.com/ptoolkit/ptool/schemas"
)

// everyKey has each key of the manifest but those that exclude others, which otherKeys has.
const everyKey = `{ptool: 1, name: {en: A}, source: s, authors: [a], license: cc0, uuid: 6e0f6a52-54b1-4b43-9d0e-0c2c5f4f8a11, keywords: k,
limits: {time: 1s, memory: 1GB, output: 8 MiB, passes: 2, margins: {accepted: 2, too_slow: 2, resolution: 100ms, wrong_must_fit: true}},
constants: {n: 1}, statement: s.md, attachments: f, include: d, selftests: d, solution_files: {default: d},
validator: [{path: f, language: c, protocol: kattis, args: [x]}], interactor: f, generators: {g: f},
checker: {path: f, language: c, protocol: testlib, args: x, twin: f, percent_scores: true},
solutions: [{path: f, language: c, reference: true}, {path: s.md, expect: [WA], tolerate: TLE, score: [0, 5], groups: {a: {expect: AC, tolerate: WA, score: 5}}}],
tests: {sample: [{file: f, answer: f, note: n, shown: {input: f, output: f, interaction: f}}], secret: [{name: a, points: 5, scoring: sum, stop_at_failure: true,
  depends_on: sample, validator_args: x, checker_args: x, cases: [{name: c, run: "g {seed}", from_file: o, count: 1, points: 5, validator_args: {f: x}, checker_args: x}]}]}}`

const otherKeys = `{ptool: 1, limits: {time: 1s}, checker: {standard: float, absolute_tolerance: 1, relative_tolerance: 1, ignore_case: true, strict_space: false},
tests: {secret: [{name: a, checker: lines, cases: [{files: f, checker: {standard: float, tolerance: 1}}]}]}}`

const everyContestKey = `{ptool: 1, name: C, problems: [a, {problem: b, label: X, color: red}]}`

func values() []any {
	all := []any{
		nil, true, "Yes", 0, 1, "1", 2.5, -1, 1001, 100001, "f", "d", "a b", "2s", "2 S", "1.5 min", "256MB", "3 kib", "2 parsecs",
		[]any{}, []any{"f"}, []any{1, 2}, []any{"AC", "tle"}, map[string]any{}, map[string]any{"path": "f"}, map[string]any{"en": "s.md"},
	}
	for _, word := range append(problem.Licenses(), strings.Fields("AC WA TLE MLE OLE RTE CE FAIL Kattis testlib min SUM average max tokens lines exact float yesno")...) {
		all = append(all, word)
	}
	return all
}

// edits calls visit once for each value in the tree, with a function that replaces it.
func edits(node any, visit func(key string, old any, set func(any))) {
	switch node := node.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(node)) {
			visit(key, node[key], func(value any) { node[key] = value })
			edits(node[key], visit)
		}
	case []any:
		for i := range node {
			visit("", node[i], func(value any) { node[i] = value })
			edits(node[i], visit)
		}
	}
}

func compile(t *testing.T, text []byte) *jsonschema.Schema {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	compiler := jsonschema.NewCompiler()
	if err != nil || compiler.AddResource("schema.json", document) != nil {
		t.Fatal("the schema is no JSON")
	}
	return compiler.MustCompile("schema.json")
}

// No editor may mark what ptool accepts. Where the schema knows all that matters, it is as strict.
func TestSchemasAgreeWithTheParsers(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "manifest.yaml")
	for _, name := range []string{"f", "s.md", "d/README"} {
		if err := fsx.WriteFile(filepath.Join(dir, name), nil); err != nil {
			t.Fatal(err)
		}
	}
	loadProblem := func() error { _, err := problem.Load(path); return err }
	loadContest := func() error { _, err := contest.Read(path, path); return err }
	exact := strings.Fields("ptool license time memory output passes accepted too_slow resolution wrong_must_fit protocol percent_scores stop_at_failure ignore_case tolerance source note")
	for _, c := range []struct {
		schema   []byte
		manifest string
		load     func() error
	}{{schemas.Problem, everyKey, loadProblem}, {schemas.Problem, otherKeys, loadProblem}, {schemas.Contest, everyContestKey, loadContest}} {
		schema := compile(t, c.schema)
		var tree any
		if err := yaml.Unmarshal([]byte(c.manifest), &tree); err != nil {
			t.Fatal(err)
		}
		verdicts := func() (parser, editor error) {
			text, _ := json.Marshal(tree)
			document, _ := jsonschema.UnmarshalJSON(bytes.NewReader(text))
			if err := fsx.Rewrite(path, text); err != nil {
				t.Fatal(err)
			}
			return c.load(), schema.Validate(document)
		}
		if parser, editor := verdicts(); parser != nil || editor != nil {
			t.Fatalf("the parser says %v, and the schema %v", parser, editor)
		}
		edits(tree, func(key string, old any, set func(any)) {
			defer set(old)
			for _, value := range values() {
				set(value)
				if parser, editor := verdicts(); parser == nil && editor != nil || parser != nil && editor == nil && slices.Contains(exact, key) && old != "f" {
					t.Errorf("%s: %#v: the parser says %v, and the schema %v", key, value, parser, editor)
				}
			}
		})
	}
}

func TestSchemasHaveTheParsersKeysEachWithADescription(t *testing.T) {
	type mapping struct {
		Properties           map[string]struct{ Description string }
		AdditionalProperties any
	}
	for text, kinds := range map[string]map[string]yamlx.Keys{
		string(schemas.Problem): problem.ManifestKeys(),
		string(schemas.Contest): {"manifest": contest.Keys, "problem": contest.ProblemKeys},
	} {
		var schema struct {
			mapping
			Definitions map[string]mapping
		}
		if err := json.Unmarshal([]byte(text), &schema); err != nil {
			t.Fatal(err)
		}
		schema.Definitions["manifest"] = schema.mapping
		for kind, keys := range kinds {
			m := schema.Definitions[kind]
			maps.DeleteFunc(m.Properties, func(_ string, p struct{ Description string }) bool { return p.Description == "" })
			if got := slices.Sorted(maps.Keys(m.Properties)); !slices.Equal(got, slices.Sorted(slices.Values(keys))) || m.AdditionalProperties != false {
				t.Errorf("the schema's %s describes %v, but the parser takes %v", kind, got, keys)
			}
		}
	}
}

func TestBundledManifestsFitTheSchema(t *testing.T) {
	paths, _ := filepath.Glob("../../problems/*/problem.yaml")
	if len(paths) == 0 {
		t.Fatal("no manifest found")
	}
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		var tree any
		if err := yaml.Unmarshal(text, &tree); err != nil {
			t.Fatal(err)
		}
		if err := compile(t, schemas.Problem).Validate(tree); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
