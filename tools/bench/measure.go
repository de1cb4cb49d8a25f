package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ptoolkit/ptool/internal/fsx"
)

type bench struct {
	ctx                 context.Context
	out                 io.Writer
	dir, ptool, testlib string
	jobs, runs          int
	scale               float64
	growth, peers       bool
	// icpcTests is the size of the problem that BAPCtools last got.
	icpcTests int
}

// A failure travels as a panic, which spares each step of a section its check.
type failure struct{ error }

func must(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func (b *bench) path(parts ...string) string {
	return filepath.Join(append([]string{b.dir}, parts...)...)
}

func (b *bench) scaled(n int) int { return max(1, int(float64(n)*b.scale)) }

// A command is a process to time. Its paths are relative to the work folder.
type command struct {
	args          []string
	dir           string
	stdin, stdout string
	exit          int
	// before is not timed.
	before func()
}

func (b *bench) own(args ...string) command { return command{args: append([]string{b.ptool}, args...)} }

// A figure is what a command cost. The zero figure stands for a peer that is missing.
type figure struct {
	time time.Duration
	// memory is the peak of the process itself, in bytes, where that was watched.
	memory int64
}

func (b *bench) run(c command) time.Duration { return b.runWatched(c, func(int) {}) }

func (b *bench) runWatched(c command, watch func(pid int)) time.Duration {
	if c.before != nil {
		c.before()
	}
	process := exec.CommandContext(b.ctx, c.args[0], c.args[1:]...)
	process.Dir, process.Env = cmp.Or(c.dir, b.dir), append(os.Environ(), "LC_ALL=C", "PTOOL_CACHE="+b.path("cache"))
	// Draining a pipe would add this process's own wakes to the time.
	log, err := fsx.Recreate(b.path("log"))
	must(err)
	defer log.Close()
	process.Stdout, process.Stderr = log, log
	if c.stdin != "" {
		file, err := os.Open(b.path(c.stdin))
		must(err)
		defer file.Close()
		process.Stdin = file
	}
	if c.stdout != "" {
		file, err := fsx.Recreate(b.path(c.stdout))
		must(err)
		defer file.Close()
		process.Stdout = file
	}
	started := time.Now()
	must(process.Start())
	watch(process.Process.Pid)
	err = process.Wait()
	took := time.Since(started)
	if process.ProcessState.ExitCode() != c.exit {
		text, _ := os.ReadFile(log.Name())
		must(fmt.Errorf("%s did not exit with %d: %w\n%s", strings.Join(c.args, " "), c.exit, err, text[max(0, len(text)-4000):]))
	}
	return took
}

// peak reads the kernel's high-water mark until the process ends. That of wait4
// would include the compilers.
func (b *bench) peak(c command) (f figure) {
	f.time = b.runWatched(c, func(pid int) {
		// Long runs are looked at less often, to disturb them less.
		for started := time.Now(); ; time.Sleep(time.Millisecond + min(time.Since(started)/50, 20*time.Millisecond)) {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
			_, line, _ := strings.Cut(string(status), "VmHWM:")
			var kib int64
			if _, err := fmt.Sscan(line, &kib); err != nil {
				return
			}
			f.memory = kib << 10
		}
	})
	return f
}

// race gives each command's median. They take turns, so that a slow spell of the
// machine hits all alike, after one round that warms up and watches memory.
// With no runs, that round is the figure.
func (b *bench) race(runs int, commands ...command) []figure {
	figures, times := make([]figure, len(commands)), make([][]time.Duration, len(commands))
	for round := range 1 + runs {
		for i, c := range commands {
			switch {
			case c.args == nil:
			case round == 0:
				figures[i] = b.peak(c)
			default:
				times[i] = append(times[i], b.run(c))
				slices.Sort(times[i])
				figures[i].time = times[i][len(times[i])/2]
			}
		}
	}
	return figures
}

// has reports whether a peer is to be measured.
func (b *bench) has(peer string) bool {
	_, err := exec.LookPath(peer)
	return b.peers && err == nil
}

// peer is a command that race skips if its program is missing.
func (b *bench) peer(c command) command {
	if !b.has(c.args[0]) {
		return command{}
	}
	return c
}

func (b *bench) remove(name string) { must(os.RemoveAll(b.path(name))) }
