package statement

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/statement/markup"
	"github.com/ptoolkit/ptool/internal/textfile"
)

const (
	maxTeXBytes  = 1 << 20
	maxFileBytes = 8 * markup.MaxImageBytes
	maxInputs    = 100
)

// An imported statement is LaTeX written for an ICPC package or for Polygon.
type imported struct {
	doc Document
	// tex has its \input files in place, and names its images as files does.
	tex     string
	files   Files
	polygon bool

	folder        fs.FS
	inputs, bytes int
	err           error
}

var polygonFrame = lazy.Regexp(`\\begin\{problem\}|\\(?:InputFile|OutputFile)\b`)

func readImported(doc Document) (*imported, error) {
	if FormatOf(doc.Path) != FormatTeX {
		return nil, fmt.Errorf("%s: %w", filepath.Base(doc.Path), ErrNotConvertible)
	}
	dir := filepath.Dir(doc.Path)
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	s := &imported{doc: doc, files: Files{}, folder: root.FS()}
	if s.tex = s.source(doc.Path); filepath.Base(doc.Path) == "legend.tex" {
		s.polygon = true
		for _, part := range [][2]string{{"input", "InputFile"}, {"output", "OutputFile"}, {"interaction", "Interaction"}, {"scoring", "Scoring"}, {"notes", "Note"}} {
			if name := s.find(part[0] + ".tex"); name != "" {
				s.tex += "\n\n\\" + part[1] + "\n" + s.source(filepath.Join(dir, name))
			}
		}
	}
	s.polygon = s.polygon || polygonFrame().MatchString(live(s.tex))
	if !s.polygon {
		s.fillConstants()
	}
	s.gatherFiles()
	return s, s.err
}

func (s *imported) fail(format string, args ...any) {
	s.err = cmp.Or(s.err, fmt.Errorf("%s: %s", s.doc.Path, fmt.Sprintf(format, args...)))
}

// source reads a LaTeX file, and those that it inputs.
func (s *imported) source(file string) string {
	tex, err := textfile.Read(file)
	s.err = cmp.Or(s.err, err)
	if s.inputs, s.bytes = s.inputs+1, s.bytes+len(tex); s.inputs > maxInputs || s.bytes > maxTeXBytes {
		s.fail(`it has more than %d \input files or %d MiB of LaTeX; see that no file inputs itself`, maxInputs, maxTeXBytes>>20)
	}
	return rewrite(tex, `\input`, 1, func(c call) string {
		if name := s.need(c.args[0], ".tex"); s.err == nil {
			return s.source(filepath.Join(filepath.Dir(s.doc.Path), name))
		}
		return ""
	})
}

// find returns the name of a file in the statement's folder, or "".
func (s *imported) find(name string, extensions ...string) string {
	for _, extension := range append(extensions, "") {
		full := path.Clean(strings.Trim(name, "\" \n")) + extension
		if info, err := fs.Stat(s.folder, full); err == nil && info.Mode().IsRegular() {
			return full
		}
	}
	return ""
}

func (s *imported) need(name string, extensions ...string) string {
	found := s.find(name, extensions...)
	if found == "" {
		s.fail("it names %.80q, which is not a file in its folder; put a copy there", name)
	}
	return found
}

func (s *imported) load(name string) []byte {
	if info, err := fs.Stat(s.folder, name); err == nil {
		if s.bytes += int(info.Size()); s.bytes > maxFileBytes {
			s.fail("its images pass the limit of %d MiB; scale them down", maxFileBytes>>20)
		}
	}
	if s.err != nil {
		return nil
	}
	data, err := fs.ReadFile(s.folder, name)
	s.err = err
	return data
}

func (s *imported) gatherFiles() {
	images := []string{".pdf", ".png", ".jpg", ".jpeg"}
	computed := false
	carry := func(c call) string {
		if name := &c.args[len(c.args)-1]; strings.ContainsAny(*name, `\#`) {
			computed = true
		} else if found := s.need(*name, images...); found != "" {
			*name = s.files.add(found, s.load(found))
		}
		return c.String()
	}
	s.tex = rewrite(s.tex, `\includegraphics \includegraphics* \lstinputlisting \verbatiminput \VerbatimInput`, 1, carry)
	if s.tex = rewrite(s.tex, `\illustration`, 2, carry); !computed {
		return
	}
	// Only TeX can tell which image a macro names, so all of them go along.
	s.err = cmp.Or(s.err, fs.WalkDir(s.folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && slices.Contains(images, path.Ext(name)) && !strings.HasPrefix(name, "problem.") {
			s.files[name] = s.load(name)
		}
		return err
	}))
}

// fillConstants writes out what only some ICPC tools define.
func (s *imported) fillConstants() {
	if !defines(s.tex, `\constant`) {
		s.tex = rewrite(s.tex, `\constant`, 1, func(c call) string {
			value, ok := s.doc.Constants[c.args[0]]
			if !ok {
				s.fail("unknown constant %.80q; add it to the constants", c.args[0])
			}
			return "{" + kattisTeX.text(value) + "}"
		})
	}
	s.tex = rewrite(s.tex, `\problemyamlname`, 0, func(call) string { return kattisTeX.text(s.doc.Title) })
	if s.doc.Time > 0 && !defines(s.tex, `\timelimit`) {
		s.tex = rewrite(s.tex, `\timelimit`, 0, func(call) string { return "{" + seconds(s.doc.Time) + "}" })
	}
}
