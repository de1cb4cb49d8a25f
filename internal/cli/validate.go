package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/suite"
)

type validatedInput struct {
	Name    string `json:"name"`
	Valid   bool   `json:"valid"`
	Message string `json:"message,omitempty"`
}

const groupUsage = "treat the input as one of group `G` (default: its own, else the last)"

func (a *app) validateCommand() *cobra.Command {
	var group string
	var fix bool
	cmd := &cobra.Command{
		Use:   "validate [PROBLEM] [INPUT...]",
		Short: "Validate the given inputs, or all tests",
		Example: `  ptool validate lockout
  ptool validate lockout my.in secret/017
  cat my.in | ptool validate lockout -
  ptool validate --fix`,
		RunE: func(cmd *cobra.Command, args []string) error {
			jury, files, err := a.juryAndFiles(cmd.Context(), args)
			if err != nil {
				return err
			}
			var mended []mendedFile
			if fix {
				if mended, err = a.fix(cmd.Context(), jury, files, group); err != nil {
					return err
				}
			}
			if len(jury.Problem.Validators) == 0 {
				return hint.With(errors.New("the problem has no validator"), "write one, and name it under `validator` in the manifest, or put it in a package's input_validators/")
			}
			if len(files) == 0 {
				return a.validateAll(cmd.Context(), jury, mended)
			}
			return a.validateFiles(cmd.Context(), jury, files, group, mended)
		},
	}
	cmd.Flags().StringVar(&group, "group", "", groupUsage)
	cmd.Flags().BoolVar(&fix, "fix", false, "mend pasted files in place: CRLF, a BOM, trailing blanks, the final newline")
	return cmd
}

func (a *app) validateFiles(ctx context.Context, jury *judge.Jury, files []string, group string, mended []mendedFile) error {
	if err := oneStdin(files); err != nil {
		return err
	}
	inputs := make([]validatedInput, len(files))
	err := a.engine.Each(ctx, len(files), func(ctx context.Context, i int) error {
		test, err := a.input(ctx, jury, files[i], group)
		if err != nil {
			return err
		}
		reason, err := suite.Rejection(ctx, jury, test)
		inputs[i] = validatedInput{files[i], reason == "", reason}
		return err
	})
	if err != nil {
		return err
	}
	return a.showValidation(inputs, mended, func() {
		for _, input := range inputs {
			if input.Valid {
				a.console.Printf("%s: %s\n", input.Name, a.console.Good("valid"))
			} else {
				a.console.Printf("%s: %s: %s\n", input.Name, a.console.Bad("invalid"), input.Message)
			}
		}
	})
}

func (a *app) validateAll(ctx context.Context, jury *judge.Jury, mended []mendedFile) error {
	set, err := suite.Current(ctx, jury, suite.Options{InputsOnly: true, Progress: a.console.Progress("validating")})
	if set == nil {
		return err
	}
	defects := slices.Concat(defectsOf(err), set.Untidy)
	causes := map[string]string{}
	for _, defect := range defects {
		for _, name := range defect.Tests {
			causes[name] = "as " + defect.Tests[0] + ": " + defect.Cause
		}
		causes[defect.Tests[0]] = defect.Cause
	}
	inputs := make([]validatedInput, len(set.Tests))
	for i, test := range set.Tests {
		inputs[i] = validatedInput{test.Name, causes[test.Name] == "", causes[test.Name]}
	}
	return a.showValidation(inputs, mended, func() {
		if len(defects) > 0 {
			a.console.Printf("%v\n", defects)
		} else {
			a.console.Printf("%s: %s are %s\n", jury.Problem.ID, set.Summary(), a.console.Good("valid"))
		}
	})
}

func (a *app) showValidation(inputs []validatedInput, mended []mendedFile, asText func()) error {
	valid := !slices.ContainsFunc(inputs, func(input validatedInput) bool { return !input.Valid })
	if !a.json {
		asText()
	} else if err := a.console.JSON(map[string]any{"valid": valid, "inputs": inputs, "mended": append([]mendedFile{}, mended...)}); err != nil {
		return err
	}
	if !valid {
		return exitStatus(exitFound)
	}
	return nil
}
