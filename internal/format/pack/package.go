package pack

import (
	"fmt"
	"path/filepath"

	"github.com/ptoolkit/ptool/internal/format/archive"
)

// A Package is the content of a zip, with what a setter should know of it.
type Package struct {
	Entries []archive.Entry
	Contents
}

// Contents describes a package.
type Contents struct {
	// Checker says in what form the checker ships.
	Checker   string     `json:"checker"`
	Solutions []Filed    `json:"solutions"`
	LeftOut   []Omission `json:"left_out"`
	// Lost is what the zip cannot express and would change a verdict or a score.
	Lost     []Omission `json:"lost"`
	Warnings []string   `json:"warnings"`
}

// Filed says where in the zip a solution lies.
type Filed struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// An Omission is a part of the problem that is not in the zip.
type Omission struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// NewPackage returns an empty package.
func NewPackage() *Package {
	return &Package{Contents: Contents{Solutions: []Filed{}, LeftOut: []Omission{}, Lost: []Omission{}, Warnings: []string{}}}
}

// Add adds a file with the given content.
func (p *Package) Add(name string, content []byte) {
	p.Entries = append(p.Entries, archive.Entry{Name: name, Content: content})
}

// Copy adds the file at path.
func (p *Package) Copy(name, path string) {
	p.Entries = append(p.Entries, archive.Entry{Name: name, Path: path})
}

// AddBelow adds entries inside a folder, whose name ends in a slash.
func (p *Package) AddBelow(folder string, entries []archive.Entry) {
	for _, entry := range entries {
		entry.Name = folder + entry.Name
		p.Entries = append(p.Entries, entry)
	}
}

// Omit records that a part of the problem is left out.
func (p *Package) Omit(name, reason string) { p.LeftOut = append(p.LeftOut, Omission{name, reason}) }

// Lose records that the judge will treat a part of the problem differently.
func (p *Package) Lose(name, reason string) { p.Lost = append(p.Lost, Omission{name, reason}) }

// Warnf records something that the setter should know before uploading.
func (p *Package) Warnf(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

// Attach copies an attachment into a folder, whose name ends in a slash, under a
// name from names. It returns the path in the zip.
func (p *Package) Attach(folder string, names Names, path string) string {
	original := filepath.Base(path)
	name := names.Take(original)
	if name != original {
		p.Warnf("the attachment %s is named %s in the zip", original, name)
	}
	p.Copy(folder+name, path)
	return folder + name
}
