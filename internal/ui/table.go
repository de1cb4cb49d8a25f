package ui

import (
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

const gutter = "  "

// Table writes rows in aligned columns, without borders, so that a line can be
// searched or pasted. Cells are broken over lines until the table fits.
func (c *Console) Table(header []string, rows [][]string) error {
	rows = fitted(header, rows, c.width())
	var drawn strings.Builder
	table := tablewriter.NewTable(&drawn,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithHeaderAlignment(tw.AlignLeft),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithRowAlignment(tw.AlignLeft),
		tablewriter.WithPadding(tw.Padding{Right: gutter, Overwrite: true}),
	)
	table.Header(header)
	if err := table.Bulk(rows); err != nil {
		return err
	}
	if err := table.Render(); err != nil {
		return err
	}
	for line := range strings.Lines(drawn.String()) {
		c.Printf("%s\n", strings.TrimRight(line, " \n"))
	}
	return nil
}

// width is the terminal's, or 80 for a log.
func (c *Console) width() int {
	if columns, _ := size(c.Out); columns > 0 {
		return columns
	}
	return 80
}

func columnWidths(rows [][]string) (widths []int, total int) {
	widths = make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			for line := range strings.SplitSeq(cell, "\n") {
				widths[i] = max(widths[i], twwidth.Width(line))
			}
		}
	}
	for _, width := range widths {
		total += width + len(gutter)
	}
	return widths, total - len(gutter)
}

// fitted narrows the widest columns. Those with colour are too narrow to be among them.
func fitted(header []string, rows [][]string, room int) [][]string {
	const narrowest = 12
	widths, total := columnWidths(append([][]string{header}, rows...))
	for ; total > room && slices.Max(widths) > narrowest; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	broken := make([][]string, len(rows))
	for r, row := range rows {
		for i, cell := range row {
			broken[r] = append(broken[r], wrap(cell, widths[i]))
		}
	}
	return broken
}

// wrap breaks after a space or a slash where it can. The table's own wrapping
// leaves a long path whole, or marks and cuts it anywhere.
func wrap(text string, width int) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		for twwidth.Width(line) > width {
			end, used := 0, 0
			for i, r := range line {
				if used += twwidth.Width(string(r)); used > width {
					break
				}
				end = i + len(string(r))
			}
			if at := strings.LastIndexAny(line[:end], " /"); at > 0 {
				end = at + 1
			}
			lines, line = append(lines, line[:end]), line[end:]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
