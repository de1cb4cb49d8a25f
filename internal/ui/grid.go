package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

// Grid returns an observer that shows a batch filling in: a row per solution and
// a letter per test. Without a terminal it shows plain progress.
func (c *Console) Grid(batch judge.Batch) func(solution, test int, verdict problem.Verdict) {
	cells := make([][]problem.Verdict, len(batch.Solutions))
	for row := range cells {
		cells[row] = make([]problem.Verdict, len(batch.Tests))
	}
	done, total := 0, batch.Runs()
	started, progress := time.Now(), c.Progress("judging")
	shown := started
	columns, rows := size(c.Err)
	return func(row, column int, verdict problem.Verdict) {
		c.mutex.Lock()
		if cells[row][column] == "" {
			done++
		}
		cells[row][column] = verdict
		count := done
		if columns > 0 && !c.Quiet && time.Since(shown) > redrawEvery {
			shown = time.Now()
			// Only rows that fit the screen can be erased again.
			height := max(min(len(cells), rows-3), 1)
			top := max(row-height+1, 0)
			c.setLive(c.drawGrid(batch.Solutions[top:top+height], cells[top:top+height], columns) + clip(tally(done, total, started), columns-1) + "\n")
		}
		c.mutex.Unlock()
		if columns == 0 {
			progress(count, total)
		}
	}
}

// KeepGrid leaves the finished grid on a terminal.
func (c *Console) KeepGrid(batch judge.Batch, standings []*judge.Standing) {
	columns, _ := size(c.Err)
	if columns == 0 {
		return
	}
	cells := make([][]problem.Verdict, len(standings))
	for row, standing := range standings {
		for _, outcome := range standing.Outcomes {
			cells[row] = append(cells[row], outcome.Verdict)
		}
	}
	c.Notef("%s", c.drawGrid(batch.Solutions, cells, columns))
}

func (c *Console) drawGrid(solutions []problem.Solution, cells [][]problem.Verdict, columns int) string {
	nameWidth := 0
	for _, solution := range solutions {
		nameWidth = min(max(nameWidth, twwidth.Width(solution.Name)), columns*2/5)
	}
	var text strings.Builder
	for row, verdicts := range cells {
		name := clip(solutions[row].Name, nameWidth)
		fmt.Fprintf(&text, "%s%*s ", name, nameWidth-twwidth.Width(name), "")
		// Where tests outnumber columns, a cell stands for several.
		room := max(columns-nameWidth-2, 1)
		for run := range slices.Chunk(verdicts, max((len(verdicts)+room-1)/room, 1)) {
			text.WriteString(c.drawCell(run))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (c *Console) drawCell(verdicts []problem.Verdict) string {
	shown := problem.AC
	for _, verdict := range verdicts {
		if shown == problem.AC || shown == "" && verdict != problem.AC {
			shown = verdict
		}
	}
	switch shown {
	case "":
		return " "
	case problem.AC:
		return paint(c.Err, verdictColour(shown), ".")
	}
	return paint(c.Err, verdictColour(shown), string(shown[:1]))
}
