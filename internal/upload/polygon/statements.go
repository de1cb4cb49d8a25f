package polygon

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"

	format "github.com/ptoolkit/ptool/internal/format/polygon"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/lazy"
)

// A statement is one language's problem-properties.json.
type statement struct {
	Name, Legend, Input, Output, Interaction, Scoring, Notes, Tutorial string
	SampleTests                                                        []example

	language, folder string
}

// An example is a sample as the statement shows it.
type example struct{ Input, Output string }

func readStatements(files fs.FS, listed []format.Statement) (statements []statement, err error) {
	for _, entry := range listed {
		if entry.Type != format.TeX {
			continue
		}
		s := statement{language: entry.Language, folder: path.Dir(entry.Path)}
		name := path.Join(s.folder, "problem-properties.json")
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(content, &s); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		statements = append(statements, s)
	}
	return statements, nil
}

// derived matches the files that Polygon itself puts beside a statement's resources.
var derived = lazy.Regexp(`^(problem\.tex|tutorial\.tex|problem-properties\.json|example\.\d+(\.a)?)$`)

func (p *Parcel) planStatements(statements []statement, interactive bool) error {
	resources := map[string]string{}
	for _, s := range statements {
		given := params{
			"lang": s.language, "encoding": "UTF-8", "name": s.Name, "legend": s.Legend,
			"input": s.Input, "output": s.Output, "scoring": s.Scoring, "notes": s.Notes,
		}
		if interactive {
			given["interaction"] = s.Interaction
		}
		// A tutorial that was written on Polygon stays.
		if s.Tutorial != "" {
			given["tutorial"] = s.Tutorial
		}
		p.holds["statement in "+s.language] = true
		p.add("saveStatement", s.language, given, nil)
		entries, err := fs.ReadDir(p.files, s.folder)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			name, file := entry.Name(), path.Join(s.folder, entry.Name())
			if derived().MatchString(name) {
				continue
			}
			if earlier, ok := resources[name]; ok {
				if err := p.requireSame(earlier, file); err != nil {
					return err
				}
				continue
			}
			resources[name], p.holds["statement resource "+name] = file, true
			p.add("saveStatementResource", name, params{"name": name}, params{"file": file})
		}
	}
	return nil
}

func (p *Parcel) requireSame(first, second string) error {
	one, err := fs.ReadFile(p.files, first)
	if err != nil {
		return err
	}
	other, err := fs.ReadFile(p.files, second)
	if err != nil || bytes.Equal(one, other) {
		return err
	}
	return hint.With(fmt.Errorf("%s and %s differ, but Polygon's API keeps one file of a name for all languages", first, second), "rename one of them")
}
