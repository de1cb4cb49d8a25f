package kattis

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
)

// languageCodes gives the format's name for each language that it shares with ptool.
var languageCodes = map[string]string{
	"c": "c", "cpp": "cpp", "csharp": "csharp", "go": "go", "java": "java", "kotlin": "kotlin",
	"pypy": "python3", "python": "python3", "python2": "python2", "rust": "rust",
}

const acceptedFolder = "accepted"

// A submission is a solution with its folder, and its entry in submissions.yaml.
type submission struct {
	problem.Solution
	pack.Flat
	folder string
	rule   keys
}

func (w *writer) addSolutions(context.Context) error {
	submissions, err := w.chooseSubmissions()
	if err != nil {
		return err
	}
	names, rules := map[string]pack.Names{}, keys{}
	for _, s := range submissions {
		if names[s.folder] == nil {
			names[s.folder] = pack.Names{}
		}
		place := w.addSubmission(s, names[s.folder])
		w.Solutions = append(w.Solutions, pack.Filed{Name: s.Name, Path: "submissions/" + place})
		if len(s.rule) > 0 {
			rules[place] = s.rule
		}
	}
	if len(rules) == 0 {
		return nil
	}
	return w.addYAML("submissions/submissions.yaml", rules)
}

// addSubmission returns the path below submissions/.
func (w *writer) addSubmission(s submission, names pack.Names) (place string) {
	w.largestSolution = max(w.largestSolution, s.Size())
	main := &s.Files[0]
	// Where a name must be kept, a folder of the solution's own keeps it.
	nameCounts := s.NamesClass() || len(w.problem.Included) > 0
	if len(s.Files) == 1 && (!nameCounts || !names[strings.ToLower(main.Name)]) {
		place = s.folder + "/" + names.Take(main.Name)
		w.Add("submissions/"+place, main.Content)
		return place
	}
	if entry := w.either("main.py", "__main__.py"); path.Ext(main.Name) == ".py" && !nameCounts &&
		!slices.ContainsFunc(s.Files, func(file archive.Entry) bool { return file.Name == entry }) {
		main.Name = entry
	}
	place = s.folder + "/" + names.Take(problem.Stem(s.Name))
	w.AddBelow("submissions/"+place+"/", s.Files)
	return place
}

func (w *writer) chooseSubmissions() ([]submission, error) {
	var chosen, inGo []submission
	for _, solution := range w.problem.Solutions {
		s, whyNot, err := w.submission(solution)
		switch {
		case err != nil:
			return nil, err
		case whyNot != "":
			w.Omit(solution.Name, whyNot)
		case s.Language == "go":
			inGo = append(inGo, s)
		default:
			chosen = append(chosen, s)
		}
	}
	isAccepted := func(s submission) bool { return s.folder == acceptedFolder }
	needsGo := !slices.ContainsFunc(chosen, isAccepted)
	for _, s := range inGo {
		if needsGo && s.IsPlainGo() {
			chosen = append(chosen, s)
		} else {
			w.Omit(s.Name, "few judges build Go")
		}
	}
	if !slices.ContainsFunc(chosen, isAccepted) {
		return nil, hint.With(w.cannotExport(w.problem, "the format requires an accepted solution, and there is none that a judge could build"),
			"add one in C, C++, Java or Python")
	}
	if needsGo {
		w.Warnf("every accepted solution is in Go, which the format's tools build with gccgo; add one in C, C++ or Python")
	}
	return chosen, nil
}

func (w *writer) submission(solution problem.Solution) (s submission, whyNot string, err error) {
	s.Solution = solution
	if w.Legacy {
		s.folder, whyNot = w.legacyFolder(solution)
	} else {
		s.folder, s.rule, whyNot = w.currentFolder(solution)
	}
	if whyNot != "" {
		return s, whyNot, nil
	}
	source := w.job.Jury.Source(solution.Program, program.Solution)
	// The judge adds the included files itself.
	source.Extra = nil
	snapshot, err := w.job.Engine.Builder.Inspect(source)
	if err != nil {
		return s, "", err
	}
	if languageCodes[snapshot.Language.Name] == "" {
		return s, "the format has no language for it", nil
	}
	s.Flat, err = pack.FlatSolution(snapshot)
	if errors.Is(err, pack.ErrNotFlat) {
		return s, err.Error(), nil
	}
	return s, "", err
}
