package ui

import (
	"fmt"
	"path"
	"slices"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

// Standings writes a row per solution.
func (c *Console) Standings(p *problem.Problem, batch judge.Batch, standings []*judge.Standing) error {
	header := []string{"SOLUTION", "VERDICT", "EXPECTED"}
	if p.Scored() {
		header = append(header, "SCORE")
	}
	var rows [][]string
	for _, s := range standings {
		row := []string{s.Solution.Name, c.Verdict(s.Verdict), c.Good("yes")}
		if s.Skipped != nil {
			row[1], row[2] = "skipped", ""
		} else if s.Unmet != nil {
			row[2] = c.Bad("NO")
		}
		if s.Score != nil {
			row = append(row, judge.FormatScore(*s.Score))
		} else if p.Scored() {
			row = append(row, "")
		}
		rows = append(rows, append(row, costs(batch, s)...))
	}
	header = append(header, "SLOWEST", "ON", "MEMORY", "RUNS")
	// A solution's name is worth more room than its slowest test's.
	if _, total := columnWidths(append([][]string{header}, rows...)); total > c.width() {
		on := slices.Index(header, "ON")
		header = slices.Delete(header, on, on+1)
		for i := range rows {
			rows[i] = slices.Delete(rows[i], on, on+1)
		}
	}
	return c.Table(header, rows)
}

func costs(batch judge.Batch, s *judge.Standing) []string {
	slowest := s.Slowest()
	if slowest < 0 {
		return make([]string, 4)
	}
	spent, runs := fmt.Sprintf("%.2fs", s.Outcomes[slowest].CPU.Seconds()), "ran"
	if s.Outcomes[slowest].Stopped {
		spent = ">" + spent
	}
	if s.Cached() {
		runs = "cached"
	}
	return []string{spent, clip(path.Base(batch.Tests[slowest].Name), 10), fmt.Sprintf("%dMiB", (s.PeakMemory()+1<<20-1)>>20), runs}
}

// Outcomes writes a row per test of one solution.
func (c *Console) Outcomes(batch judge.Batch, s *judge.Standing) error {
	var rows [][]string
	for i, outcome := range s.Outcomes {
		if outcome.Verdict != "" {
			rows = append(rows, []string{batch.Tests[i].Name, c.Verdict(outcome.Verdict), fmt.Sprintf("%.2fs", outcome.CPU.Seconds()), clip(Indent(outcome.Message, " "), 100)})
		}
	}
	c.Printf("%s\n", s.Solution.Name)
	return c.Table([]string{"TEST", "VERDICT", "TIME", "MESSAGE"}, rows)
}
