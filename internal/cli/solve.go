package cli

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/hint"
)

func (a *app) solveCommand() *cobra.Command {
	var group string
	cmd := &cobra.Command{
		Use:   "solve [PROBLEM] [INPUT]",
		Short: "Print the reference solution's answer",
		Long:  "Validate INPUT, by default standard input, and print the reference solution's answer.",
		Example: `  ptool solve lockout my.in
  printf '4 1\n1 4 1 3\n' | ptool solve shik`,
		Args: arguments(cobra.MaximumNArgs(2)),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			jury, files, err := a.juryAndFiles(ctx, args)
			if err != nil {
				return err
			}
			if len(files) > 1 {
				return usageError(cmd, errors.New("solve takes one input, and "+files[0]+" is no problem"))
			}
			if jury.Problem.Interactor != nil && !jury.ChecksAfterInteraction() {
				return hint.With(errors.New("an interactive problem has no answer to print"), "`ptool run --test sample` saves a transcript")
			}
			test, err := a.input(ctx, jury, append(files, "-")[0], group)
			if err != nil {
				return err
			}
			if err := requireValid(ctx, jury, test); err != nil {
				return err
			}
			answer, err := jury.Answer(ctx, test)
			if err != nil {
				return err
			}
			return a.showAnswer(answer.Path)
		},
	}
	cmd.Flags().StringVar(&group, "group", "", groupUsage)
	return cmd
}

func (a *app) showAnswer(path string) error {
	if a.json {
		text, err := os.ReadFile(path)
		return errors.Join(err, a.console.JSON(map[string]string{"answer": string(text)}))
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(a.console.Out, file)
	return err
}
