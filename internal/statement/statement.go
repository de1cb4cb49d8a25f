// Package statement renders a problem's statement for contestants, as HTML,
// LaTeX or PDF, and converts it to the LaTeX that Kattis and Polygon take.
//
// A result is self-contained and depends only on its [Document]: a page has no
// script and loads nothing, and the same sources give the same bytes. Whatever
// cannot be shown is an error, never a gap in the page.
//
// Package markup reads the Markdown and package mathml converts the formulas.
// None of them knows of manifests or verdicts.
package statement

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// ErrNotConvertible is wrapped by the error for a source that is already
// rendered, such as a PDF, and so can only be copied.
var ErrNotConvertible = errors.New("only a Markdown or LaTeX statement can be converted")

// A Document is a statement in one language, with the facts shown around it.
type Document struct {
	Path      string // the source; images are relative to it
	Title     string
	Language  string        // a tag such as "en" or "pt-BR"; empty means English
	Time      time.Duration // not shown if zero
	Memory    int64         // in bytes; not shown if zero
	Source    string        // the credit, shown at the foot
	Constants map[string]string
	Samples   []Sample
	// Unshown names the interactive samples that have no transcript.
	Unshown []string
	// Label and Contest are empty outside a contest.
	Label, Contest string
}

// A Sample is a test that contestants see: a Dialogue, or else two texts.
type Sample struct {
	Input, Output string
	Dialogue      []Pass
}

// Files maps names with slashes to contents.
type Files map[string][]byte

// A Format is a kind of statement file, named by its usual extension.
type Format string

// The formats that ptool knows.
const (
	FormatMarkdown Format = "md"
	FormatTeX      Format = "tex"
	FormatHTML     Format = "html"
	FormatPDF      Format = "pdf"
)

// FormatOf goes by the file's extension, which may be none of the known ones.
func FormatOf(path string) Format {
	switch extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")); extension {
	case "htm":
		return FormatHTML
	case "markdown":
		return FormatMarkdown
	default:
		return Format(extension)
	}
}

func (d Document) language() string { return strings.ReplaceAll(cmp.Or(d.Language, "en"), "_", "-") }

func (d Document) heading() string {
	if d.Label == "" {
		return d.Title
	}
	return d.Label + ". " + d.Title
}

func bookletTitle(docs []Document) string { return cmp.Or(docs[0].Contest, "Problems") }

func seconds(limit time.Duration) string { return strconv.FormatFloat(float64(limit)/1e9, 'f', -1, 64) }

// memory uses the largest unit, up to the MiB that contestants expect, that is exact.
func memory(size int64) string {
	switch {
	case size%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", size>>20)
	case size%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", size>>10)
	}
	return fmt.Sprintf("%d B", size)
}
