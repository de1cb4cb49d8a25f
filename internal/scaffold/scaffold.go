// Package scaffold writes a new problem: a few files that pass verification as
// they are, for a setter to edit.
//
// It never overwrites anything, and a failure leaves nothing behind. It runs no
// programs.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
)

// templates holds TASK/LANGUAGE/FILE, where "any" stands for every task or
// language. A FILE ending in .tmpl is rendered with a [variant].
//
//go:embed all:templates
var templates embed.FS

type language struct {
	Extension, ConstantsAdvice string
	// SolutionEnd is empty for Go, where each solution needs a folder of its own.
	SolutionEnd string
}

var languages = map[string]language{
	"cpp":    {"cpp", `#include "constants.h"`, ".cpp"},
	"python": {"py", "import them from `constants`", ".py"},
	"go":     {"go", `ask kit for Constant("max_n")`, ""},
}

// Languages lists those that a new problem can be written in.
func Languages() []string { return slices.Sorted(maps.Keys(languages)) }

// Kinds lists the kinds of new problem.
func Kinds() []string { return []string{"pass-fail", "interactive", "scored"} }

// A variant is what a template can ask about.
type variant struct {
	language
	NameLine            string
	Interactive, Scored bool
}

// A Problem describes what [Create] wrote.
type Problem struct {
	Dir      string   `json:"dir"`
	Name     string   `json:"name"`
	Language string   `json:"language"`
	Kind     string   `json:"kind"`
	Files    []string `json:"files"`
}

// Create writes a problem into dir, which must be empty or not yet exist. The
// source of kit is for a problem in Go.
func Create(dir, languageName, kind string, kit fs.FS) (Problem, error) {
	p := Problem{Language: strings.ToLower(languageName), Kind: strings.ToLower(kind)}
	if _, ok := languages[p.Language]; !ok {
		return Problem{}, hint.Unknown("language", languageName, Languages())
	}
	if !slices.Contains(Kinds(), p.Kind) {
		return Problem{}, hint.Unknown("kind", kind, Kinds())
	}
	if dir == "" {
		return Problem{}, hint.With(errors.New("the folder's name is empty"), "name a new folder, or . for the current one")
	}
	var err error
	if p.Dir, err = filepath.Abs(dir); err != nil {
		return Problem{}, err
	}
	p.Name = title(filepath.Base(p.Dir))
	files, err := p.render()
	if err != nil {
		return Problem{}, err
	}
	support := Support{Manifest: problem.ManifestName}
	if p.Language == "go" {
		support.Kit = kit
	}
	supporting, err := support.files(files[support.Manifest])
	if err != nil {
		return Problem{}, err
	}
	maps.Copy(files, supporting)
	p.Files = listed(files)
	return p, fsx.Fill(p.Dir, func(staging string) (err error) {
		for name, content := range files {
			err = errors.Join(err, fsx.Stage(filepath.Join(staging, name), bytes.NewReader(content), 0o666))
		}
		return err
	})
}

// title turns two-sum into Two Sum.
func title(folder string) string {
	words := strings.FieldsFunc(folder, func(r rune) bool { return r == '-' || r == '_' || r == ' ' || unicode.IsControl(r) })
	if len(words) == 0 {
		return "Untitled"
	}
	for i, word := range words {
		letters := []rune(word)
		letters[0] = unicode.ToTitle(letters[0])
		words[i] = string(letters)
	}
	return strings.Join(words, " ")
}

func (p Problem) render() (map[string][]byte, error) {
	nameLine, err := yaml.Marshal(map[string]string{"name": p.Name})
	if err != nil {
		return nil, err
	}
	v := variant{languages[p.Language], strings.TrimSuffix(string(nameLine), "\n"), p.Kind == "interactive", p.Kind == "scored"}
	task := "batch"
	if v.Interactive {
		task = "interactive"
	}
	files := map[string][]byte{}
	for _, layer := range []string{"any/any", "any/" + p.Language, task + "/any", task + "/" + p.Language} {
		root := path.Join("templates", layer)
		err := fs.WalkDir(templates, root, func(source string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			name := strings.TrimSuffix(strings.TrimPrefix(source, root+"/"), ".tmpl")
			files[name], err = v.renderFile(source)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (v variant) renderFile(source string) ([]byte, error) {
	content, err := templates.ReadFile(source)
	if err != nil || path.Ext(source) != ".tmpl" {
		return content, err
	}
	// The usual {{ }} belongs to the manifest's constants.
	parsed, err := template.New(source).Delims("<%", "%>").Parse(string(content))
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = parsed.Execute(&text, v)
	return text.Bytes(), err
}
