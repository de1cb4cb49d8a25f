package verify

import (
	"context"
	"fmt"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

func (v *verifier) checkSelfTests(ctx context.Context) error {
	if !v.options.Shard.owns(0) {
		return nil
	}
	selfTests := v.Problem.SelfTests
	complaints := make([]string, len(selfTests))
	err := v.jury.Engine.Each(ctx, len(selfTests), func(ctx context.Context, i int) (err error) {
		complaints[i], err = v.runSelfTest(ctx, selfTests[i])
		return err
	})
	var found causes
	for i, complaint := range complaints {
		if complaint != "" && err == nil {
			found.add(selfTests[i].Name, complaint)
		}
	}
	for _, gist := range found.order {
		v.errorf("self-test %s: %s", list(found.names[gist]), found.detail[gist])
	}
	return err
}

func (v *verifier) runSelfTest(ctx context.Context, selfTest problem.SelfTest) (complaint string, err error) {
	inputOnly := selfTest
	inputOnly.Output = ""
	test, err := v.jury.SelfTest(ctx, inputOnly)
	if err != nil {
		return "", err
	}
	validation, err := v.jury.Validate(ctx, test)
	// Polygon's checker tests need no valid input.
	mustBeValid := selfTest.Output == "" && selfTest.Valid || selfTest.Output != "" && selfTest.Answer == ""
	switch {
	case err != nil:
		return "", err
	case mustBeValid && !validation.Valid:
		return fmt.Sprintf("validator %s rejects the input: %s", validation.Validator, validation.Reason), nil
	case selfTest.Output == "" && !selfTest.Valid && validation.Valid && len(v.Problem.Validators) > 0:
		return "the input is meant to be invalid, but no validator rejects it", nil
	case selfTest.Output == "" || v.Problem.Interactor != nil && !v.jury.ChecksAfterInteraction():
		return "", nil
	}
	test, output, err := v.selfTestFiles(ctx, selfTest)
	if err != nil {
		return "", err
	}
	switch ruling, err := v.jury.Check(ctx, test, output); {
	case err != nil:
		return "", err
	case ruling.Verdict == problem.AC && !selfTest.Valid:
		return "the output is meant to be wrong, but the checker accepts it", nil
	case ruling.Verdict == problem.FAIL, ruling.Verdict == problem.WA && selfTest.Valid:
		return fmt.Sprintf("the checker gives %s: %s", ruling.Verdict, ruling.Message), nil
	}
	return "", nil
}

func (v *verifier) selfTestFiles(ctx context.Context, selfTest problem.SelfTest) (test judge.Test, output judge.File, err error) {
	if test, err = v.jury.SelfTest(ctx, selfTest); err == nil {
		output, err = v.jury.Engine.File(selfTest.Output)
	}
	return test, output, err
}
