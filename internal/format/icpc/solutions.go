package icpc

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
)

// verdicts is a set of the format's four verdicts.
type verdicts uint8

const (
	accepted verdicts = 1 << iota
	wrong
	tooSlow
	crashed
	anyVerdict = accepted | wrong | tooSlow | crashed
)

// list gives ptool's verdicts: the format counts a broken limit on memory or
// output as a run-time error.
func (v verdicts) list() []problem.Verdict {
	var list []problem.Verdict
	for bit, members := range [][]problem.Verdict{{problem.AC}, {problem.WA}, {problem.TLE}, {problem.RTE, problem.MLE, problem.OLE}} {
		if v&(1<<bit) != 0 {
			list = append(list, members...)
		}
	}
	return list
}

// A demand is met when every test gets a permitted verdict and some test a
// required one.
type demand struct {
	permitted, required verdicts
	score               *problem.Range
}

var noDemand = demand{permitted: anyVerdict, required: anyVerdict}

func (d demand) expectation() problem.Expectation {
	overall := d.required & d.permitted
	if overall&accepted != 0 || overall == 0 {
		overall = d.permitted
	}
	return problem.Expectation{Verdicts: overall.list(), Tolerated: (d.permitted &^ overall &^ accepted).list(), Score: d.score}
}

const partialFolder = "partially_accepted"

var verdictFolders = []string{"accepted", partialFolder, "wrong_answer", "time_limit_exceeded", "run_time_error", "rejected", "brute_force"}

// folderDemand returns what a folder of submissions/ asks, if it is one of the format's.
func folderDemand(folder string, legacy bool) (demand, bool) {
	required, ok := map[string]verdicts{
		"accepted": accepted, partialFolder: anyVerdict, "wrong_answer": wrong, "time_limit_exceeded": tooSlow,
		"run_time_error": crashed, "rejected": anyVerdict &^ accepted, "brute_force": tooSlow | crashed,
	}[folder]
	switch {
	case !ok:
		return noDemand, false
	case legacy && required == tooSlow:
		return demand{permitted: accepted | wrong | tooSlow, required: required}, true
	case legacy && required == crashed:
		return demand{permitted: anyVerdict, required: required}, true
	}
	return demand{permitted: required | accepted, required: required}, true
}

func (r *reader) readSolutions() {
	rules := r.readRules()
	var marked []int
	for _, folder := range r.programsIn("submissions") {
		if !folder.isDir {
			r.warnAt(folder.place, "left out, since a solution belongs in a folder such as submissions/accepted")
			continue
		}
		for _, e := range r.programsIn(folder.place) {
			solution := problem.Solution{
				Program: problem.Program{Path: r.path(e.place), Language: r.solutionLanguage(e)},
				Name:    path.Join(folder.name, e.name),
			}
			own := rules.matching(solution.Name)
			r.applyRules(&solution, folder.name, own)
			_, known := folderDemand(folder.name, r.legacy)
			if !known && !slices.ContainsFunc(own, rule.setsVerdicts) {
				solution.Expect.Verdicts, solution.Expect.Tolerated = domjudgeVerdicts(folder.name), nil
			}
			r.applyTags(&solution, e, known)
			r.settle(&solution, folder)
			if slices.ContainsFunc(own, func(own rule) bool { return own.model }) {
				marked = append(marked, len(r.Solutions))
			}
			r.Solutions = append(r.Solutions, solution)
		}
	}
	r.chooseReference(marked)
}

// settle completes an expectation from what the package as a whole allows.
func (r *reader) settle(solution *problem.Solution, folder entry) {
	if len(solution.Expect.Verdicts) == 0 {
		solution.Expect.Verdicts = anything().Verdicts
		if nearest, ok := hint.Nearest(folder.name, verdictFolders); ok {
			r.errorAt(folder.place, fmt.Sprintf("the folder is misnamed, so any verdict is allowed; rename it to %s", nearest))
		} else {
			r.warnAt(folder.place, "nothing says what these solutions must get, so any verdict is allowed")
		}
	}
	if folder.name == partialFolder && !r.scoring {
		r.errorAt(folder.place, "a pass-fail problem has no partly accepted solutions")
	}
	if folder.name == partialFolder && solution.Expect.Score == nil && !r.unbounded {
		full := 0.0
		for _, group := range r.Groups {
			full += group.Points
		}
		// Ranges are closed, so this stands for "less than the full score".
		const gap = 1e-4
		solution.Expect.Score = &problem.Range{High: max(full-gap, 0)}
	}
	if r.scoresDiffer || !r.Scored() {
		solution.Expect.Score = nil
		for name, expect := range solution.ByGroup {
			expect.Score = nil
			solution.ByGroup[name] = expect
		}
	}
}

// chooseReference takes the accepted solution that is marked, else the first in
// a compiled language, else the first. One that cannot run here comes last.
func (r *reader) chooseReference(marked []int) {
	best, bestRank := -1, 0
	for i, solution := range r.Solutions {
		if !solution.Expect.Only(problem.AC) {
			continue
		}
		language := r.languageOf(entry{path.Base(solution.Name), "submissions/" + solution.Name, solution.Path, fsx.IsDir(solution.Path)})
		rank := 2
		switch {
		case slices.Contains(marked, i):
			rank = 4
		case language == nil || !isInstalled(language) || !strings.HasPrefix(solution.Name, "accepted/"):
			rank = 1
		case !slices.Contains(language.Extensions, ".py"):
			rank = 3
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	if best >= 0 {
		r.Solutions[best].Reference = true
	} else if len(r.programsIn("submissions/accepted")) == 0 {
		r.errorf("submissions/accepted holds no solution, and the format requires one")
	}
}
