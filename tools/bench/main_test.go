package main

import (
	"strings"
	"testing"
	"time"
)

func TestRowSaysWhichTargetsAreMissed(t *testing.T) {
	var out strings.Builder
	b := &bench{out: &out}
	own := figure{time: 2 * time.Second, memory: 120e6}
	b.row("Work", own, "floor", figure{time: 1500 * time.Millisecond}, atMost(1.5))
	b.row("", own, "absent peer", figure{}, fasterBy(30))
	b.row("", own, "peer", figure{time: 50 * time.Second}, fasterBy(30))
	const want = "| Work | 2.00 s | 120 MB **missed** | floor | 1.50 s | 1.33× | 1.50× |\n|  |  |  | peer | 50.00 s | 1/25.0 | 1/30.0 **missed** |\n"
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}
