package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// A Recipe makes an input or an answer. Only the digest of what it made is
// cached, since the content lies in the tests' folder. The path that it writes
// must lie in a scratch folder.
type Recipe struct {
	memo memo
	// write gets again as true when the point is to run the program anew.
	write func(ctx context.Context, path string, again bool) error
}

// A Crash is the [problem.Fault] of a program that failed on one test. One that
// ran out of time is a plain fault, too costly to meet again on every test.
type Crash struct{ Program, Account string }

func (c *Crash) Error() string { return c.Program + " " + c.Account }

// Recall returns the digest of what the recipe made before.
func (r Recipe) Recall() (digest cache.Digest, ok bool) {
	ok = r.memo.get(&digest)
	return digest, ok
}

// Write follows the recipe, and leaves the cache as it is.
func (r Recipe) Write(ctx context.Context, path string) error { return r.write(ctx, path, false) }

// Make follows the recipe and remembers the result.
func (r Recipe) Make(ctx context.Context, path string) (File, error) {
	if err := r.write(ctx, path, false); err != nil {
		return File{}, err
	}
	digest, err := cache.SumFile(path)
	if err == nil {
		r.memo.put(digest)
	}
	return File{path, digest}, err
}

// Repeats reports whether following the recipe once more, no earlier than the
// given time, gives the same file. Success is remembered.
func (r Recipe) Repeats(ctx context.Context, made File, scratch string, notBefore time.Time) (same bool, err error) {
	proof := r.memo
	proof.key = cache.Key("repeats", r.memo.key.String(), made.Digest.String())
	if proof.get(&same) {
		return same, nil
	}
	select {
	case <-time.After(time.Until(notBefore)):
	case <-ctx.Done():
		return false, ctx.Err()
	}
	defer os.Remove(scratch)
	if err := r.write(ctx, scratch, true); err != nil {
		return false, err
	}
	digest, err := cache.SumFile(scratch)
	if same = err == nil && digest == made.Digest; same {
		proof.put(same)
	}
	return same, err
}

// Generation is the recipe of a generator line whose seed is filled in.
func (j *Jury) Generation(ctx context.Context, line []string, fromFile string) (Recipe, error) {
	generator := j.Problem.Generators[line[0]]
	executable, err := j.Ready(ctx, generator, program.Generator)
	if err != nil {
		return Recipe{}, err
	}
	args := slices.Concat(generator.Args, line[1:])
	who := "generator " + j.Label(generator)
	recipe := Recipe{memo: j.Engine.memo("generate", executable.Key, nil, append([]string{fromFile}, args...)...)}
	recipe.write = func(ctx context.Context, path string, again bool) error {
		if fromFile == "" {
			return j.produce(ctx, who, executable, call{args: args, stdout: path, limits: JuryLimits})
		}
		// One run serves all the tests that it writes.
		dir, err := j.Engine.Cache.Folder(ctx, cache.Key(append([]string{"generated files", j.Engine.confinement(), fmt.Sprint(again), executable.Key.String()}, args...)...), func(dir string) error {
			result, err := j.Engine.run(ctx, executable, &room{dir, dir}, call{args: args, limits: JuryLimits})
			return errors.Join(err, crashOf(who, result))
		})
		if err != nil {
			return err
		}
		for _, padding := range []string{"", "0", "00"} {
			if written := filepath.Join(dir, padding+fromFile); fsx.IsFile(written) {
				return fsx.StageCopy(path, written, 0o666)
			}
		}
		return problem.Faultf("%w", &Crash{who, fmt.Sprintf("wrote no file %q", fromFile)})
	}
	return recipe, nil
}

// Answering is the recipe of the reference solution's answer to a test.
func (j *Jury) Answering(ctx context.Context, test Test) (Recipe, error) {
	if j.Problem.Interactor != nil && !j.ChecksAfterInteraction() {
		// The interactor is the judge, but every format wants an answer file.
		return Recipe{j.Engine.memo("empty answer", cache.Digest{}, nil), func(_ context.Context, path string, _ bool) error {
			return os.WriteFile(path, nil, 0o666)
		}}, nil
	}
	reference := j.Problem.Reference()
	if reference == nil {
		return Recipe{}, hint.With(errors.New("the problem has no reference solution to make answers"), "add an accepted solution")
	}
	executable, err := j.Ready(ctx, reference.Program, program.Solution)
	if err != nil {
		return Recipe{}, err
	}
	if interactor := j.Problem.Interactor; interactor != nil {
		partner, err := j.Ready(ctx, *interactor, program.Interactor)
		if err != nil {
			return Recipe{}, err
		}
		details := slices.Concat([]string{partner.Key.String()}, interactor.Args, test.Args.Checker, reference.Args)
		return Recipe{j.Engine.memo("interactor's answer", executable.Key, []File{test.Input}, details...), func(ctx context.Context, path string, _ bool) error {
			return j.answerByInteraction(ctx, Contestant{executable, reference.Args}, test, path)
		}}, nil
	}
	return Recipe{
		memo: j.Engine.memo("answer", executable.Key, []File{test.Input}, reference.Args...),
		write: func(ctx context.Context, path string, _ bool) error {
			c := call{args: reference.Args, stdin: test.Input.Path, stdout: path, limits: JuryLimits}
			return j.produce(ctx, "reference solution "+reference.Name, executable, c)
		},
	}, nil
}

// Answer makes the reference solution's answer in a temporary file.
func (j *Jury) Answer(ctx context.Context, test Test) (File, error) {
	recipe, err := j.Answering(ctx, test)
	if err != nil {
		return File{}, err
	}
	dir, err := j.Engine.Cache.TempDir()
	if err != nil {
		return File{}, err
	}
	return recipe.Make(ctx, filepath.Join(dir, "answer"))
}

func (j *Jury) produce(ctx context.Context, who string, executable *program.Executable, c call) error {
	room, err := j.Engine.takeRoom()
	if err != nil {
		return err
	}
	defer j.Engine.returnRoom(room)
	c.amongScratch = true
	result, err := j.Engine.run(ctx, executable, room, c)
	if err != nil {
		_ = os.Remove(c.stdout)
		return err
	}
	return crashOf(who, result)
}

func crashOf(who string, result sandbox.Result) error {
	switch {
	case result.ExitedWith(0):
		return nil
	case result.Status == sandbox.Exited, result.Status == sandbox.Signaled:
		return problem.Faultf("%w", &Crash{who, account(result)})
	}
	return problem.Faultf("%s %s", who, account(result))
}

// SelfTest returns the files of a self-test. The reference solution supplies
// the answer where an output has none.
func (j *Jury) SelfTest(ctx context.Context, selfTest problem.SelfTest) (test Test, err error) {
	test = Test{Name: selfTest.Name, Group: selfTest.Group, Args: selfTest.Args, Worth: 1}
	if test.Input, err = j.Engine.File(selfTest.Input); err != nil || selfTest.Output == "" {
		return test, err
	}
	if selfTest.Answer != "" {
		test.Answer, err = j.Engine.File(selfTest.Answer)
	} else {
		test.Answer, err = j.Answer(ctx, test)
	}
	return test, err
}
