// Command bench measures ptool beside the floor of each job, and beside the peers
// that are on PATH. It prints the table of docs/speed.md.
//
// It needs Linux, gcc, g++ and Go, and is run from the repository's root. A
// command that fails ends the benchmark, so no figure comes from a broken run.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
)

var sections = []struct {
	name    string
	measure func(*bench)
}{
	{"startup", (*bench).startUp},
	{"generate", (*bench).generating},
	{"judge", (*bench).judging},
	{"rerun", (*bench).rerunning},
	{"edit", (*bench).editing},
	{"new", (*bench).firstGoProblem},
	{"kit", (*bench).kitPrograms},
	{"compare", (*bench).comparing},
	{"stress", (*bench).stressing},
	{"export", (*bench).exporting},
}

func main() {
	b := &bench{jobs: runtime.GOMAXPROCS(0), out: os.Stdout}
	only := flag.String("only", "", "measure only the sections that match `REGEXP`: startup, generate, judge, rerun, edit, new, kit, compare, stress, export")
	flag.IntVar(&b.runs, "runs", 5, "take the median of `N` runs")
	flag.Float64Var(&b.scale, "scale", 1, "multiply every count and size by `F`")
	flag.BoolVar(&b.growth, "growth", true, "also measure ten times the tests or bytes")
	flag.BoolVar(&b.peers, "peers", true, "measure the peers that are on PATH")
	flag.StringVar(&b.testlib, "testlib", "", "compare with the testlib.h in `DIR`")
	flag.StringVar(&b.ptool, "ptool", "", "measure the binary at the absolute `PATH`, not a new build")
	keep := flag.String("dir", "", "work in the absolute `DIR` and leave it there, so that builds are reused")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := b.all(ctx, *only, *keep)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) all(ctx context.Context, only, dir string) (err error) {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if b.ctx, b.dir = ctx, dir; dir == "" {
		if b.dir, err = os.MkdirTemp("", "ptool-bench-"); err != nil {
			return err
		}
		defer os.RemoveAll(b.dir)
	}
	defer func() {
		switch stopped := recover().(type) {
		case nil:
		case failure:
			err = stopped.error
		default:
			panic(stopped)
		}
	}()
	must(os.MkdirAll(b.dir, 0o777))
	if b.ptool == "" {
		b.ptool = b.path("ptool")
		// As a release is built.
		b.run(command{args: []string{"env", "CGO_ENABLED=0", "go", "build", "-o", b.ptool, "./cmd/ptool"}, dir: "."})
	}
	b.header()
	for _, section := range sections {
		if wanted.MatchString(section.name) {
			section.measure(b)
		}
	}
	return nil
}
