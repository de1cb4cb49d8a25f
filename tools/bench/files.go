package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
)

func wordCount(name string) command { return command{args: []string{"wc", "-w"}, stdin: name} }

func (b *bench) kitPrograms() {
	n := b.scaled(5e6)
	validator, generator := b.build("kit_validator.go.txt"), b.build("kit_generator.go.txt")
	generate := func(program string, n int) command {
		return command{args: []string{program, "--n=" + strconv.Itoa(n)}, stdout: "integers"}
	}
	validate := command{args: []string{validator}, stdin: "integers", exit: 42}
	var theirValidator, theirGenerator command
	if b.testlib != "" {
		theirValidator = command{args: []string{b.build("testlib_validator.cpp", "-I", b.testlib)}, stdin: "integers"}
		theirGenerator = generate(b.build("testlib_generator.cpp", "-I", b.testlib), n)
	}
	f := b.race(b.runs, theirGenerator, generate(generator, n), validate, wordCount("integers"), theirValidator)
	b.row(fmt.Sprintf("`kit` generator, %d integers", n), f[1], "`wc -w`", f[3], 0)
	b.row("", f[1], "testlib", f[0], fasterBy(3))
	b.row(fmt.Sprintf("`kit` validator, %d integers", n), f[2], "`wc -w`", f[3], fasterBy(3))
	b.row("", f[2], "testlib", f[4], fasterBy(15))
	if b.growth {
		b.run(generate(generator, 10*n))
		large := b.race(b.runs, validate)[0]
		// That is the memory of the validator's own array.
		large.memory = 0
		b.tenfold(large, f[2])
	}
	b.remove("integers")
}

// numbers writes the same random numbers whatever the format, two to each use of it.
func (b *bench) numbers(name string, pairs int, format string, scale float64) string {
	file, err := os.Create(b.path(name))
	must(err)
	random, writer := rand.New(rand.NewPCG(1, 2)), bufio.NewWriter(file)
	for range pairs {
		fmt.Fprintf(writer, format, random.Float64()*scale, random.Float64()*scale)
	}
	must(writer.Flush())
	must(file.Close())
	return name
}

func (b *bench) comparing() {
	for checker, settings := range map[string]string{"tokens": "", "float": ", tolerance: 1e-4"} {
		b.write(checker, map[string]string{
			"problem.yaml": "ptool: 1\nlimits: {time: 1s}\nchecker: {standard: " + checker + settings + "}\nsolutions: [solution.cpp]\ntests: {secret: [{file: 1.in}]}\n",
			"1.in":         sampleInput, "solution.cpp": source("solution.cpp"),
		})
	}
	check := func(checker, output string) command {
		return b.own("check", checker, checker+"/1.in", output, "answer")
	}
	// A pair of numbers takes 20 bytes.
	pairs := b.scaled(50e6) / 20
	size := fmt.Sprintf("%d MB", pairs*20/1e6)
	tokens := func(pairs int) command {
		b.numbers("answer", pairs, "%.0f %.0f\n", 1e9)
		return check("tokens", b.numbers("output", pairs, "%.0f\n%.0f \r\n", 1e9))
	}
	f := b.race(2*b.runs, tokens(pairs), wordCount("output"), check("tokens", b.numbers("copy", pairs, "%.0f %.0f\n", 1e9)), command{args: []string{"cmp", "answer", "copy"}})
	b.row("`check` of "+size+" of tokens, every gap differing", f[0], "`wc -w`", f[1], fasterBy(2))
	if b.growth {
		b.tenfold(b.race(b.runs, tokens(10*pairs))[0], f[0])
	}
	b.row("`check` of "+size+", identical", f[2], "`cmp`", f[3], atMost(2))

	b.numbers("answer", pairs, "%.6f %.6f\n", 100)
	theirs := command{args: []string{"default_validator", "float/1.in", "answer", "float/", "float_tolerance", "1e-4"}, stdin: "output", exit: 42}
	f = b.race(b.runs, check("float", b.numbers("output", pairs, "%.5f %.7f\n", 100)), wordCount("output"), b.peer(theirs))
	b.row("`check` of "+size+" of reals, every one differing", f[0], "`wc -w`", f[1], 0)
	b.row("", f[0], "problemtools", f[2], fasterBy(10))
	for _, name := range []string{"answer", "output", "copy"} {
		b.remove(name)
	}
}

func (b *bench) exporting() {
	bytes := b.scaled(1e9)
	dir := b.bulkProblem(b.scaled(1000), bytes)
	b.run(b.own("verify", dir))
	export, zip := b.own("export", dir, "--format", "domjudge", "--out", "own.zip"), command{args: []string{"zip", "-qr", "plain.zip", dir + "/build"}}
	f := b.race(0, export, zip)
	b.row(fmt.Sprintf("`export` of %d MB of tests, with its replay", bytes/1e6), f[0], "`zip -r`", f[1], atMost(1))
	var sizes []float64
	for _, name := range []string{"own.zip", "plain.zip"} {
		info, err := os.Stat(b.path(name))
		must(err)
		sizes = append(sizes, float64(info.Size())/1e6)
		b.remove(name)
	}
	ratio := sizes[0] / sizes[1]
	fmt.Fprintf(b.out, "| The zip's size | %.0f MB | | `zip -r` | %.0f MB | %.2f× | %s%s |\n", sizes[0], sizes[1], ratio, atMost(1.1), missed(ratio > 1.1))
}
