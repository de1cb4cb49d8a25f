package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// The floor's chains.
const (
	making   = "/dev/null floor/#.in bin/generator # ; floor/#.in /dev/null bin/validator ; floor/#.in floor/#.ans bin/solution ;"
	checking = "floor/#.in floor/%.out bin/solution ; floor/%.out /dev/null bin/checker floor/#.in floor/#.ans floor/ ;"
	spawning = "floor/#.in /dev/null bin/solution ;"
)

// closeRuns multiplies the runs of a row that lies within the machine's noise of its target.
const closeRuns = 3

func (b *bench) startUp() {
	own := b.race(20*b.runs, b.own("--help"))[0]
	b.row("Start-up (`--help`)", own, "a fixed bound", figure{time: 10 * time.Millisecond}, atMost(1))
	b.row("", own, "BAPCtools", b.race(b.runs, b.peer(command{args: []string{"bt", "--help"}}))[0], fasterBy(30))
}

func (b *bench) generating() {
	tests := b.scaled(1000)
	generate := func(tests int) command {
		dir := b.problem("checker.cpp", tests)
		c := b.own("gen", dir, "--no-cache")
		c.before = func() { b.remove(dir + "/build") }
		return c
	}
	floor := b.floor(tests, making)
	floor.before = func() { b.remove("floor"); must(os.Mkdir(b.path("floor"), 0o777)) }
	f := b.race(closeRuns*b.runs, generate(tests), floor)
	b.row(fmt.Sprintf("Generate, validate and answer %d tests", tests), f[0], "the floor", f[1], atMost(1.5))
	if b.has("bt") {
		// A first run builds the programs.
		b.run(b.bapc(b.icpcProblem(1), "generate"))
		b.row("", f[0], "BAPCtools", b.race(0, b.bapc(b.icpcProblem(tests), "generate"))[0], 0)
	}
	if b.growth {
		b.tenfold(b.race(0, generate(10*tests))[0], f[0])
	}
}

func (b *bench) bapc(dir string, args ...string) command {
	return command{args: append(append([]string{"bt"}, args...), "--no-bar", "--jobs", strconv.Itoa(b.jobs)), dir: dir}
}

func (b *bench) judgeAfresh(checker string, tests int) command {
	return b.own("run", b.problem(checker, tests), "other.cpp", "--no-cache")
}

func (b *bench) judging() {
	tests := b.scaled(1000)
	b.run(b.floor(tests, making))
	f := b.race(closeRuns*b.runs, b.judgeAfresh("checker.cpp", tests), b.floor(tests, checking), b.judgeAfresh("tokens", tests), b.floor(tests, spawning))
	b.row(fmt.Sprintf("Judge one solution on %d tests, custom checker", tests), f[0], "the floor", f[1], atMost(1.5))
	if b.has("bt") {
		dir := b.icpcProblem(tests)
		b.run(b.bapc(dir, "generate"))
		b.run(b.bapc(dir, "run", "--no-generate", "--samples"))
		b.row("", f[0], "BAPCtools", b.race(0, b.bapc(dir, "run", "--no-generate"))[0], 0)
	}
	if b.growth {
		b.run(b.own("gen", b.problem("checker.cpp", 10*tests)))
		b.tenfold(b.race(0, b.judgeAfresh("checker.cpp", 10*tests))[0], f[0])
	}
	b.row("The same with a standard checker", f[2], "spawning the solution", f[3], atMost(2))
}

func (b *bench) pisek(tests int) command {
	return b.peer(command{args: []string{"pisek", "--plain", "test"}, dir: b.pisekProblem(tests)})
}

func (b *bench) rerunning() {
	tests, bytes := b.scaled(1000), b.scaled(1e9)
	verify := func(tests int) command { return b.own("verify", b.problem("checker.cpp", tests)) }
	commands := []command{verify(tests), b.own("verify", b.bulkProblem(tests, bytes))}
	// The first runs do the work, and the next remember the files that were still new then.
	b.race(1, commands...)
	f := b.race(4*b.runs, commands...)
	b.row(fmt.Sprintf("`verify` with nothing changed, %d tests", tests), f[0], "judging one solution", b.race(b.runs, b.judgeAfresh("checker.cpp", tests))[0], fasterBy(10))
	b.row("", f[0], "pisek", b.race(b.runs, b.pisek(tests))[0], fasterBy(30))
	if b.growth {
		b.run(verify(10 * tests))
		b.tenfold(b.race(b.runs, verify(10*tests))[0], f[0])
	}
	b.row(fmt.Sprintf("The same with %d MB of tests", bytes/1e6), f[1], "small tests", f[0], atMost(1))
}

func (b *bench) editing() {
	tests := b.scaled(50)
	dir := b.problem("checker.cpp", tests)
	edit := func(dir string) func() {
		return func() {
			text := strings.Replace(source("solution.cpp"), "int n;", fmt.Sprintf("volatile long edit = %d;\n    int n;", time.Now().UnixNano()), 1)
			must(os.WriteFile(filepath.Join(dir, "other.cpp"), []byte(text), 0o666))
		}
	}
	verify, pisek := b.own("verify", dir), b.pisek(tests)
	verify.before, pisek.before = edit(b.path(dir)), edit(pisek.dir)
	f := b.race(b.runs, verify, command{args: []string{"g++", "-O2", "-o", "plain", dir + "/other.cpp"}}, pisek)
	b.row(fmt.Sprintf("`verify` after editing a C++ solution, %d tests", tests), f[0], "`g++ -O2`", f[1], atMost(1))
	b.row("", f[0], "pisek", f[2], 0)
}

func (b *bench) firstGoProblem() {
	verify := command{args: []string{"env", "PTOOL_CACHE=" + b.path("first", "cache"), b.ptool, "verify", "first/problem"}}
	verify.before = func() {
		b.remove("first")
		b.run(b.own("new", "first/problem", "--lang", "go"))
	}
	b.row("First `verify` of `new --lang go`", b.race(b.runs, verify)[0], "a fixed bound", figure{time: 3 * time.Second}, atMost(1))
}

func (b *bench) stressing() {
	attempts := b.scaled(500)
	stress := b.own("stress", b.problem("checker.cpp", b.scaled(50)), "other.cpp", "--json", "--time", fmt.Sprint(1000+b.scaled(9000), "ms"))
	stress.stdout = "stress.json"
	f := b.race(1, stress, b.floor(attempts, strings.ReplaceAll(making+" "+checking, "#.", "%-stress.")))
	var result struct {
		PerSecond float64 `json:"per_second"`
	}
	text, err := os.ReadFile(b.path(stress.stdout))
	must(err)
	must(json.Unmarshal(text, &result))
	f[0].time = time.Duration(float64(attempts) / result.PerSecond * float64(time.Second))
	b.row(fmt.Sprintf("`stress`, per %d attempts", attempts), f[0], "the floor", f[1], atMost(1.5))
}
