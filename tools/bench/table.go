package main

import (
	"fmt"
	"time"
)

const memoryTarget = 100e6

// A target bounds ptool's time as a share of the other's. Zero is no target.
type target float64

func atMost(times float64) target    { return target(times) }
func fasterBy(factor float64) target { return target(1 / factor) }

func (t target) String() string {
	if t >= 1 {
		return fmt.Sprintf("%.2f×", float64(t))
	}
	return fmt.Sprintf("1/%.1f", 1/float64(t))
}

func (b *bench) header() {
	fmt.Fprintln(b.out, "| Work | ptool | Memory | Beside | Its time | Ratio | Target |\n|---|---|---|---|---|---|---|")
}

// row leaves out a comparison with a peer that is missing. An empty work
// continues the row above.
func (b *bench) row(work string, own figure, name string, other figure, bound target) {
	if other.time == 0 {
		return
	}
	ratio, spent, memory, verdict := target(float64(own.time)/float64(other.time)), "", "", ""
	if work != "" {
		spent, memory = duration(own.time), fmt.Sprintf("%.0f MB%s", float64(own.memory)/1e6, missed(own.memory >= memoryTarget))
	}
	if own.memory == 0 {
		memory = ""
	}
	if bound != 0 {
		verdict = bound.String() + missed(ratio > bound)
	}
	fmt.Fprintf(b.out, "| %s | %s | %s | %s | %s | %s | %s |\n", work, spent, memory, name, duration(other.time), ratio, verdict)
}

// tenfold adds the row of a job ten times as large. Linear growth is given a fifth for noise.
func (b *bench) tenfold(large, small figure) {
	b.row("Ten times as much", large, "the above", small, atMost(12))
}

func missed(is bool) string {
	if is {
		return " **missed**"
	}
	return ""
}

func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}
