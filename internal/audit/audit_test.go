package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ptoolkit/ptool/internal/audit/mutate"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/judge/judgetest"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/testenv"
)

// A task reads two integers in [low, high].
type task struct {
	file, source string
	low, high    int
}

func (k task) write(t *testing.T, inputs []string) string {
	t.Helper()
	archive := fmt.Sprintf(`
-- problem.yaml --
ptool: 1
limits: {time: 2s}
validator: validator
solutions: [%s]
tests: {secret: [{files: tests/*.in}]}
-- %[1]s --
%s
-- validator/run --
#!/bin/sh
{ cat; echo end; } | awk -v low=%d -v high=%d '
NR == 1 { ok = /^(0|-?[1-9][0-9]*) (0|-?[1-9][0-9]*)$/ && $1 >= low && $1 <= high && $2 >= low && $2 <= high }
END { exit ok && NR == 2 && $0 == "end" ? 42 : 43 }'
`, k.file, k.source, k.low, k.high)
	for i, input := range inputs {
		archive += fmt.Sprintf("-- tests/%d.in --\n%s\n", i, input)
	}
	return judgetest.Write(t, archive)
}

func inC(statements string, low, high int) task {
	return task{"main.c", "#include <stdio.h>\nint main() {\nint a, b;\nscanf(\"%d %d\", &a, &b);\n" + statements + "\n}", low, high}
}

func auditOf(t *testing.T, engine *judge.Engine, dir string, budget time.Duration) *Report {
	t.Helper()
	jury := judgetest.Jury(t, engine, dir)
	set, err := suite.Current(context.Background(), jury, suite.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	report, err := Run(context.Background(), jury, set, Options{Budget: budget, Seed: 1, Progress: func(string) func(int, int) { return func(int, int) {} }})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestWeakTestsAreCaughtAndSoundOnesPass(t *testing.T) {
	testenv.Need(t, "gcc")
	testenv.Need(t, "awk")
	engine := judgetest.Engine(t)
	for _, c := range []struct {
		fault string
		task
		weak, lacking []string
		kind          mutate.Kind
		after         string
	}{
		{"no large product", inC("long long p = a;\nprintf(\"%lld\\n\", p * b);", 1, 1e9),
			[]string{"3 4", "900 70"}, []string{"1000000000 999999999"}, mutate.Narrowing, "int p = a;"},
		{"no tie", inC(`puts(a < b ? "yes" : "no");`, 1, 5),
			[]string{"1 2", "5 3"}, []string{"2 2"}, mutate.Comparison, `puts(a <= b ? "yes" : "no");`},
		{"no sum past the modulus", inC("int m = 7;\nprintf(\"%d\\n\", (a + b) % m);", 1, 9),
			[]string{"1 2", "3 3"}, []string{"9 9"}, mutate.Modulus, `printf("%d\n", (a + b));`},
		{"no special case", inC("if (!(a - b)) a = b + b;\nprintf(\"%d\\n\", a);", 1, 4),
			[]string{"1 2", "4 3"}, []string{"2 2"}, mutate.Branch, "if (0) a = b + b;"},
		{"no negative values", inC("int best = -INT_MAX;\nbest = fmax(best, fmax(a, b));\nprintf(\"%d\\n\", best);", -9, 9),
			[]string{"1 -2", "-4 3"}, []string{"-9 -9"}, mutate.Initial, "int best = 0;"},
		{"no exact division", inC(`printf("%d\n", (a + b - 1) / b);`, 1, 9),
			[]string{"7 2", "5 3"}, []string{"4 2", "4 3"}, mutate.OffByOne, `printf("%d\n", (a + b) / b);`},
		{"no value at the cap", inC(`printf("%g\n", fmin(a, 9) + b);`, 1, 10),
			[]string{"7 2", "5 3"}, []string{"10 1"}, mutate.Constant, `printf("%g\n", fmin(a, 8) + b);`},
	} {
		t.Run(c.fault, func(t *testing.T) {
			t.Parallel()
			c.source = "#include <limits.h>\n#include <math.h>\n" + c.source
			weak := auditOf(t, engine, c.write(t, c.weak), time.Hour)
			if !slices.ContainsFunc(weak.Gaps, func(g *Gap) bool { return g.Kind == c.kind && g.After == c.after }) {
				t.Errorf("weak tests: no gap %q among %d gaps and %d survivors; not reached: %q", c.after, len(weak.Gaps), len(weak.Survivors), weak.NotReached)
			}
			sound := auditOf(t, engine, c.write(t, slices.Concat(c.weak, c.lacking)), time.Hour)
			for _, gap := range sound.Gaps {
				t.Errorf("sound tests: gap %q on %q", gap.After, gap.Input)
			}
			if len(sound.Findings) > 0 || sound.Killed == 0 {
				t.Errorf("sound tests: %d killed, findings %+v", sound.Killed, sound.Findings)
			}
		})
	}
}

func TestEquivalentMutantIsNoFindingAndEndlessOneIsKilled(t *testing.T) {
	testenv.Need(t, "gcc")
	testenv.Need(t, "awk")
	// With <= the first loop never ends, and the maximum is the same.
	k := inC("volatile unsigned char c = a, top = ~(a ^ a);\nwhile (c < top) c++;\nprintf(\"%d\\n\", a < b ? b : a);", 1, 9)
	report := auditOf(t, judgetest.Engine(t), k.write(t, []string{"1 2", "5 3"}), time.Hour)
	var survivors []string
	for _, m := range report.Survivors {
		survivors = append(survivors, m.After)
	}
	if want := []string{`printf("%d\n", a <= b ? b : a);`, "while (c != top) c++;"}; report.Faults() != 0 || report.Killed != 2 || !slices.Equal(survivors, want) {
		t.Errorf("%d faults, %d killed, survivors %q; want 0, 2, %q", report.Faults(), report.Killed, survivors, want)
	}
}

// A mutant that is far slower than its original, but within the limit, is not rejected.
func TestSlowMutantWithinTheLimitSurvives(t *testing.T) {
	testenv.Need(t, "gcc")
	testenv.Need(t, "awk")
	k := inC("if (a) return !printf(\"%d\\n\", b);\nwhile (fmin(clock(), LIMIT) - LIMIT);\nprintf(\"%d\\n\", b + a / a - a / a + !!(a / NINE));", 1, 9)
	k.source = "#include <math.h>\n#include <time.h>\n#define LIMIT (CLOCKS_PER_SEC / 4)\n#define NINE 9\n" + k.source
	report := auditOf(t, judgetest.Engine(t), k.write(t, []string{"1 2"}), time.Hour)
	if !slices.ContainsFunc(report.Gaps, func(g *Gap) bool { return g.Kind == mutate.Branch && strings.HasPrefix(g.Input, "9 ") }) {
		t.Errorf("no gap for the dropped branch: %d killed, %d survivors", report.Killed, len(report.Survivors))
	}
}

func TestSpentBudgetIsAdmitted(t *testing.T) {
	testenv.Need(t, "gcc")
	testenv.Need(t, "awk")
	k := inC(`puts(a < b ? "yes" : "no");`, 1, 5)
	report := auditOf(t, judgetest.Engine(t), k.write(t, []string{"1 2"}), time.Nanosecond)
	if missed := strings.Join(report.NotReached, "\n"); report.Faults() != 0 || !strings.Contains(missed, "mutants of main.c: the time ran out") {
		t.Errorf("%d faults; not reached: %s", report.Faults(), missed)
	}
}

func TestCoverTakesFewInputs(t *testing.T) {
	var got []string
	for _, r := range cover([]remedy{{"", "a", []int{0}}, {"", "wide", []int{0, 1, 2}}, {"", "long", []int{2, 3}}, {"", "d", []int{3}}}) {
		got = append(got, fmt.Sprint(r.input, r.closes))
	}
	if want := []string{"wide[0 1 2]", "d[3]"}; !slices.Equal(got, want) {
		t.Errorf("cover = %q, want %q", got, want)
	}
}
