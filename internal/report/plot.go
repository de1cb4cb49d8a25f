package report

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/verify"
)

// A plot has a mark for each run, on a logarithmic scale from 0 to 100, so that a
// margin has one width wherever it lies.
type plot struct {
	Limit, Accepted, TooSlow mark
	Ticks                    []mark
	Rows                     []plotRow

	left, right time.Duration
}

type mark struct {
	At   float64
	Time time.Duration
}

type plotRow struct {
	Name, Slowest, SlowestTest string
	// InTime and Late are SVG paths.
	InTime, Late string
}

func newPlot(verified *verify.Report) *plot {
	timing, margins := verified.Batch.Timing, verified.Problem.Limits.Margins
	scaled := func(factor float64) time.Duration { return time.Duration(float64(timing.Limit) * factor) }
	p := &plot{left: min(max(timing.Limit/2000, time.Millisecond), scaled(0.25/margins.Accepted)), right: 2 * timing.Cutoff}
	p.Limit, p.Accepted, p.TooSlow = p.mark(timing.Limit), p.mark(scaled(1/margins.Accepted)), p.mark(scaled(margins.TooSlow))
	for tick := 10 * time.Millisecond; tick < p.right/2; tick *= 10 {
		if tick > p.left {
			p.Ticks = append(p.Ticks, p.mark(tick))
		}
	}
	for _, s := range verified.Standings {
		slowest := s.Slowest()
		if slowest < 0 {
			continue
		}
		row := plotRow{Name: s.Solution.Name, Slowest: seconds(s.Outcomes[slowest].CPU), SlowestTest: verified.Batch.Tests[slowest].Name}
		if s.Outcomes[slowest].Stopped {
			row.Slowest = "over " + row.Slowest
		}
		var inTime, late strings.Builder
		drawn := map[string]bool{}
		for _, o := range s.Outcomes {
			path, shape := &inTime, "M%.1f 6v12"
			if o.Verdict == problem.TLE {
				path, shape = &late, "M%.1f 1v22"
			}
			if stroke := fmt.Sprintf(shape, p.mark(o.CPU).At); o.Verdict != "" && !drawn[stroke] {
				drawn[stroke] = true
				path.WriteString(stroke)
			}
		}
		row.InTime, row.Late = inTime.String(), late.String()
		p.Rows = append(p.Rows, row)
	}
	return p
}

func (p *plot) mark(t time.Duration) mark {
	at := 100 * math.Log(float64(max(t, 1))/float64(p.left)) / math.Log(float64(p.right)/float64(p.left))
	return mark{math.Round(10*min(max(at, 0.3), 99.7)) / 10, t}
}

func seconds(t time.Duration) string {
	if t < time.Second {
		return fmt.Sprintf("%d ms", t.Milliseconds())
	}
	return fmt.Sprintf("%g s", t.Round(10*time.Millisecond).Seconds())
}
