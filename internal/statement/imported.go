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

// sampleCommands say where an ICPC statement wants its samples.
const sampleCommands = `\nextsample \remainingsamples`

var polygonExamples = lazy.Regexp(`(?s)\\begin\{example(?:wide|three)?\}.*?\\end\{example(?:wide|three)?\}`)

// manuscript takes the frame off, and cuts the rest at its headings.
func (s *imported) manuscript() manuscript {
	const cut = "\x01" // around each heading
	language := s.doc.language()
	roles := map[string]role{
		`\begin{Input}`: inputRole, `\begin{Output}`: outputRole, `\begin{Interaction}`: interactionRole,
		`\InputFile`: inputRole, `\OutputFile`: outputRole, `\Interaction`: interactionRole, `\Scoring`: scoringRole,
	}
	named := func(c call) string {
		if r, ok := roles[c.name]; ok {
			return cut + r.heading(language) + cut
		}
		return cut + notesRole.heading(language) + cut
	}
	tex := strings.ReplaceAll(s.tex, cut, "")
	if s.polygon {
		tex = rewrite(polygonExamples().ReplaceAllString(tex, ""), `\begin{problem}`, 5, drop)
		tex = rewrite(tex, `\end{problem} \Example \Examples`, 0, drop)
		tex = rewrite(tex, `\InputFile \OutputFile \Interaction \Scoring \Note \Notes \Explanation \Explanations`, 0, named)
	} else {
		tex = rewrite(rewrite(tex, `\problemname`, 1, drop), `\end{Input} \end{Output} \end{Interaction}`, 0, drop)
		tex = rewrite(tex, `\begin{Input} \begin{Output} \begin{Interaction}`, 0, named)
		tex = rewrite(tex, `\section \section*`, 1, func(c call) string { return cut + c.args[0] + cut })
	}
	pieces := strings.Split(tex, cut)
	sections := []section{{role: legendRole, body: pieces[0]}}
	for i := 1; i+1 < len(pieces); i += 2 {
		sections = append(sections, section{roleOf(pieces[i], language), pieces[i], pieces[i+1]})
	}
	return manuscript{sections, s.files}
}

var polygonMacro = lazy.Regexp(`\\Def[A-Z][A-Za-z]*`)

// leavePolygon writes out the commands that only Polygon defines.
func (s *imported) leavePolygon() {
	for command, standard := range map[string]string{`\t`: `\texttt`, `\s`: `\texttt`, `\bf`: `\textbf`, `\it`: `\textit`, `\tt`: `\texttt`} {
		s.tex = rewrite(s.tex, command, 1, func(c call) string { return standard + "{" + c.args[0] + "}" })
	}
	s.tex = rewrite(s.tex, `\epigraph`, 2, func(c call) string {
		return environment("flushright", c.args[0]+"\n\n"+c.args[1])
	})
	const run = "$%s$ is a %s of $%s$ if it is a run of consecutive %s of $%[3]s$, which may be empty or all of it."
	for _, command := range polygonMacro().FindAllString(live(s.tex), maxInputs) {
		if defines(s.tex, command) {
			continue
		}
		wording, ok := map[string][2]string{
			`\DefSubsequence`: {"$%s$ is a %s of $%s$ if it is what remains of $%[3]s$ once some %s, perhaps none or all, are struck out.", "elements"},
			`\DefSubsegment`:  {run, "elements"}, `\DefSubarray`: {run, "elements"}, `\DefSubstring`: {run, "characters"},
		}[command]
		if !ok || baseLanguage(s.doc.language()) != "en" {
			s.fail("%s stands for a definition that only Polygon has; write the definition in its place", command)
			return
		}
		s.tex = rewrite(s.tex, command, 2, func(c call) string {
			return fmt.Sprintf(wording[0], c.args[0], strings.ToLower(command[4:]), c.args[1], wording[1])
		})
	}
}

// leaveICPC writes out, for Polygon, the commands of ICPC tools.
func (s *imported) leaveICPC() {
	s.tex = rewrite(s.tex, `\illustration`, 3, func(c call) string {
		return environment("center", fmt.Sprintf("\\includegraphics[width=%s\\textwidth]{%s}\n\n\\small{%s}", c.args[0], c.args[1], c.args[2]))
	})
	s.tex = rewrite(s.tex, `\subsection \subsection* \paragraph \paragraph*`, 1, func(c call) string { return "\n\n\\textbf{" + c.args[0] + "}" })
	s.tex = rewrite(s.tex, sampleCommands, 0, drop)
}

// read returns any convertible source in a dialect.
func read(doc Document, d dialect) (manuscript, error) {
	if FormatOf(doc.Path) == FormatMarkdown {
		return readMarkdown(doc, d)
	}
	s, err := readImported(doc)
	if err != nil {
		return manuscript{}, err
	}
	if s.polygon && d != polygonTeX {
		s.leavePolygon()
	} else if !s.polygon && d == polygonTeX {
		s.leaveICPC()
	}
	return s.manuscript(), s.err
}
