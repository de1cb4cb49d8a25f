package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/textfile"
	"github.com/ptoolkit/ptool/internal/verify"
)

const (
	mostShards = 256
	// shardFormat is raised when a part changes its form.
	shardFormat = 1
)

type shardJSON struct {
	Index  int  `json:"index"`
	Count  int  `json:"count"`
	Strict bool `json:"strict"`
	Format int  `json:"format"`
}

// partJSON is for --merge alone.
type partJSON struct {
	*verify.Part
	// Argument names the problem in a command that reproduces a finding.
	Argument string
}

func parseShard(text string) (verify.Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(before))
	count, countErr := strconv.Atoi(strings.TrimSpace(after))
	if indexErr != nil || countErr != nil || index < 1 || index > count || count > mostShards {
		return verify.Shard{}, hint.With(fmt.Errorf("--shard is %q, but must be I/N with I from 1 to N, and N at most %d", text, mostShards), "the first of four is --shard 1/4")
	}
	return verify.Shard{Index: index, Count: count}, nil
}

// readShards returns one result for each shard, in order.
func (a *app) readShards(ctx context.Context, paths []string) ([]*verification, error) {
	if len(paths) == 0 {
		return nil, hint.With(errors.New("--merge needs the shards' results"), "try `ptool verify --merge shard-*.json`")
	}
	var shards []*verification
	var sources []string
	for _, path := range paths {
		result, err := a.readShard(ctx, path)
		if err != nil {
			return nil, err
		}
		if shards == nil {
			shards, sources = make([]*verification, result.Shard.Count), make([]string, result.Shard.Count)
		}
		if result.Shard.Count != len(shards) {
			return nil, hint.With(fmt.Errorf("%s is one of %d shards, but %s is one of %d", path, result.Shard.Count, paths[0], len(shards)), "remove the results of other runs")
		}
		i := result.Shard.Index - 1
		if shards[i] != nil {
			return nil, hint.With(fmt.Errorf("%s and %s are both shard %d/%d", sources[i], path, i+1, len(shards)), "give each shard once")
		}
		shards[i], sources[i] = result, path
	}
	var missing []string
	for i, shard := range shards {
		if shard == nil {
			missing = append(missing, fmt.Sprintf("%d/%d", i+1, len(shards)))
		}
	}
	if missing != nil {
		return nil, hint.With(fmt.Errorf("the result of shard %s is missing", strings.Join(missing, ", ")), "run `ptool verify --shard %s --json`, and give its output too", missing[0])
	}
	for i, shard := range shards {
		if !slices.EqualFunc(shard.Problems, shards[0].Problems, func(x, y verifiedProblem) bool { return x.ID == y.ID }) {
			return nil, hint.With(fmt.Errorf("%s and %s are about different problems", sources[0], sources[i]), "give every shard the same arguments")
		}
	}
	return shards, nil
}

func (a *app) readShard(ctx context.Context, path string) (*verification, error) {
	const advice = "make it with `ptool verify --shard I/N --json`"
	if err := a.open(ctx); err != nil {
		return nil, err
	}
	file, err := a.file(ctx, path)
	if err != nil {
		return nil, err
	}
	var result struct {
		verification
		Error string `json:"error"`
	}
	if err := textfile.ReadJSON(file.Path, &result); err != nil {
		return nil, hint.With(fmt.Errorf("%s is not a shard's result: %w", path, err), advice)
	}
	switch shard := result.Shard; {
	case result.Error != "":
		return nil, fmt.Errorf("%s is of a shard that could not run: %s", path, result.Error)
	case shard == nil || shard.Index < 1 || shard.Index > shard.Count || shard.Count > mostShards || len(result.Problems) == 0:
		return nil, hint.With(fmt.Errorf("%s is not a shard's result", path), advice)
	case shard.Format != shardFormat:
		return nil, hint.With(fmt.Errorf("%s was written by another version of ptool", path), "merge with the ptool that ran the shards")
	}
	return &result.verification, nil
}

func (a *app) mergeShards(ctx context.Context, paths []string, flags verifyFlags) error {
	shards, err := a.readShards(ctx, paths)
	if err != nil {
		return err
	}
	flags.strict = flags.strict || slices.ContainsFunc(shards, func(shard *verification) bool { return shard.Shard.Strict })
	var ids []string
	for _, result := range shards[0].Problems {
		ids = append(ids, result.ID)
	}
	return a.verifyEach(ctx, ids, flags, func(i int) (*verify.Report, error) {
		var parts []*verify.Part
		for _, shard := range shards {
			result := shard.Problems[i]
			if result.Error != "" {
				return nil, errors.New(result.Error)
			}
			if result.Part == nil || result.Part.Part == nil || result.Part.Shard != (verify.Shard{Index: shard.Shard.Index, Count: len(shards), Offset: i}) {
				return nil, fmt.Errorf("the result of shard %d is damaged", shard.Shard.Index)
			}
			parts = append(parts, result.Part.Part)
		}
		report, err := verify.Merge(ctx, parts)
		if err == nil {
			a.problemNames[report.Problem] = shards[0].Problems[i].Part.Argument
		}
		return report, err
	})
}
