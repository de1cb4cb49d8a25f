package probe

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/judge/judgetest"
	"github.com/ptoolkit/ptool/internal/suite"
)

// The fixture asks for a permutation of 1 to n, given n and n numbers.
const (
	inputs = `-- 1.in --
1
5
-- 2.in --
3
7 0 2
-- 3.in --
4
1 9 4 4
-- 4.in --
5
3 3 8 1 2
`
	plan    = "tests: {secret: [{files: '*.in'}]}\n"
	counter = `read n; seq -s ' ' "$n"`

	// The mark after the input shows whether it ended in a newline.
	validator = `{ cat; echo mark; } | awk '
function number(s, low, high) { return s ~ /^(0|-?[1-9][0-9]*)$/ && s+0 >= low && s+0 <= high }
{ last = $0 }
NR <= 2 && /^ |  | $/ { bad = 1 }
NR == 1 { n = $1; if (NF != 1 || !number(n, 1, 5)) bad = 1 }
NR == 2 { if (NF != n+0) bad = 1; for (i = 1; i <= NF; i++) if (!number($i, 0, 9)) bad = 1 }
END { exit (bad || NR != 3 || last != "mark") ? 43 : 42 }'`

	checker = `read n <"$1"; tr -d '\r' | awk -v n="$n" '
{ for (i = 1; i <= NF; i++) { count++; if ($i !~ /^[1-9]$/ || $i+0 > n) bad = 1; if (seen[$i]++) bad = 1 } }
END { exit (bad || count != n) ? 43 : 42 }'`

	interactor = `cat "$1"; read reply || exit 43; [ "$reply" = "$(seq -s ' ' "$(head -n 1 "$1")")" ] || exit 43; exit 42`

	// logger stands for testlib.h, with n in [1, 5] and a in [0, n].
	logger = `for log; do :; done; text=$(cat; echo mark); printf %s "${text%mark}" | sh "$(dirname "$0")/strict"; [ $? = 42 ] || exit 3
n=$(echo "$text" | head -n 1); high=5; hits=
[ $n = 1 ] && hits=" min-value-hit"; [ $n = $high ] && hits=" max-value-hit"
case $log in *.log) printf '"a": min-value-hit\n"n":%s\nconstant-bounds "a": 0 %s\nconstant-bounds "n": 1 %s\n' "$hits" $n $high >"$log"; esac`
)

func script(name, text string) string { return "-- " + name + "/run --\n#!/bin/sh\n" + text + "\n" }

func open(t *testing.T, engine *judge.Engine, dir string) (*judge.Jury, *suite.Set) {
	t.Helper()
	jury := judgetest.Jury(t, engine, dir)
	set, err := suite.Generate(t.Context(), jury, t.TempDir(), suite.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(set.Close)
	return jury, set
}

func fixture(t *testing.T, engine *judge.Engine, keys, files string) (*judge.Jury, *suite.Set) {
	t.Helper()
	manifest := "-- problem.yaml --\nptool: 1\nname: T\nlimits: {time: 10s}\nsolutions: [{path: solution, reference: true}]\n" + keys + "\n"
	return open(t, engine, judgetest.Write(t, manifest+script("solution", counter)+files))
}

func probeFixture(t *testing.T, engine *judge.Engine, keys, files string) Result {
	t.Helper()
	jury, set := fixture(t, engine, keys, files)
	result, err := Run(t.Context(), jury, set)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func messages(result Result) (list []string) {
	for _, finding := range result.Findings {
		list = append(list, finding.Message)
	}
	return list
}

func mentions(list []string, text string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.Contains(item, text) })
}

var programs = map[string]struct{ keys, text string }{
	"validator":  {"validator: jury", validator},
	"checker":    {"checker: jury", checker},
	"interactor": {"interactor: jury", interactor},
	"bounds":     {"validator: {path: jury, protocol: testlib}", logger},
}

func TestEachPlantedFaultGivesOneFindingAndSoundProgramsNone(t *testing.T) {
	engine := judgetest.Engine(t)
	for _, c := range []struct{ check, old, planted, want string }{
		{check: "validator"},
		{"validator", "(0|-?[1-9][0-9]*)", "-?[0-9]+", `a leading zero: "01\n5\n"`},
		{"validator", " && s+0 <= high", "", "a huge value"},
		{"validator", " && s+0 >= low", "", "a huge negative value"},
		{"validator", "/^ |  | $/", "0", "an extra space"},
		{"validator", "{ cat;", `{ tr -d '\r';`, `CRLF line ends: "1\r\n5\r\n"`},
		{"validator", "{ cat;", "{ awk 1;", "no final newline"},
		{"validator", "NR != 3", "NR < 3", "an extra line"},
		{"validator", "NF != n+0", "NF < n+0", "an extra token"},
		{"validator", "NF != n+0", "NF > n+0", "a token missing"},
		{check: "checker"},
		{"checker", "if (seen[$i]++) bad = 1", "", "permutation repeated"},
		{"checker", "count != n", "count && count != n", "nothing in it"},
		{"checker", "i <= NF", "i <= NF && count < n", "a trailing token"},
		{"checker", `tr -d '\r' | `, "", "rejects the output for secret/"},
		{"checker", "END { exit", "/-1/ { crash = 1 }\nEND { if (crash) exit 139; exit", "fails, instead of judging"},
		{"checker", "$i !~ /^[1-9]$/ || $i+0 > n", `$i != "nan" && ($i !~ /^[1-9]$/ || $i+0 > n)`, "replaced by nan"},
		{check: "interactor"},
		{"interactor", "read reply || exit 43", "read reply || exit 1", "instead of blaming a contestant that quits"},
		{"interactor", "read reply || exit 43", "read reply || exit 42", "accepts a contestant that quits"},
		{"interactor", `] || exit 43; exit 42`, `] || { [ "$reply" = '?junk!' ] && kill -ABRT $$; exit 43; }; exit 42`, "sends only \"?junk!"},
		{"interactor", "read reply || exit 43", "until read reply; do sleep 1; done", "blaming a contestant that quits at once"},
		{check: "bounds"},
		{"bounds", "high=5", "high=6", "no test has n at its maximum, 6"},
	} {
		t.Run(c.check+" "+c.want, func(t *testing.T) {
			t.Parallel()
			program := programs[c.check]
			text := strings.Replace(program.text, c.old, c.planted, 1)
			result := probeFixture(t, engine, plan+program.keys, inputs+script("jury", text)+"-- jury/strict --\n"+validator)
			if c.want == "" && len(result.Findings)+len(result.Notes) > 0 {
				t.Errorf("a sound %s gave %q and notes %q", c.check, messages(result), result.Notes)
			}
			if c.want != "" && (len(result.Findings) != 1 || result.Findings[0].Check != c.check || !mentions(messages(result), c.want)) {
				t.Errorf("findings = %q, want one with %q", messages(result), c.want)
			}
		})
	}
}

func TestACheckerThatHangsIsNotWaitedFor(t *testing.T) {
	t.Parallel()
	hangs := `text=$(cat); [ -n "$text" ] || sleep 170; echo "$text" | { ` + checker + "; }"
	jury, set := fixture(t, judgetest.Engine(t), plan+"checker: jury", inputs+script("jury", hangs))
	result, err := run(t.Context(), jury, set, time.Second/2)
	if err != nil || !mentions(messages(result), "the checker hangs") || !mentions(result.NotReached, "it hung") {
		t.Errorf("got %+v, %v; want a hang", result, err)
	}
}

func TestWhatMayBeLegitimateIsOnlyANote(t *testing.T) {
	engine := judgetest.Engine(t)
	lineOf := func(pattern string) string {
		return script("jury", `{ cat; echo mark; } | awk 'NR == 1 && !/^[1-5]$/ || NR == 2 && !/^`+pattern+`$/ { bad = 1 } { last = $0 } END { exit (bad || NR != 3 || last != "mark") ? 43 : 42 }'`)
	}
	seconds := func(lines ...string) (files string) {
		for i, line := range lines {
			files += fmt.Sprintf("-- %d.in --\n%d\n%s\n", i, i+2, line)
		}
		return files
	}
	for note, c := range map[string]struct{ keys, files string }{
		"a leading zero":    {"validator: jury", seconds("1", "0110", "101") + lineOf("[01]+")},
		"an extra token":    {"validator: jury", seconds("a b", "so it is", "c") + lineOf("[a-z ]+")},
		"a token missing":   {"validator: jury", seconds("1 2 3 4", "5", "6 7") + lineOf("[0-9]( [0-9])*")},
		"just above max_a":  {"validator: jury\nconstants: {max_a: 7}", seconds("7", "1", "2") + lineOf("[0-9]")},
		"one token changed": {"checker: jury", inputs + script("jury", strings.Replace(checker, "/^[1-9]$/", "/^[0-9]$/", 1))},
	} {
		t.Run(note, func(t *testing.T) {
			t.Parallel()
			result := probeFixture(t, engine, plan+c.keys, c.files)
			if len(result.Findings) > 0 || !mentions(result.Notes, note) {
				t.Errorf("findings %q and notes %q, want only a note", messages(result), result.Notes)
			}
		})
	}
}

func TestWhatWasNotCheckedIsSaid(t *testing.T) {
	t.Parallel()
	engine := judgetest.Engine(t)
	if got := probeFixture(t, engine, plan, inputs).NotReached; !mentions(got, "has no input validator") {
		t.Errorf("without a validator: %q", got)
	}
	jury, set := fixture(t, engine, plan+"validator: jury", inputs+script("jury", validator))
	if got, err := Run(t.Context(), jury, set); err != nil || !mentions(got.NotReached, "bounds: no validator tells them") {
		t.Errorf("without bounds: %+v, %v", got, err)
	}
	late, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	if got, err := Run(late, jury, set); err != nil || len(got.Findings) > 0 || !mentions(got.NotReached, "validator: the time ran out") {
		t.Errorf("without time: %+v, %v", got, err)
	}
}

func TestAGroupOwesItsBoundsUnlessOneThatItNeedsReachesThem(t *testing.T) {
	t.Parallel()
	const groups = `tests:
  secret:
    - {name: low, points: 1, cases: [{file: 1.in}, {file: 2.in}]}
    - {name: high, points: 1, depends_on: [low], cases: [{file: 3.in}, {file: 4.in}]}
`
	result := probeFixture(t, judgetest.Engine(t), groups+programs["bounds"].keys, inputs+script("jury", logger)+"-- jury/strict --\n"+validator)
	if want := []string{"no test of group low has n at its maximum, 5"}; !slices.Equal(messages(result), want) {
		t.Errorf("findings = %q, want %q", messages(result), want)
	}
	if want := "5\n5 5 5 5 5\n"; len(result.Findings) == 0 || string(result.Findings[0].Input) != want {
		t.Errorf("findings = %q, want one that %q closes", result.Findings, want)
	}
	if want := (Bound{Group: "high", Name: "a", Min: "0", MinReached: true}); !slices.Contains(result.Bounds, want) {
		t.Errorf("bounds = %+v, want %+v among them", result.Bounds, want)
	}
}

func TestOverviewLogsOldAndNew(t *testing.T) {
	for log, want := range map[string]Bound{
		"\"n\": max-value-hit\nfeature \"tree\": hit\nconstant-bounds \"n\": -1 ?\nvariable \"n\"\n": {Name: "n", Min: "-1", MaxReached: true},
		"\"a i\":\nvariable \"a i\"\n": {Name: "a i"},
		"\"n\": min-value-hit\n":       {Name: "n", Min: untold, Max: untold, MinReached: true},
	} {
		if got := parseOverview(log); !slices.Equal(got, []Bound{want}) {
			t.Errorf("%q gave %+v, want %+v", log, got, want)
		}
	}
}

func TestGuessesRepairWhatTheValueCounts(t *testing.T) {
	for _, c := range []struct{ text, value, want string }{
		{"2 7\n", "-5", "2 -5\n"},
		{"2\n7 8\n1 2\n", "3", "3\n7 8 7\n1 2 1\n"},
		{"2\na\nb\nend\n", "3", "3\na\nb\na\nend\n"},
		{"3 2\n4 5 6\n1 1\n2 2\n", "1", "3 1\n4 5 6\n1 1\n"},
	} {
		if guesses := slices.Collect(withValue(c.text, c.value)); !slices.Contains(guesses, c.want) {
			t.Errorf("%q with %s gave %q, want %q among them", c.text, c.value, guesses, c.want)
		}
	}
}
