package statement

import (
	"fmt"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
)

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
