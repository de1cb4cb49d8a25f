package pack

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/shell"
)

// KattisValidator returns an input validator as one flat folder, whose `build`
// leaves a `run` that exits with 42 for a valid input. Form is as in "C++ source".
//
// The program's own Args are built in. The judge must pass each test its
// [Job.ValidatorFlags], and no others.
func (j *Job) KattisValidator(ctx context.Context, validator problem.Program) (files []archive.Entry, form string, err error) {
	u, err := j.unit(ctx, j.Jury.Source(validator, program.Validator))
	if err != nil {
		return nil, "", fmt.Errorf("cannot ship the validator %s: %w", j.Jury.Label(validator), err)
	}
	const run = `"$(dirname "$0")/validator.d/run" `
	args := strings.TrimSpace(shell.Join(validator.Args...) + ` "$@"`)
	call := "exec " + run + args + "\n"
	if j.Jury.Protocol(validator, program.Validator) == problem.Testlib {
		call = run + groupArgs + " " + args + " && exit 42\nexit 43\n"
	} else if u.standalone && len(validator.Args) == 0 && !j.validatorsTakeGroups() {
		return u.files, u.form, nil
	}
	return nest([]string{"validator"}, []unit{u}, "group=''\n"+takeFlags+call), u.form + ", with an adapter", nil
}

// ValidatorFlags returns what the judge must pass to a [Job.KattisValidator] for
// a test: the test's arguments and, if any validator is a testlib one, the flag
// ptool-group=NAME. Every shipped validator accepts that flag, so the result is
// the same for all of them unless the test has Args.ByValidator.
func (j *Job) ValidatorFlags(validator problem.Program, test judge.Test) []string {
	flags := test.Args.For(validator)
	if test.Group != "" && j.validatorsTakeGroups() {
		return append(slices.Clone(flags), groupFlag+test.Group)
	}
	return flags
}

func (j *Job) validatorsTakeGroups() bool {
	p := j.Jury.Problem
	return slices.ContainsFunc(p.Groups, func(group problem.Group) bool { return group.Name != "" }) &&
		slices.ContainsFunc(p.Validators, func(validator problem.Program) bool {
			return j.Jury.Protocol(validator, program.Validator) == problem.Testlib
		})
}
