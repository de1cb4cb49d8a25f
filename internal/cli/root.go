// Package cli is ptool's command line: it turns arguments into calls of the
// packages that do the work, and their results into output and an exit code.
package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/ui"
)

// The exit codes.
const (
	exitOK          = 0
	exitFound       = 1
	exitTrouble     = 2
	exitJury        = 3
	exitInterrupted = 130
)

// cores is read before a command adds processors.
var cores = runtime.GOMAXPROCS(0)

// An exitStatus ends a command whose result has already been shown.
type exitStatus int

func (exitStatus) Error() string { return "the command has shown its result" }

// A World is all that a command gets from outside.
type World struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Files holds the bundled problems and kit, and Linked their programs.
	Files  fs.FS
	Linked []program.Linked
}

// Run carries out one command and returns its exit code.
func Run(ctx context.Context, world World) int {
	a := &app{world: world, console: &ui.Console{Out: world.Stdout, Err: world.Stderr}, faultCode: exitFound, problemNames: map[*problem.Problem]string{}}
	defer a.close()
	root := a.rootCommand()
	root.SetArgs(world.Args)
	root.SetOut(world.Stdout)
	root.SetErr(world.Stderr)
	err := root.ExecuteContext(ctx)
	var status exitStatus
	switch {
	case err == nil:
		return exitOK
	case ctx.Err() != nil:
		a.console.Error(errors.New("interrupted"))
		return exitInterrupted
	case errors.As(err, &status):
		return int(status)
	}
	a.console.Error(err)
	if a.json {
		_ = a.console.JSON(map[string]string{"error": err.Error()})
	}
	if problem.IsFault(err) {
		return a.faultCode
	}
	return exitTrouble
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "ptool",
		Short: "Generate, validate, judge and pack programming contest problems",
		Long: `ptool generates, validates, judges and packs programming contest problems.

PROBLEM is a path, an ID under the nearest problems/ folder, or a bundled ID.
Left out, it is the problem that encloses the current folder.

Exit codes: 0 all is well; 1 the thing examined is at fault; 2 ptool could not
do the job; 3 the jury is at fault (check and run).`,
		Example: `  ptool gen lockout --count 50
  ptool check lockout test.in contestant.out
  ptool export lockout --format domjudge`,
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if a.jobs < 1 {
				return usageError(cmd, errors.New("--jobs must be at least 1"))
			}
			if !cmd.Flags().Changed("jobs") {
				a.spare = a.jobs
			}
			return nil
		},
	}
	root.SetFlagErrorFunc(usageError)
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print the result as JSON")
	flags.IntVarP(&a.jobs, "jobs", "j", cores, "run `N` programs at once")
	flags.BoolVar(&a.noCache, "no-cache", false, "repeat runs that are cached; builds are still reused")
	flags.BoolVar(&a.noSandbox, "no-sandbox", false, "run programs unconfined; the limits still hold")
	flags.BoolVarP(&a.console.Quiet, "quiet", "q", false, "print results and errors only")
	flags.BoolVarP(&a.console.Verbose, "verbose", "v", false, "print details")
	var showsVersion bool
	root.Flags().BoolVar(&showsVersion, "version", false, "say which build of ptool this is")
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if showsVersion {
			return a.showVersion()
		}
		return cmd.Help()
	}
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Making tests:", []*cobra.Command{a.newCommand(), a.listCommand(), a.genCommand(), a.validateCommand(), a.solveCommand()}},
		{"Judging:", []*cobra.Command{a.checkCommand(), a.runCommand(), a.verifyCommand(), a.stressCommand(), a.shrinkCommand(), a.auditCommand()}},
		{"Handing over:", []*cobra.Command{a.statementCommand(), a.reportCommand(), a.importCommand(), a.exportCommand(), a.pushCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	root.AddCommand(a.ciCommand(), a.editorCommand(), a.doctorCommand(), a.cacheCommand(), a.versionCommand())
	a.addCompletions(root)
	return root
}

// Commands returns the tree of commands, from which man pages and completions are made.
func Commands() *cobra.Command {
	root := (&app{console: &ui.Console{}}).rootCommand()
	root.InitDefaultCompletionCmd()
	// The default is that of the machine that runs ptool.
	root.PersistentFlags().Lookup("jobs").DefValue = "one for each core"
	return root
}

func usageError(cmd *cobra.Command, err error) error {
	return hint.With(err, "the form is `%s`; see `%s --help`", cmd.UseLine(), cmd.CommandPath())
}

// arguments adds the command's form to a complaint about its arguments.
func arguments(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}
