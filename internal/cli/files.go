package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/locate"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

// file returns a file argument as a path that programs can open, again and again.
// Standard input and pipes are copied first.
func (a *app) file(ctx context.Context, arg string) (judge.File, error) {
	content := a.world.Stdin
	if arg != "-" {
		info, err := os.Stat(arg)
		if err != nil {
			return judge.File{}, fmt.Errorf("cannot read %s: %w", arg, errors.Unwrap(err))
		}
		if info.IsDir() {
			return judge.File{}, fmt.Errorf("%s is a folder, where a file is expected", arg)
		}
		opened, err := os.Open(arg)
		if err != nil {
			return judge.File{}, err
		}
		defer opened.Close()
		if path, err := filepath.Abs(arg); info.Mode().IsRegular() && !strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/proc/") {
			return judge.File{Path: path}, err
		}
		content = opened
	}
	return a.spool(ctx, content)
}

func (a *app) spool(ctx context.Context, content io.Reader) (judge.File, error) {
	dir, err := a.engine.Cache.TempDir()
	if err != nil {
		return judge.File{}, err
	}
	path := filepath.Join(dir, "stdin")
	copied := make(chan error, 1)
	go func() { copied <- fsx.Stage(path, content, 0o600) }()
	select {
	case err := <-copied:
		return judge.File{Path: path}, err
	case <-ctx.Done():
		return judge.File{}, ctx.Err()
	}
}

func oneStdin(args []string) error {
	if first := slices.Index(args, "-"); first >= 0 && slices.Contains(args[first+1:], "-") {
		return hint.With(errors.New("standard input can be read only once"), "save the other file, and give its path")
	}
	return nil
}

// input returns the test that an INPUT argument denotes: a file, or the name of
// one of the problem's tests. A test of the problem brings its own arguments;
// any other file gets those of the given group.
func (a *app) input(ctx context.Context, jury *judge.Jury, arg, group string) (judge.Test, error) {
	file, err := a.file(ctx, arg)
	if errors.Is(err, os.ErrNotExist) && (strings.HasPrefix(arg, "secret/") || strings.HasPrefix(arg, "sample/")) {
		return a.namedTest(ctx, jury, arg)
	}
	if err != nil {
		return judge.Test{}, err
	}
	test, err := suite.TestFor(jury.Problem, file, group)
	test.Name = arg
	return test, err
}

func (a *app) namedTest(ctx context.Context, jury *judge.Jury, name string) (judge.Test, error) {
	set, err := suite.Current(ctx, jury, suite.Options{InputsOnly: true})
	if set == nil {
		return judge.Test{}, err
	}
	var names []string
	var matches []judge.Test
	for _, test := range set.Tests {
		names = append(names, test.Name)
		if test.Name == name {
			matches = []judge.Test{test.Test}
			break
		} else if test.Matches(name) {
			matches = append(matches, test.Test)
		}
	}
	if len(matches) != 1 || matches[0].Input.Path == "" {
		return judge.Test{}, hint.Unknown("file or test", name, names)
	}
	return matches[0], nil
}

// requireValid returns a fault unless the validators accept the test's input.
func requireValid(ctx context.Context, jury *judge.Jury, test judge.Test) error {
	validation, err := jury.Validate(ctx, test)
	if err == nil && !validation.Valid {
		advice, err := suite.MendingAdvice(ctx, jury, test)
		return cmp.Or(err, problem.Faultf("%s is not valid input: %s%s", test.Name, validation.Reason, advice))
	}
	return err
}

// checkOutPath keeps a mistyped --out from replacing a file of a problem.
func checkOutPath(out string, entries []locate.Entry) error {
	if fsx.IsDir(out) || strings.HasSuffix(out, "/") {
		return hint.With(fmt.Errorf("%s is a folder", out), "give the name of a file")
	}
	target, err := os.Stat(out)
	for _, entry := range entries {
		if err == nil && entry.Err == nil && slices.ContainsFunc(entry.Problem.Files(), func(path string) bool {
			source, err := os.Stat(path)
			return err == nil && os.SameFile(source, target)
		}) {
			return hint.With(fmt.Errorf("%s is a source of %s", out, entry.ID), "give another name")
		}
	}
	return nil
}

// contestBuildDir is where what is made of several problems goes: beside their
// contest.yaml, or else in the current folder.
func contestBuildDir(arg string) string {
	dir := "."
	if file := locate.ContestFile(arg); file != "" {
		dir = filepath.Dir(file)
	}
	return filepath.Join(dir, "build")
}
