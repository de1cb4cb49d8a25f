package judge

import (
	"context"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// A Validation is what the validators say of an input.
type Validation struct {
	Valid bool
	// Validator labels the one that rejected the input, for the given Reason,
	// which is never empty.
	Validator string `json:",omitempty"`
	Reason    string `json:",omitempty"`
}

// Validate shows the test's input to every validator, until one rejects it.
func (j *Jury) Validate(ctx context.Context, test Test) (Validation, error) {
	for _, validator := range j.Problem.Validators {
		validation, err := j.validateWith(ctx, validator, test)
		if err != nil || !validation.Valid {
			validation.Validator = j.Label(validator)
			return validation, err
		}
	}
	return Validation{Valid: true}, nil
}

func (j *Jury) validateWith(ctx context.Context, validator problem.Program, test Test) (Validation, error) {
	executable, err := j.Ready(ctx, validator, program.Validator)
	if err != nil {
		return Validation{}, err
	}
	protocol := j.Protocol(validator, program.Validator)
	args := j.ValidatorArgs(validator, test)
	var validation Validation
	memo := j.Engine.memo("validate "+string(protocol), executable.Key, []File{test.Input}, args...)
	if memo.get(&validation) {
		return validation, nil
	}
	room, err := j.Engine.takeRoom()
	if err != nil {
		return Validation{}, err
	}
	defer j.Engine.returnRoom(room)
	result, err := j.Engine.run(ctx, executable, room, call{args: args, stdin: test.Input.Path, limits: JuryLimits})
	if err != nil {
		return Validation{}, err
	}
	if validation, err = j.readValidation(validator, protocol, result); err == nil && result.Signal != "SIGKILL" {
		memo.put(validation)
	}
	return validation, err
}

// ValidatorArgs returns the arguments with which a validator is shown a test.
func (j *Jury) ValidatorArgs(validator problem.Program, test Test) []string {
	var args []string
	if j.Protocol(validator, program.Validator) == problem.Testlib {
		args = testlibGroupArgs(test)
	}
	return slices.Concat(args, validator.Args, test.Args.For(validator))
}

func testlibGroupArgs(test Test) []string {
	if test.Group == "" {
		return nil
	}
	return []string{"--testset", "tests", "--group", test.Group}
}

// readValidation counts a crash as a rejection: many validators are a row of
// assertions.
func (j *Jury) readValidation(validator problem.Program, protocol problem.Protocol, result sandbox.Result) (Validation, error) {
	accept, reject := kattisAccept, kattisReject
	if protocol == problem.Testlib {
		accept, reject = testlibOK, testlibFail
	}
	said := tidy(strings.TrimPrefix(result.Log, "FAIL "))
	switch {
	case result.ExitedWith(accept):
		return Validation{Valid: true}, nil
	case result.Status != sandbox.Exited && result.Status != sandbox.Signaled:
		return Validation{}, problem.Faultf("validator %s %s", j.Label(validator), account(result))
	case result.ExitedWith(reject) && said != "":
		return Validation{Reason: said}, nil
	case result.ExitedWith(testlibOK) && said == "":
		return Validation{Reason: hint.With(problem.Faultf("it exited with code 0, but only 42 means valid"),
			"if 0 is meant as valid, give the validator `protocol: testlib`").Error()}, nil
	}
	return Validation{Reason: "it " + account(result)}, nil
}
