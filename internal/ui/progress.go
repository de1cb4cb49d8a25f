package ui

import (
	"fmt"
	"strings"
	"time"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

const (
	redrawEvery = 100 * time.Millisecond
	// A log gets a line now and then, to show that the work goes on.
	logEvery = 10 * time.Second
)

// Progress returns a function that shows how far a job has come. A job that is
// over quickly shows nothing, and the next write to the console erases the bar.
func (c *Console) Progress(label string) func(done, total int) {
	started, show := time.Now(), c.Status()
	columns, _ := size(c.Err)
	return func(done, total int) {
		switch {
		case total == 0:
		case columns > 0:
			show("%s %s %s", label, bar(done, total), tally(done, total, started))
		default:
			show("%s: %s", label, tally(done, total, started))
		}
	}
}

func bar(done, total int) string {
	const width = 24
	filled := min(width*done/total, width)
	return "[" + strings.Repeat("#", filled) + strings.Repeat("-", width-filled) + "]"
}

func tally(done, total int, started time.Time) string {
	text := fmt.Sprintf("%d/%d", done, total)
	if spent := time.Since(started); done > 0 && spent > time.Second {
		left := spent * time.Duration(total-done) / time.Duration(done)
		text += fmt.Sprintf(", about %s left", left.Round(time.Second))
	}
	return text
}

func clip(text string, width int) string {
	if twwidth.Width(text) > width && width > 0 {
		return twwidth.Truncate(text, width-1) + "…"
	}
	return text
}

// Status returns a function that shows a line about a job with no known end.
func (c *Console) Status() func(format string, args ...any) {
	shown := time.Now()
	columns, _ := size(c.Err)
	return func(format string, args ...any) {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		idle := time.Since(shown)
		switch {
		case c.Quiet:
		case columns > 0 && idle > redrawEvery:
			shown = time.Now()
			c.setLive(clip(fmt.Sprintf(format, args...), columns-1) + "\n")
		case columns == 0 && idle > logEvery:
			shown = time.Now()
			fmt.Fprintf(c.Err, format+"\n", args...)
		}
	}
}

// Busy shows, until the returned function is called, how long a step that tells
// nothing of its progress has taken.
func (c *Console) Busy(label string) (done func()) {
	started, show := time.Now(), c.Status()
	ticker, stop := time.NewTicker(time.Second/2), make(chan struct{})
	go func() {
		defer ticker.Stop()
		for {
			select {
			case <-stop:
				return
			case <-ticker.C:
				show("%s: %s", label, time.Since(started).Round(time.Second))
			}
		}
	}()
	return func() { stop <- struct{}{} }
}
