package main

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/ptoolkit/ptool/internal/fsx"
)

//go:embed programs
var programs embed.FS

func source(name string) string {
	text, err := programs.ReadFile("programs/" + name)
	must(err)
	return string(text)
}

// generator returns the source of one that lists so many tests to pisek.
func generator(tests int) string {
	return strings.Replace(source("generator.cpp"), "TESTS", strconv.Itoa(tests), 1)
}

func (b *bench) write(dir string, files map[string]string) {
	for name, content := range files {
		must(fsx.Stage(b.path(dir, name), strings.NewReader(content), 0o666))
	}
}

const sampleInput, sampleAnswer = "2\n5 3\n", "2 1\n"

// problem writes a problem in C++ with so many small tests, and returns its folder.
func (b *bench) problem(checker string, tests int) string {
	dir := fmt.Sprintf("%s-%d", strings.TrimSuffix(checker, ".cpp"), tests)
	if filepath.Ext(checker) == "" {
		checker = "{standard: " + checker + "}"
	}
	b.write(dir, map[string]string{
		"problem.yaml": fmt.Sprintf(`ptool: 1
limits: {time: 1s, memory: 256MiB}
statement: {en: statement.md}
validator: validator.cpp
checker: %s
generators: {random: generator.cpp}
solutions: [{path: solution.cpp, reference: true}, other.cpp]
tests:
  sample: [{file: sample.in}]
  secret: [{name: random, run: "random {seed}", count: %d}]
`, checker, tests),
		"statement.md": "Give an order of the indices that sorts the array.\n", "sample.in": sampleInput,
		"generator.cpp": generator(0), "validator.cpp": source("validator.cpp"), "checker.cpp": source("checker.cpp"),
		"solution.cpp": source("solution.cpp"), "other.cpp": source("solution.cpp") + "// Another accepted solution.\n",
	})
	return dir
}

// bulkProblem writes a problem whose tests add up to so many bytes.
func (b *bench) bulkProblem(tests, bytes int) string {
	dir := fmt.Sprintf("bulk-%d-%d", tests, bytes)
	b.write(dir, map[string]string{
		"problem.yaml": fmt.Sprintf(`ptool: 1
limits: {time: 1s, memory: 256MiB}
statement: {en: statement.md}
validator: validator.c
generators: {random: bulk.c}
solutions: [{path: bulk.c, reference: true}, other.c]
tests:
  sample: [{file: sample.in}]
  secret: [{name: random, run: "random %d {seed}", count: %d}]
`, bytes/tests, tests),
		"statement.md": "Count the bytes.\n", "sample.in": sampleInput, "validator.c": "int main(void) { return 42; }\n",
		"bulk.c": source("bulk.c"), "other.c": source("bulk.c") + "// Another accepted solution.\n",
	})
	return dir
}

// icpcProblem is [bench.problem] as BAPCtools takes it.
func (b *bench) icpcProblem(tests int) string {
	const dir = "peers/icpc"
	if fsx.IsDir(b.path(dir, "data")) && b.icpcTests == tests {
		return b.path(dir)
	}
	b.icpcTests = tests
	b.remove(dir)
	plan := fmt.Sprintf("solution: /submissions/accepted/solution.cpp\ndata:\n  sample:\n    data:\n      - given: {in: %q}\n  secret:\n    data:\n", sampleInput)
	// BAPCtools would recall the tests of an earlier benchmark.
	for seed := range tests {
		plan += fmt.Sprintf("      - random: generator.cpp %d%05d\n", time.Now().Unix(), seed)
	}
	b.write(dir, map[string]string{
		"problem.yaml":               "problem_format_version: 2025-09\nname: {en: Order}\nuuid: 6e0f6a52-54b1-4b43-9d0e-0c2c5f4f8a11\nlimits: {time_limit: 1}\n",
		"statement/problem.en.tex":   "\\problemname{}\n",
		"generators/generators.yaml": plan, "generators/generator.cpp": generator(0),
		"input_validators/validator.cpp": source("validator.cpp"), "output_validator/checker.cpp": source("checker.cpp"),
		// BAPCtools refuses the usual header.
		"submissions/accepted/solution.cpp": strings.Replace(source("solution.cpp"), "<bits/stdc++.h>", "<algorithm>\n#include <iostream>\n#include <vector>", 1),
	})
	return b.path(dir)
}

// pisekProblem is [bench.problem] as pisek takes it, with its own comparison of tokens.
func (b *bench) pisekProblem(tests int) string {
	dir := fmt.Sprintf("peers/pisek-%d", tests)
	b.write(dir, map[string]string{
		"config": `[task]
version=v3
[tests]
in_gen=generator
gen_type=pisek-v1
validator=validator
validator_type=simple-42
out_check=tokens
[test01]
points=1
[solution_solution]
primary=yes
[solution_other]
`,
		"sample.in": sampleInput, "sample.out": sampleAnswer, "generator.cpp": generator(tests), "validator.cpp": source("validator.cpp"),
		"solution.cpp": source("solution.cpp"), "other.cpp": source("solution.cpp") + "// Another accepted solution.\n",
	})
	return b.path(dir)
}

// build compiles one of the programs with ptool's flags, and returns its path.
func (b *bench) build(name string, flags ...string) string {
	text, program := source(name), b.path("bin", strings.Split(name, ".")[0])
	if name == "generator.cpp" {
		text = generator(0)
	}
	name = strings.TrimSuffix(name, ".txt")
	old, _ := os.ReadFile(b.path("bin", name))
	b.write("bin", map[string]string{name: text})
	compiler := map[string][]string{".c": {"gcc", "-O2"}, ".cpp": {"g++", "-O2", "-std=gnu++20"}, ".go": {"go", "build"}}[filepath.Ext(name)]
	// A Go program also depends on the checkout's kit.
	if string(old) != text || !fsx.IsFile(program) || compiler[0] == "go" {
		b.run(command{args: append(append(compiler, flags...), "-o", program, b.path("bin", name)), dir: "."})
	}
	return program
}

// floor runs a chain of commands for each of n items. In the chain, # stands for
// the item's number and % for its worker's.
func (b *bench) floor(n int, chain string) command {
	for _, name := range []string{"generator.cpp", "validator.cpp", "solution.cpp", "checker.cpp"} {
		b.build(name)
	}
	var plan strings.Builder
	for i := range n {
		plan.WriteString(strings.NewReplacer("#", strconv.Itoa(i), "%", strconv.Itoa(i%b.jobs)).Replace(chain) + "\n")
	}
	file, err := os.CreateTemp(b.path("bin"), "plan")
	must(err)
	defer file.Close()
	_, err = file.WriteString(plan.String())
	must(err)
	must(os.MkdirAll(b.path("floor"), 0o777))
	return command{args: []string{b.build("floor.c"), strconv.Itoa(b.jobs), file.Name()}}
}
