package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/shell"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/ui"
)

type solutionJSON struct {
	Name     string                `json:"name"`
	Verdict  problem.Verdict       `json:"verdict,omitempty"`
	Declared []problem.Verdict     `json:"declared"`
	Expected bool                  `json:"expected"`
	Skipped  bool                  `json:"skipped,omitempty"`
	Message  string                `json:"message,omitempty"`
	Score    *float64              `json:"score,omitempty"`
	Groups   []judge.GroupStanding `json:"groups,omitempty"`
	Tests    []testJSON            `json:"tests"`
}

type testJSON struct {
	Name      string          `json:"name"`
	Verdict   problem.Verdict `json:"verdict"`
	CPUMS     int64           `json:"cpu_ms"`
	WallMS    int64           `json:"wall_ms"`
	MemoryKiB int64           `json:"memory_kib"`
	Score     *float64        `json:"score,omitempty"`
	Message   string          `json:"message,omitempty"`
	Cached    bool            `json:"cached"`
}

func standingsJSON(batch judge.Batch, standings []*judge.Standing) []solutionJSON {
	solutions := []solutionJSON{}
	for _, s := range standings {
		item := solutionJSON{
			Name: s.Solution.Name, Verdict: s.Verdict, Declared: s.Solution.Expect.Verdicts, Expected: s.Unmet == nil && s.Skipped == nil,
			Skipped: s.Skipped != nil, Message: s.CompileLog, Score: s.Score, Groups: s.Groups, Tests: []testJSON{},
		}
		if s.Skipped != nil {
			item.Message = s.Skipped.Error()
		} else if s.Unmet != nil {
			item.Message = strings.TrimSpace(s.Unmet.Reason + "\n" + s.CompileLog)
		}
		for i, o := range s.Outcomes {
			if o.Verdict != "" {
				item.Tests = append(item.Tests, testJSON{batch.Tests[i].Name, o.Verdict, o.CPU.Milliseconds(), o.Wall.Milliseconds(), o.Memory >> 10, o.Score, o.Message, o.Cached})
			}
		}
		solutions = append(solutions, item)
	}
	return solutions
}

func (a *app) showRun(jury *judge.Jury, set *suite.Set, batch judge.Batch, standings []*judge.Standing) error {
	if a.json {
		return a.console.JSON(map[string]any{"problem": set.Problem.ID, "time_limit_ms": batch.Timing.Limit.Milliseconds(), "solutions": standingsJSON(batch, standings)})
	}
	a.console.KeepGrid(batch, standings)
	for _, standing := range standings {
		if a.console.Verbose {
			if err := a.console.Outcomes(batch, standing); err != nil {
				return err
			}
			a.console.Printf("\n")
		}
		// With one solution or one test, the details are what was asked for.
		if standing.Unmet != nil || len(standings) == 1 || len(batch.Tests) == 1 {
			if err := a.showFailure(jury, set, batch, standing); err != nil {
				return err
			}
		}
	}
	return a.console.Standings(set.Problem, batch, standings)
}

func (a *app) showFailure(jury *judge.Jury, set *suite.Set, batch judge.Batch, s *judge.Standing) error {
	shown := slices.IndexFunc(s.Outcomes, func(o judge.Outcome) bool { return o.Failed() && o.Verdict == s.Verdict })
	if s.Unmet != nil && s.Unmet.Test >= 0 && s.Verdict != problem.FAIL {
		shown = s.Unmet.Test
	} else if s.Unmet != nil && s.Unmet.Test < 0 {
		a.console.Printf("%s %s\n", s.Solution.Name, strings.TrimSpace(s.Unmet.Reason+"\n"+s.CompileLog))
	}
	if shown < 0 && len(s.Outcomes) == 1 && jury.IsDialogue() {
		shown = 0
	}
	if shown < 0 {
		return nil
	}
	outcome, test := s.Outcomes[shown], batch.Tests[shown]
	a.console.Printf("%s: %s on %s\n", s.Solution.Name, a.console.Verdict(outcome.Verdict), test.Name)
	if outcome.Message != "" {
		a.console.Printf("  %s\n", ui.Indent(outcome.Message, "  "))
	}
	if content, ok := a.engine.Cache.OpenBlob(outcome.Output); ok {
		defer content.Close()
		if err := a.saveOutput(jury, s.Solution, test, content); err != nil {
			a.console.Warnf("cannot save the output: %v", err)
		}
	}
	a.console.Printf("  reproduce: %s\n\n", a.reproduction(set, s.Solution, test.Name))
	return nil
}

func (a *app) saveOutput(jury *judge.Jury, solution problem.Solution, test judge.Test, content io.Reader) error {
	label, extension := "output", ".out"
	if jury.IsDialogue() {
		label, extension = "transcript", ".interaction"
	}
	folder := solution.Name
	if !filepath.IsLocal(folder) {
		folder = filepath.Base(solution.Path)
	}
	path := filepath.Join(jury.Problem.BuildDir, "runs", folder, test.Name+extension)
	if err := fsx.Replace(path, content); err != nil {
		return err
	}
	a.console.Printf("  %s: %s\n", label, fsx.Display(path))
	return nil
}

// reproduction is the command that judges one solution on one test again.
func (a *app) reproduction(set *suite.Set, solution problem.Solution, test string) string {
	words := []string{"ptool", "run"}
	if name := a.problemNames[set.Problem]; name != "" {
		words = append(words, name)
	}
	name := solution.Name
	if path, _ := filepath.Abs(name); fsx.IsFile(name) && path != solution.Path {
		// Another file here has the solution's name.
		name = fsx.Display(solution.Path)
	}
	words = append(words, name, "--test", test)
	if set.Aside {
		if set.Choice.Count != 0 {
			words = append(words, "--count", fmt.Sprint(set.Choice.Count))
		}
		words = append(words, "--seed", fmt.Sprint(set.Choice.Seed))
	}
	return shell.Join(words...)
}
