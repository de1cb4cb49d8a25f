package pack

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"strings"

	"github.com/ptoolkit/ptool/checkers/standard"
	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/shell"
)

// Scores says how a judge learns the score of an accepted output. It has no
// effect on a problem that is not scored.
type Scores string

const (
	// AllOrNothing is for a judge without scores: less than the test's worth
	// is a wrong answer. It is what an empty Scores means.
	AllOrNothing Scores = "all-or-nothing"
	// Points is for the legacy format under `validation: custom score`. Every
	// accepted output gets a score.txt, with the test's worth if the jury's
	// program gave no score. So accept_score is never used.
	Points Scores = "points"
	// Multiplier is for 2025-09. Points go to score.txt, a percentage or a
	// fraction to score_multiplier.txt, and a plain acceptance writes neither.
	Multiplier Scores = "multiplier"
)

// A Target says what a judge that speaks the Kattis protocol can do.
type Target struct {
	Scores Scores
	// Flagless says that the judge passes no flags. They are then built in and,
	// where tests differ in them, looked up by a digest of input and answer.
	// Nor need such a judge end the feedback folder's name with a slash.
	Flagless bool
}

//go:embed adapter.sh
var adapterFunctions string

// takeFlags removes the adapter's own flags, wherever they stand.
const takeFlags = `for flag do
	shift
	case $flag in
	` + groupFlag + `*) group=${flag#*=} ;;
	` + worthFlag + `*) worth=${flag#*=} ;;
	` + comparisonFlag + `*) checker=compare${flag#*=} ;;
	*) set -- "$@" "$flag" ;;
	esac
done
`

// ShippedChecker returns the custom checker that a package holds, which is the
// twin if there is one, or nil if none is called.
func (j *Job) ShippedChecker() *problem.Program {
	p := j.Jury.Problem
	if p.Interactor != nil && !j.Jury.ChecksAfterInteraction() {
		return nil
	}
	return cmp.Or(p.Checker.Twin, p.Checker.Program)
}

// KattisJudge returns all that judges an output as one flat folder, whose
// `build` leaves a `run` that speaks the Kattis protocol: the custom checker,
// the interactor with any checker chained after it, or else the standard
// comparison as C++ source. Form describes it, as in "check.cpp, as C++ source".
//
// Each program's own Args are built in. Unless the target is Flagless, the judge
// must pass each test its [Job.JudgeFlags], and no others.
func (j *Job) KattisJudge(ctx context.Context, target Target) (files []archive.Entry, form string, err error) {
	a := adapter{job: j, scores: j.adaptsScores(target), needed: j.adaptsScores(target)}
	p := j.Jury.Problem
	if p.Interactor != nil {
		err = a.add(ctx, *p.Interactor, program.Interactor)
	}
	if checker := j.ShippedChecker(); checker != nil && err == nil {
		err = a.add(ctx, *checker, program.Checker)
	}
	if err != nil {
		return nil, "", err
	}
	a.addComparisons(j.comparisons())
	lookUp := ""
	if target.Flagless {
		var hasFlags bool
		lookUp, hasFlags = j.lookUpScript(target)
		a.needed = a.needed || hasFlags || j.Jury.IsDialogue()
	}
	form = strings.Join(a.forms, ", then ")
	if len(a.units) == 1 && a.units[0].standalone && !a.needed {
		return a.units[0].files, form, nil
	}
	scores, pointsUnit := cmp.Or(target.Scores, AllOrNothing), "points"
	if !p.Scored() {
		scores = "unscored"
	}
	if p.Checker.PercentScores {
		pointsUnit = "100"
	}
	interactor := ""
	if p.Interactor != nil {
		interactor = "yes"
	}
	settings := fmt.Sprintf("scores=%s points_unit=%s passes=%d interactor=%s\n", scores, pointsUnit, max(1, p.Limits.Passes), interactor)
	run := settings + adapterFunctions + "\n" + lookUp + takeFlags + a.calls + "accept\n"
	return nest(a.names, a.units, run), form + ", with an adapter", nil
}

// An adapter collects the programs that judge an output, and their calls.
type adapter struct {
	job          *Job
	names, forms []string
	units        []unit
	calls        string
	// scores says that the judge cannot take a Kattis program's score as it is.
	scores bool
	// needed says that some program cannot be called by the judge itself.
	needed bool
}

func (a *adapter) add(ctx context.Context, p problem.Program, role program.Role) error {
	jury := a.job.Jury
	u, err := a.job.unit(ctx, jury.Source(p, role))
	if err != nil {
		return fmt.Errorf("cannot ship the %s %s: %w", role, jury.Label(p), err)
	}
	isTestlib := jury.Protocol(p, role) == problem.Testlib
	a.names, a.units, a.forms = append(a.names, string(role)), append(a.units, u), append(a.forms, jury.Label(p)+", as "+u.form)
	a.needed = a.needed || isTestlib || len(p.Args) > 0
	run, args := `"$here/`+string(role)+`.d/run"`, strings.TrimSpace(shell.Join(p.Args...)+` "$@"`)
	chained := role == program.Checker && jury.Problem.Interactor != nil
	if role == program.Interactor {
		a.calls += "trap '' PIPE\n"
	}
	switch {
	case !isTestlib && chained:
		a.calls += kattisCall(run, args+" < interactor.out >&2")
	case !isTestlib && !a.scores:
		a.calls += "exec " + run + kattisArgs + args + "\n"
	case !isTestlib:
		a.calls += kattisCall(run, args)
	case role == program.Interactor:
		// The shell keeps the pipes open, so that a rejection reaches the judge
		// before the solution can fail for want of input.
		a.calls += ": > interactor.out\n" +
			`{ log=$(` + run + ` "$input" "$feedback/interactor.out" "$answer" ` + args + " 2>&1 >&3 3>&-); } 3>&1\nrule_testlib $?\n"
	case chained:
		a.calls += testlibCall(run, "interactor.out", args) + "rule_testlib $?\n"
	default:
		// testlib may need to seek, and the judge may give a pipe.
		a.calls += "cat > contestant.out || fail 'cannot store the output'\n" +
			testlibCall(run, "contestant.out", args) + "status=$?\nrm -f contestant.out\nrule_testlib $status\n"
	}
	return nil
}

const (
	groupArgs  = `${group:+--testset tests --group "$group"}`
	kattisArgs = ` "$input" "$answer" "$feedback/" `
)

func kattisCall(run, args string) string {
	return run + kattisArgs + args + "\nrule_kattis $?\n"
}

func testlibCall(run, output, args string) string {
	return `log=$(` + run + " " + groupArgs + ` "$input" "$feedback/` + output + `" "$answer" ` + args + " 2>&1 < /dev/null)\n"
}

func (a *adapter) addComparisons(comparisons []standard.Comparison) {
	if len(comparisons) == 0 {
		return
	}
	const source = "compare.cpp"
	var descriptions []string
	for i, comparison := range comparisons {
		flat := Flat{Language: "cpp", Sources: []string{source}, Files: []archive.Entry{{Name: source, Content: comparison.CPlusPlus()}}}
		a.names, a.units = append(a.names, fmt.Sprint("compare", i+1)), append(a.units, unit{files: flat.compiled(), standalone: true})
		descriptions = append(descriptions, comparison.String())
	}
	a.forms = append(a.forms, strings.Join(descriptions, " or ")+", as C++ source")
	a.calls += "[ \"$checker\" != checker ] || checker=compare1\n" + kattisCall(`"$here/$checker.d/run"`, "")
}
