// Package workflow writes the CI configuration that verifies a contest in shards.
//
// Whatever a user names reaches the shell as one word, and is never taken for the
// CI system's own syntax. The package runs nothing.
package workflow

import (
	"embed"
	"fmt"
	"strings"
	"text/template"
	"unicode"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/shell"
)

//go:embed *.yml.tmpl
var templates embed.FS

// Paths says where each CI system looks for its configuration.
var Paths = map[string]string{"github": ".github/workflows/ptool.yml", "gitlab": ".gitlab-ci.yml"}

// A Plan is what a workflow is to do.
type Plan struct {
	Shards int
	// Problems are the arguments of verify, and Packages Debian's names of the compilers.
	Problems, Packages []string
	// ptool is built from the branch, tag or commit Ref of the Git repository Source.
	Source, Ref string
}

// Render returns the workflow for one of the systems of [Paths].
func Render(system string, plan Plan) (string, error) {
	for _, word := range append([]string{plan.Source, plan.Ref}, plan.Problems...) {
		// No quoting hides these from GitHub and GitLab, which fill them in first.
		if strings.Contains(word, "${{") || strings.Contains(word, "$[[") || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsPrint(r) }) {
			return "", hint.With(fmt.Errorf("%q cannot be written into a workflow", word), "use a name without ${{, $[[ and control characters")
		}
	}
	parsed, err := template.New(system+".yml.tmpl").Delims("<%", "%>").Funcs(template.FuncMap{
		"word":  func(word string) string { return shell.Join(word) },
		"words": func(words []string) string { return shell.Join(words...) },
		"upTo": func(n int) string {
			numbers := make([]string, n)
			for i := range numbers {
				numbers[i] = fmt.Sprint(i + 1)
			}
			return strings.Join(numbers, ", ")
		},
	}).ParseFS(templates, system+".yml.tmpl")
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = parsed.Execute(&text, plan)
	return text.String(), err
}
