package polygonexport

import (
	"context"
	"maps"
	"slices"

	"github.com/ptoolkit/ptool/internal/format/polygon"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/suite"
)

func (w *writer) addValidators(ctx context.Context) error {
	var shipped []problem.Program
	for _, validator := range w.problem.Validators {
		snapshot, err := w.inspect(validator, program.Validator)
		if err != nil {
			return err
		}
		label, args := "the validator "+w.Jury.Label(validator), w.argsByGroup(validator)
		if slices.ContainsFunc(w.Tests, func(test suite.Test) bool {
			return !slices.Equal(validatorArgs(validator, test.Args), args[w.groupOf(test)])
		}) {
			w.zip.Omit("single tests' arguments for "+label, "Polygon tells a validator only the group")
		}
		var with *adapter
		if w.Jury.Protocol(validator, program.Validator) == problem.Kattis {
			with = &adapter{role: program.Validator, args: args}
		} else if len(slices.Concat(slices.Collect(maps.Values(args))...)) > 0 {
			w.zip.Omit("the arguments of "+label, "Polygon passes only --testset and --group")
		}
		s, err := w.join(snapshot, program.Validator, with)
		if err != nil {
			w.zip.Lose(label, err.Error())
			continue
		}
		file, err := w.addSource("files", "validator", s)
		if err != nil {
			return err
		}
		shipped = append(shipped, validator)
		w.xml.Assets.Validators = append(w.xml.Assets.Validators, polygon.Validator{Source: file})
	}
	return w.addValidatorTests(ctx, shipped)
}

func validatorArgs(validator problem.Program, args problem.Args) []string {
	return slices.Concat(validator.Args, args.For(validator))
}

// argsByGroup returns the arguments that a group's tests share, or else the group's own.
func (w *writer) argsByGroup(validator problem.Program) map[string][]string {
	fallback := map[string]problem.Args{}
	for _, group := range w.problem.Groups {
		fallback[group.Name] = group.Args
	}
	args, mixed := map[string][]string{}, map[string]bool{}
	for _, test := range w.Tests {
		group, own := w.groupOf(test), validatorArgs(validator, test.Args)
		if earlier, seen := args[group]; mixed[group] || seen && !slices.Equal(earlier, own) {
			mixed[group], own = true, validatorArgs(validator, fallback[test.Group])
		}
		args[group] = own
	}
	if w.hasGroups() || len(w.Tests) == 0 {
		args[""] = validatorArgs(validator, fallback[""])
	}
	return args
}
