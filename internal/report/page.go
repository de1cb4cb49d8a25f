package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"
	"time"

	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/statement"
	"github.com/ptoolkit/ptool/internal/ui"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageCSS string
	//go:embed grid.js
	gridScript string
)

// A Page is a report on one problem or several.
type Page struct {
	Sections []*Section
	// Version is ptool's.
	Version string
	Written time.Time
}

// Title is the problem's, or the contest's.
func (p Page) Title() string {
	for _, s := range p.Sections {
		if s.Problem != nil && s.Problem.Placement.Contest != "" {
			return s.Problem.Placement.Contest
		}
	}
	if len(p.Sections) == 1 {
		return p.Sections[0].Title()
	}
	return fmt.Sprintf("%d problems", len(p.Sections))
}

// Count returns the number of problems of one readiness.
func (p Page) Count(readiness Readiness) (n int) {
	for _, s := range p.Sections {
		if s.Readiness() == readiness {
			n++
		}
	}
	return n
}

// HTML renders the page.
func (p Page) HTML() ([]byte, error) {
	digest := sha256.Sum256([]byte(gridScript))
	parsed, err := template.New("page").Funcs(template.FuncMap{
		"css":        func() template.CSS { return template.CSS(pageCSS + ".statement {\n" + statement.CSS() + "}\n") },
		"script":     func() template.JS { return template.JS(gridScript) },
		"scriptHash": func() string { return base64.StdEncoding.EncodeToString(digest[:]) },
		"seconds":    seconds,
		"size":       problem.FormatSize,
		"excerpt":    func(text string) string { return visible(ui.Excerpt(text)) },
		"visible":    visible,
		"join":       strings.Join,
		"minus":      func(a, b float64) string { return fmt.Sprintf("%.1f", a-b) },
		"count": func(n int, noun string) string {
			if n != 1 {
				noun += "s"
			}
			return fmt.Sprint(n, " ", noun)
		},
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = parsed.Execute(&page, p)
	return page.Bytes(), err
}
