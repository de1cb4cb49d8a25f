package kattis

import (
	"context"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/ptoolkit/ptool/checkers/standard"
	"github.com/ptoolkit/ptool/internal/format/icpc"
	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
)

// A validator is an input validator with the name of its folder.
type validator struct {
	problem.Program
	name string
}

// hasOwnJudge reports whether a program of the setter's gives the verdicts.
func (w *writer) hasOwnJudge() bool {
	return w.problem.Interactor != nil || w.job.ShippedChecker() != nil
}

// scoresEveryTest reports whether the package has `validation: custom score`,
// under which the output validator must score every output that it accepts.
func (w *writer) scoresEveryTest() bool { return w.Legacy && w.problem.Scored() && w.hasOwnJudge() }

func (w *writer) target() pack.Target {
	switch {
	case !w.Legacy:
		return pack.Target{Scores: pack.Multiplier}
	case w.scoresEveryTest():
		return pack.Target{Scores: pack.Points}
	}
	return pack.Target{Scores: pack.AllOrNothing}
}

func (w *writer) addOutputValidator(ctx context.Context) error {
	if !w.hasOwnJudge() {
		if suffices, err := w.defaultValidatorSuffices(); suffices || err != nil {
			w.judgeFlags = func(test judge.Test) []string {
				flags, _ := pack.DefaultValidatorFlags(w.job.Jury.Comparison(test))
				return flags
			}
			w.Checker = "the format's default output validator"
			return err
		}
	}
	files, form, err := w.job.KattisJudge(ctx, w.target())
	if err != nil {
		return err
	}
	w.custom, w.Checker, w.judgeFlags = true, form, w.job.JudgeFlags(w.target())
	w.AddBelow(w.either("output_validators/checker/", "output_validator/"), files)
	for _, test := range w.job.Tests {
		if flags := w.judgeFlags(test.Test); w.Legacy && !survivesSplitting(flags) {
			return hint.With(w.cannotExport(w.problem, "it splits arguments at spaces, and those of the checker on %s are %q", test.Name, flags),
				"write them without spaces, or use --format icpc")
		}
	}
	return nil
}

func survivesSplitting(flags []string) bool {
	return !slices.ContainsFunc(flags, func(flag string) bool { return flag == "" || strings.ContainsFunc(flag, unicode.IsSpace) })
}

// unusualNumber matches what the default validator reads as a number, and ptool does not.
var unusualNumber = lazy.Regexp(`(?i)(^|\s)[+-]?(0x|inf|nan)`)

// defaultValidatorSuffices is false too when a self-test shows that the setter
// cares about an unusual output, such as 0x10 for 16.
func (w *writer) defaultValidatorSuffices() (bool, error) {
	for _, test := range w.job.Tests {
		if _, ok := pack.DefaultValidatorFlags(w.job.Jury.Comparison(test.Test)); !ok {
			return false, nil
		}
	}
	for _, selfTest := range w.problem.SelfTests {
		comparison := w.job.Jury.Comparison(judge.Test{Args: selfTest.Args})
		if selfTest.Output == "" || comparison.Kind != standard.Float {
			continue
		}
		if output, err := os.ReadFile(selfTest.Output); err != nil || unusualNumber().Match(output) {
			return false, err
		}
	}
	for _, probe := range w.job.Probes {
		if agrees, err := w.defaultValidatorAgrees(probe); !agrees {
			return false, err
		}
	}
	return true, nil
}

func (w *writer) defaultValidatorAgrees(probe pack.Probe) (bool, error) {
	own := w.job.Jury.Comparison(probe.Test)
	flags, ok := pack.DefaultValidatorFlags(own)
	builtIn, err := icpc.ParseFlags(flags)
	if !ok || err != nil || builtIn.String() == own.String() {
		return ok && err == nil, err
	}
	answer, err := os.Open(probe.Test.Answer.Path)
	if err != nil {
		return false, err
	}
	defer answer.Close()
	output, err := os.Open(probe.Output.Path)
	if err != nil {
		return false, err
	}
	defer output.Close()
	result, err := builtIn.Compare(answer, output)
	return err == nil && (result.Outcome == standard.Accepted) == (probe.Want.Verdict == problem.AC), err
}

func (w *writer) addInputValidators(ctx context.Context) error {
	names := pack.Names{}
	for _, program := range w.problem.Validators {
		if w.Legacy && !w.legacyCanCall(program) {
			w.Omit(w.job.Jury.Label(program), "the legacy format gives all validators the same arguments, split at spaces")
			continue
		}
		files, _, err := w.job.KattisValidator(ctx, program)
		if err != nil {
			return err
		}
		// Tools differ on whether a validator's name includes an extension.
		name := names.Take(strings.ReplaceAll(problem.Stem(program.Path), ".", "_"))
		w.validators = append(w.validators, validator{program, name})
		w.AddBelow("input_validators/"+name+"/", files)
	}
	if len(w.validators) == 0 {
		w.Warnf("the format requires an input validator, and the package has none; its tools will report that as an error")
	}
	return nil
}

func (w *writer) legacyCanCall(program problem.Program) bool {
	for _, test := range w.job.Tests {
		flags := w.job.ValidatorFlags(program, test.Test)
		if !survivesSplitting(flags) || len(w.validators) > 0 && !slices.Equal(flags, w.job.ValidatorFlags(w.validators[0].Program, test.Test)) {
			return false
		}
	}
	return true
}

func (w *writer) slotArguments(s slot) keys {
	test := w.job.Tests[s.index].Test
	test.Worth = s.worth
	return w.arguments(test)
}

// arguments returns the settings that pass a test's arguments to the validators.
func (w *writer) arguments(test judge.Test) keys {
	var first []string
	byName, differ := keys{}, false
	for i, v := range w.validators {
		flags := w.job.ValidatorFlags(v.Program, test)
		if i == 0 {
			first = flags
		}
		if differ = differ || !slices.Equal(flags, first); len(flags) > 0 {
			byName[v.name] = flags
		}
	}
	settings, output := keys{}, w.judgeFlags(test)
	if w.Legacy {
		settings.set("input_validator_flags", strings.Join(first, " "))
		settings.set("output_validator_flags", strings.Join(output, " "))
		return settings
	}
	if differ {
		settings["input_validator_args"] = byName
	} else if len(first) > 0 {
		settings["input_validator_args"] = first
	}
	if len(output) > 0 {
		settings["output_validator_args"] = output
	}
	return settings
}
