package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/locate"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/verify"
)

type verifyFlags struct {
	setFlags
	strict, failFast, merge, watch bool
	junit                          string
	shard                          verify.Shard
}

func (a *app) verifyCommand() *cobra.Command {
	var flags verifyFlags
	var shard string
	cmd := &cobra.Command{
		Use:   "verify [PROBLEM...]",
		Short: "Check everything that must hold before a contest",
		Long: `Check the tests, self-tests, solutions, time limit and statement.

An argument may also be a folder of problems. Warnings do not change the exit
code unless --strict is given.`,
		Example: `  ptool verify lockout
  ptool verify problems --strict
  ptool verify --watch
  ptool verify --shard 2/4 --json > shard-2.json
  ptool verify --merge shard-*.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.merge {
				return a.mergeShards(cmd.Context(), args, flags)
			}
			options, err := flags.options(cmd)
			if err == nil && cmd.Flags().Changed("shard") {
				flags.shard, err = parseShard(shard)
			}
			if err != nil {
				return err
			}
			if a.buildsOften = true; flags.watch {
				return a.watch(cmd.Context(), args, options, flags)
			}
			entries, err := a.findAll(cmd.Context(), args)
			if err != nil {
				return err
			}
			return a.verifyAll(cmd.Context(), entries, options, flags)
		},
	}
	flags.add(cmd)
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "fail on warnings too")
	cmd.Flags().BoolVar(&flags.failFast, "fail-fast", false, failFastUsage)
	cmd.Flags().StringVar(&shard, "shard", "", "do only share `I/N` of the work, for --merge to join")
	cmd.Flags().BoolVar(&flags.merge, "merge", false, "take the arguments for the JSON results of all shards, and join them")
	cmd.Flags().BoolVarP(&flags.watch, "watch", "w", false, "verify again whenever a file changes")
	cmd.Flags().StringVar(&flags.junit, "junit", "", "also write the results to `FILE` as JUnit XML")
	for _, other := range []string{"shard", "count", "seed", "fail-fast", "watch"} {
		cmd.MarkFlagsMutuallyExclusive("merge", other)
	}
	return cmd
}

func (a *app) verify(ctx context.Context, jury *judge.Jury, options verify.Options) (*verify.Report, error) {
	options.Progress = func(stage string) func(done, total int) { return a.console.Progress(jury.Problem.ID + ": " + stage) }
	options.Watch = a.console.Grid
	return verify.Problem(ctx, jury, options)
}

// verifyAll takes the problems one after another, so that runs can be timed alone.
func (a *app) verifyAll(ctx context.Context, entries []locate.Entry, tests suite.Options, flags verifyFlags) error {
	if err := checkOutPath(flags.junit, entries); err != nil {
		return err
	}
	var ids []string
	for _, entry := range entries {
		ids = append(ids, entry.ID)
	}
	return a.verifyEach(ctx, ids, flags, func(i int) (*verify.Report, error) {
		if entries[i].Err != nil {
			return nil, entries[i].Err
		}
		options := verify.Options{Tests: tests, FailFast: flags.failFast, Shard: flags.shard}
		options.Shard.Offset = i
		return a.verify(ctx, judge.NewJury(a.engine, entries[i].Problem), options)
	})
}
