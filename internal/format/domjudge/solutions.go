package domjudge

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
)

// A result is DOMjudge's name for a verdict, with the folder that expects it.
type result struct{ name, folder string }

var results = map[problem.Verdict]result{
	problem.AC:  {"CORRECT", "accepted"},
	problem.WA:  {"WRONG-ANSWER", "wrong_answer"},
	problem.TLE: {"TIMELIMIT", "time_limit_exceeded"},
	problem.RTE: {"RUN-ERROR", "run_time_error"},
	problem.MLE: {"RUN-ERROR", "run_time_error"},
	problem.OLE: {"OUTPUT-LIMIT", "output-limit"},
	problem.CE:  {"COMPILER-ERROR", "compiler-error"},
}

// mixedFolder names no result: a folder that did would narrow the tag to it.
const mixedFolder = "mixed"

// lineComment also lists the languages in which solutions are shipped.
var lineComment = map[string]string{"c": "//", "cpp": "//", "go": "//", "java": "//", "kotlin": "//", "csharp": "//", "rust": "//", "python": "#", "pypy": "#"}

// stockSourceLimit is the largest submission that a stock DOMjudge takes.
const stockSourceLimit = 256 << 10

// A submission is a solution in the form that DOMjudge takes.
type submission struct {
	problem.Solution
	pack.Flat
}

func addSolutions(zip *pack.Package, job *pack.Job) error {
	submissions, err := chooseSubmissions(zip, job)
	if err != nil {
		return err
	}
	names := map[string]pack.Names{}
	details := map[string]map[string]string{}
	for _, s := range submissions {
		folder := s.declareResults()
		if names[folder] == nil {
			names[folder] = pack.Names{}
		}
		place := "submissions/" + folder + "/"
		main := s.Files[0]
		if len(s.Files) == 1 && (!s.NamesClass() || !names[folder][strings.ToLower(main.Name)]) {
			place += names[folder].Take(main.Name)
			zip.Add(place, main.Content)
		} else {
			// DOMjudge finds a folder only by its own entry.
			place += names[folder].Take(problem.Stem(s.Name)) + "/"
			zip.AddBelow(place, append(s.Files, archive.Entry{}))
			if s.Language == "python" {
				// Otherwise it would start whichever file comes first.
				details[place] = map[string]string{"entry_point": main.Name}
			}
		}
		zip.Solutions = append(zip.Solutions, pack.Filed{Name: s.Name, Path: place})
		if s.Size() > stockSourceLimit {
			zip.Warnf("%s is larger than the %d KiB that a stock DOMjudge takes", s.Name, stockSourceLimit>>10)
		}
	}
	if names[mixedFolder] != nil {
		zip.Warnf("DOMjudge will say that the solutions in %s/ do not match their directory; it still expects their results", mixedFolder)
	}
	if len(details) == 0 {
		return nil
	}
	text, err := json.MarshalIndent(details, "", "  ")
	zip.Add("submissions.json", append(text, '\n'))
	return err
}

func chooseSubmissions(zip *pack.Package, job *pack.Job) ([]submission, error) {
	var stock, inGo []submission
	for _, solution := range job.Jury.Problem.Solutions {
		solution.Expect = problem.Expectation{Verdicts: expectedVerdicts(job, solution)}
		snapshot, err := job.Engine.Builder.Inspect(job.Jury.Source(solution.Program, program.Solution))
		if err != nil {
			return nil, err
		}
		flat, err := pack.FlatSolution(snapshot)
		switch {
		case lineComment[snapshot.Language.Name] == "":
			zip.Omit(solution.Name, "DOMjudge has no language for it")
		case len(solution.Expect.Verdicts) == 0 || slices.Contains(solution.Expect.Verdicts, problem.FAIL):
			zip.Omit(solution.Name, "its verdict is not known")
		case errors.Is(err, pack.ErrNotFlat):
			zip.Omit(solution.Name, err.Error())
		case err != nil:
			return nil, err
		case flat.Language == "go":
			inGo = append(inGo, submission{solution, flat})
		default:
			stock = append(stock, submission{solution, flat})
		}
	}
	hasAccepted := slices.ContainsFunc(stock, func(s submission) bool { return s.Expect.Only(problem.AC) })
	if !hasAccepted {
		zip.Warnf("no accepted solution is in a language that a stock DOMjudge builds; add one in C, C++ or Python")
	}
	for _, s := range inGo {
		if hasAccepted || !s.IsPlainGo() {
			zip.Omit(s.Name, "a stock DOMjudge has no Go")
		} else {
			stock = append(stock, s)
		}
	}
	return stock, nil
}

var resultTag = lazy.Regexp(`(?i)(@EXPECTED_(?:RESULTS|SCORE)@): `)

// declareResults returns the submission's folder, and tags its source if that
// is not enough. A tag already there is defused, since it would outrank both.
func (s submission) declareResults() (folder string) {
	for i, file := range s.Files {
		s.Files[i].Content = resultTag().ReplaceAll(file.Content, []byte("$1  "))
	}
	var names []string
	for _, verdict := range s.Expect.Verdicts {
		if r := results[verdict]; !slices.Contains(names, r.name) {
			names, folder = append(names, r.name), r.folder
		}
	}
	if len(names) == 1 {
		return folder
	}
	// At the end, the tag moves no line number, shebang or byte order mark.
	s.Files[0].Content = fmt.Appendf(s.Files[0].Content, "\n%s @EXPECTED_RESULTS@: %s\n", lineComment[s.Language], strings.Join(names, ", "))
	return mixedFolder
}
