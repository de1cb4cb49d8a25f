package problem

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/yamlx"
)

// ManifestName is the name of the manifest in a problem's folder.
const ManifestName = "problem.yaml"

const (
	manifestVersion = 1
	maxPasses       = 1000
)

// DefaultMemory is the limit of a manifest that states none.
const DefaultMemory = 256 << 20

// ErrForeign marks a problem.yaml that some other tool defines.
var ErrForeign = errors.New("not a ptool manifest")

// A manifestReader fills in a problem. Errors collect in the document, so its
// methods return none.
type manifestReader struct {
	*Problem
	document *yamlx.Document
	// filled counts the bytes that constants have put into arguments.
	filled int
}

// Load reads ptool's own manifest. It leaves BuildDir to the caller.
func Load(manifestPath string) (*Problem, error) {
	path, err := filepath.Abs(manifestPath)
	if err != nil {
		return nil, err
	}
	document, err := yamlx.Read(path)
	if err != nil {
		return nil, err
	}
	version := document.Root().OpenMapping().Get("ptool")
	if document.Err() != nil {
		return nil, document.Err()
	}
	if !version.Present() {
		return nil, hint.With(fmt.Errorf("%s: %w", fsx.Display(path), ErrForeign), `a ptool manifest starts with "ptool: %d"`, manifestVersion)
	}
	if number := version.Int(1, math.MaxInt32); number > manifestVersion {
		version.Fail(hint.With(fmt.Errorf("the manifest has version %d, but this ptool reads version %d", number, manifestVersion), "upgrade ptool"))
	}
	// In a linked folder, ".." must lead where it does for the shell's tools.
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	r := manifestReader{document: document, Problem: &Problem{
		ID:       filepath.Base(filepath.Dir(path)),
		Dir:      dir,
		Manifest: filepath.Join(dir, filepath.Base(path)),
		Format:   Native,
	}}
	r.read(document.Root().Mapping(topKeys))
	if document.Err() != nil {
		return nil, document.Err()
	}
	return r.Problem, nil
}

// read takes each part after those that it may refer to.
func (r *manifestReader) read(top yamlx.Mapping) {
	r.readDescription(top)
	r.readLimits(top.Require("limits", "limits: {time: 2s}").Mapping(limitsKeys))
	r.readConstants(top.Get("constants"))
	r.readPrograms(top)
	r.readTests(top.Get("tests").Mapping(testsKeys))
	r.readSolutions(top.Get("solutions"))
	if node := top.Get("selftests"); node.Present() {
		if dir := r.folder(node); dir != "" {
			var err error
			r.SelfTests, err = ReadSelfTests(dir)
			node.Fail(err)
		}
	}
}

// Licenses lists the licences that the ICPC package format names.
func Licenses() []string {
	return []string{"unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"}
}

// DefaultUUID derives the UUID of a problem that states none.
func DefaultUUID(id string) string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("ptool:problem:"+id)).String()
}

func (r *manifestReader) readDescription(top yamlx.Mapping) {
	r.Names = byLanguage(top.Get("name"), func(node yamlx.Node) string { return strings.TrimSpace(node.Text()) })
	r.Source = top.Get("source").Text()
	r.Authors = top.Get("authors").Texts()
	r.Keywords = top.Get("keywords").Texts()
	r.License = yamlx.Choice(top.Get("license"), "license", Licenses()...)
	r.UUID = DefaultUUID(r.ID)
	if node := top.Get("uuid"); node.Present() {
		parsed, err := uuid.Parse(node.Text())
		if err != nil {
			node.Reject("is not a UUID", "write one such as "+r.UUID+", or remove it")
		}
		r.UUID = parsed.String()
	}
	r.Statements = byLanguage(top.Get("statement"), r.statement)
	attached := map[string]bool{}
	for _, node := range top.Get("attachments").OneOrMore() {
		matches, _ := r.glob(node, nil)
		for _, path := range matches {
			if !attached[path] {
				attached[path] = true
				r.Attachments = append(r.Attachments, path)
			}
		}
	}
}

func (r *manifestReader) statement(node yamlx.Node) string {
	path := r.file(node)
	if !slices.Contains([]string{".md", ".markdown", ".tex", ".html", ".htm", ".pdf"}, strings.ToLower(filepath.Ext(path))) {
		node.Reject("is in no format that ptool knows", "name a .md, .tex, .html or .pdf file")
	}
	return path
}

// byLanguage reads a mapping by language code, or a lone value as English.
func byLanguage(node yamlx.Node, read func(yamlx.Node) string) map[string]string {
	if !node.Present() {
		return nil
	}
	if !node.IsMapping() {
		return map[string]string{"en": read(node)}
	}
	texts := map[string]string{}
	for _, pair := range node.Pairs() {
		language, region, regional := strings.Cut(pair.Name, "-")
		if len(language) < 2 || len(language) > 3 || !consistsOf(language, lowerLetters) || regional && !consistsOf(region, letters+digits) {
			pair.Key.Reject(fmt.Sprintf("%.80q is not a language code", pair.Name), "write one such as en, zh or pt-BR")
		}
		texts[pair.Name] = read(pair.Value)
	}
	return texts
}

func (r *manifestReader) readLimits(limits yamlx.Mapping) {
	r.Limits = DefaultLimits()
	r.Limits.Memory = DefaultMemory
	setQuantity(&r.Limits.Time, limits.Require("time", "time: 2s"), ParseDuration)
	setQuantity(&r.Limits.Memory, limits.Get("memory"), ParseSize)
	setQuantity(&r.Limits.Output, limits.Get("output"), ParseSize)
	if limits.Has("passes") {
		r.Limits.Passes = limits.Get("passes").Int(1, maxPasses)
	}
	margins := limits.Get("margins").Mapping(marginsKeys)
	if margins.Has("accepted") {
		r.Limits.Margins.Accepted = margins.Get("accepted").Float(1)
	}
	if margins.Has("too_slow") {
		r.Limits.Margins.TooSlow = margins.Get("too_slow").Float(1)
	}
	setQuantity(&r.Limits.Margins.Resolution, margins.Get("resolution"), ParseDuration)
	r.Limits.Margins.WrongMustFit = margins.Get("wrong_must_fit").Bool()
}

func setQuantity[T any](target *T, node yamlx.Node, parse func(string) (T, error)) {
	if node.Present() {
		value, err := parse(node.Text())
		node.Fail(err)
		*target = value
	}
}
