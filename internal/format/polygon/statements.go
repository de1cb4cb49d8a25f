package polygon

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/textfile"
)

func (r *reader) readDescription() {
	r.Names = map[string]string{}
	for _, name := range r.descriptor.Names {
		if code := LanguageCode(name.Language); code != "" {
			r.Names[code] = strings.TrimSpace(name.Value)
		} else {
			r.warnf("the title and statement in %.40q are left out, since ptool knows no code for that language", name.Language)
		}
	}
	if tags := r.descriptor.Tags; tags != nil {
		for _, tag := range tags.List {
			r.Keywords = append(r.Keywords, tag.Value)
		}
	}
	if attachments := r.descriptor.Files.Attachments; attachments != nil {
		for _, attachment := range attachments.List {
			if path := r.file(attachment.Path); path != "" {
				r.Attachments = append(r.Attachments, path)
			} else {
				r.warnf("%s: the attachment is declared, but absent", attachment.Path)
			}
		}
	}
	r.readStatements()
}

// readStatements prefers, for each language, a source to what was made from it.
func (r *reader) readStatements() {
	r.Statements = map[string]string{}
	for _, kind := range []string{TeX, PDF, HTML} {
		for _, statement := range r.descriptor.Statements {
			code, path := LanguageCode(statement.Language), r.file(statement.Path)
			switch {
			case statement.Type != kind || code == "" || r.Statements[code] != "":
			case path == "":
				r.warnf("%s: the statement is declared, but absent", statement.Path)
			case kind == TeX:
				r.Statements[code] = r.decoded(statement, path)
			default:
				r.Statements[code] = path
			}
		}
	}
}

func (r *reader) decoded(statement Statement, path string) string {
	charset, err := htmlindex.Get(cmp.Or(statement.Charset, "utf-8"))
	if err != nil {
		r.warnf("%s: the charset %.40q is unknown, so the statement is read as UTF-8", statement.Path, statement.Charset)
	} else if charset != unicode.UTF8 && r.converter != nil {
		path, err = r.converter.inUTF8(path, charset, r.Originals)
		r.fail(err)
	}
	return path
}

// readExamples finds what the main statement shows in place of each sample.
func (r *reader) readExamples() {
	statement := r.Statements[problem.MainLanguage(r.Statements)]
	folder, err := filepath.Rel(r.Dir, filepath.Dir(r.Original(statement)))
	if statement == "" || err != nil {
		return
	}
	var properties struct {
		SampleTests []struct{ InputFile, OutputFile string }
	}
	// Without sound properties, the examples are found by their usual names.
	if text, err := textfile.Read(r.file(filepath.Join(folder, "problem-properties.json"))); err == nil {
		_ = json.Unmarshal([]byte(text), &properties)
	}
	for i := range r.Samples {
		sample, input := &r.Samples[i], fmt.Sprintf("example.%02d", r.sampleOrdinals[i])
		output := input + ".a"
		if at := r.sampleOrdinals[i] - 1; at < len(properties.SampleTests) {
			input, output = cmp.Or(properties.SampleTests[at].InputFile, input), cmp.Or(properties.SampleTests[at].OutputFile, output)
		}
		sample.Shown.Input = r.example(filepath.Join(folder, input), sample.File)
		sample.Shown.Output = r.example(filepath.Join(folder, output), sample.Answer)
	}
}

// example returns the file at place, unless it reads the same as the test's own.
func (r *reader) example(place, own string) string {
	shown, shownErr := textfile.Read(r.file(place))
	actual, actualErr := textfile.Read(own)
	if shownErr != nil || actualErr == nil && strings.TrimRight(shown, "\n") == strings.TrimRight(actual, "\n") {
		return ""
	}
	return r.file(place)
}
