package probe

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/suite"
)

// untold stands for a bound in the log of an older testlib.h, which says only
// whether it was hit.
const untold = "?"

var (
	hitLine      = lazy.Regexp(`(?m)^"(.*)":((?: m(?:in|ax)-value-hit)*)\r?$`)
	constantLine = lazy.Regexp(`(?m)^constant-bounds "(.*)": (\S+) (\S+)\r?$`)
	newerLine    = lazy.Regexp(`(?m)^(constant-bounds|variable) "`)
)

// loggedBounds asks each validator built on testlib.h for its overview of a test.
func (p *prober) loggedBounds(ctx context.Context, test suite.Test) (bounds []Bound, err error) {
	for _, validator := range p.jury.Problem.Validators {
		if !p.keepsOverview(validator) {
			continue
		}
		log, err := p.overview(ctx, validator, test.Test)
		if err != nil {
			return nil, err
		}
		bounds = append(bounds, parseOverview(log)...)
	}
	return bounds, nil
}

func (p *prober) keepsOverview(validator problem.Program) bool {
	snapshot, err := p.jury.Engine.Builder.Inspect(p.jury.Source(validator, program.Validator))
	return err == nil && (snapshot.UsesTestlib || validator.Protocol == problem.Testlib)
}

// overview returns nothing if the validator rejects the test or writes no log.
func (p *prober) overview(ctx context.Context, validator problem.Program, test judge.Test) (string, error) {
	executable, err := p.jury.Ready(ctx, validator, program.Validator)
	if err != nil {
		return "", err
	}
	dir, err := p.jury.Engine.Cache.TempDir()
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	input, err := os.Open(test.Input.Path)
	if err != nil {
		return "", err
	}
	defer input.Close()
	path := filepath.Join(dir, "overview.log")
	args := append(p.jury.ValidatorArgs(validator, test), "--testOverviewLogFileName", path)
	limits := judge.JuryLimits
	limits.Output = 64 << 20 // The log is read whole.
	if _, err := executable.Run(ctx, program.Call{Args: args, Dir: dir, Stdin: input, Limits: limits}); err != nil {
		return "", err
	}
	log, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(log), err
}

func parseOverview(log string) (bounds []Bound) {
	constants := map[string][2]string{}
	for _, match := range constantLine().FindAllStringSubmatch(log, -1) {
		constants[match[1]] = [2]string{strings.Trim(match[2], "?"), strings.Trim(match[3], "?")}
	}
	older := !newerLine().MatchString(log)
	for _, match := range hitLine().FindAllStringSubmatch(log, -1) {
		ends := constants[match[1]]
		if older {
			ends = [2]string{untold, untold}
		}
		bounds = append(bounds, Bound{
			Name: match[1], Min: ends[0], Max: ends[1],
			MinReached: strings.Contains(match[2], "min"), MaxReached: strings.Contains(match[2], "max"),
		})
	}
	return bounds
}
