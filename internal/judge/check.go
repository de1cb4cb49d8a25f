package judge

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/ptoolkit/ptool/checkers/standard"
	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
)

// Check judges an output with the problem's checker.
func (j *Jury) Check(ctx context.Context, test Test, output File) (Ruling, error) {
	return j.CheckWith(ctx, j.Problem.Checker.Program, test, output)
}

// CheckWith judges an output with the given checker, or with the problem's
// standard comparison if that is nil.
func (j *Jury) CheckWith(ctx context.Context, checker *problem.Program, test Test, output File) (Ruling, error) {
	memo, err := j.checkMemo(ctx, checker, test, output)
	if err != nil {
		return Ruling{}, err
	}
	var ruling Ruling
	if memo.get(&ruling) {
		return ruling, nil
	}
	if checker == nil {
		ruling, err = compare(j.Comparison(test), test.Answer.Path, output.Path)
	} else {
		ruling, err = j.runChecker(ctx, *checker, test, output.Path)
	}
	// A failure may come from the machine, so it is never remembered.
	if err == nil && ruling.Verdict != problem.FAIL {
		memo.put(ruling)
	}
	return ruling, err
}

// CheckKept is CheckWith for an output in the cache. It reports false if the
// output is needed and has been lost.
func (j *Jury) CheckKept(ctx context.Context, checker *problem.Program, test Test, output cache.Blob) (ruling Ruling, found bool, err error) {
	memo, err := j.checkMemo(ctx, checker, test, File{Digest: output.Digest})
	if err != nil || memo.get(&ruling) {
		return ruling, true, err
	}
	room, err := j.Engine.takeRoom()
	if err != nil {
		return Ruling{}, false, err
	}
	defer j.Engine.returnRoom(room)
	path, found := j.Engine.Cache.Locate(output, room.file("output"))
	if found {
		ruling, err = j.CheckWith(ctx, checker, test, File{path, output.Digest})
	}
	return ruling, found, err
}

// Recheck judges a run's output with another checker.
func (j *Jury) Recheck(ctx context.Context, checker *problem.Program, run Run, batch Batch) (Ruling, error) {
	ruling, found, err := j.CheckKept(ctx, checker, batch.Tests[run.Test], run.Outcome().Output)
	if found || err != nil {
		return ruling, err
	}
	dir, err := j.Engine.Cache.TempDir()
	if err != nil {
		return Ruling{}, err
	}
	output, err := j.OutputOf(ctx, run, batch, filepath.Join(dir, "output"))
	if err != nil {
		return Ruling{}, err
	}
	return j.CheckWith(ctx, checker, batch.Tests[run.Test], output)
}

// OutputOf returns a run's output as a file, which may be written to spare. If
// the cache has lost it, the solution runs again.
func (j *Jury) OutputOf(ctx context.Context, run Run, batch Batch, spare string) (File, error) {
	outcome := &run.Standing.Outcomes[run.Test]
	if path, ok := j.Engine.Cache.Locate(outcome.Output, spare); ok {
		return File{path, outcome.Output.Digest}, nil
	}
	again, err := j.Judge(ctx, run.Standing.contestant, batch.Tests[run.Test].Uncached(), batch.Timing)
	if err != nil {
		return File{}, err
	}
	path, ok := j.Engine.Cache.Locate(again.Output, spare)
	if outcome.Output = again.Output; !ok {
		return File{}, fmt.Errorf("cannot keep the output of %s in the cache", run.Standing.Solution.Name)
	}
	return File{path, again.Output.Digest}, nil
}

// Comparison returns the standard comparison that applies to a test.
func (j *Jury) Comparison(test Test) standard.Comparison {
	if test.Args.Comparison != nil {
		return *test.Args.Comparison
	}
	return j.Problem.Checker.Standard
}

func (j *Jury) checkMemo(ctx context.Context, checker *problem.Program, test Test, output File) (memo, error) {
	if checker == nil {
		owner := cache.Key(j.Problem.Dir)
		return j.Engine.memo("compare", owner, []File{test.Answer, output}, j.Comparison(test).String()), nil
	}
	executable, err := j.Ready(ctx, *checker, program.Checker)
	if err != nil {
		return memo{}, err
	}
	details := slices.Concat([]string{test.Group, j.scoreRules(test)}, checker.Args, test.Args.Checker)
	purpose := "check " + string(j.Protocol(*checker, program.Checker))
	return j.Engine.memo(purpose, executable.Key, []File{test.Input, test.Answer, output}, details...), nil
}

func compare(comparison standard.Comparison, answerPath, outputPath string) (Ruling, error) {
	answer, err := fsx.Open(answerPath)
	if err != nil {
		return Ruling{}, err
	}
	defer answer.Close()
	output, err := fsx.Open(outputPath)
	if err != nil {
		return Ruling{}, err
	}
	defer output.Close()
	result, err := comparison.Compare(answer, output)
	switch result.Outcome {
	case standard.Accepted:
		return Ruling{Verdict: problem.AC, Message: result.Message}, err
	case standard.Wrong:
		return Ruling{Verdict: problem.WA, Message: result.Message}, err
	default:
		return Ruling{Verdict: problem.FAIL, Message: result.Message}, err
	}
}

func (j *Jury) runChecker(ctx context.Context, checker problem.Program, test Test, output string) (Ruling, error) {
	room, err := j.Engine.takeRoom()
	if err != nil {
		return Ruling{}, err
	}
	defer j.Engine.returnRoom(room)
	return j.runCheckerIn(ctx, room, checker, test, output)
}

// TakesGroup reports whether a checker is told the test's group. One built on
// testlib.h is told only if it asks, since older headers refuse the options.
func (j *Jury) TakesGroup(checker problem.Program) bool {
	if j.Protocol(checker, program.Checker) != problem.Testlib {
		return false
	}
	if known, ok := j.groupTakers.Load(checker.Path); ok {
		return known.(bool)
	}
	snapshot, err := j.Engine.Builder.Inspect(j.Source(checker, program.Checker))
	takes := err != nil || !snapshot.UsesTestlib || slices.ContainsFunc(snapshot.Files, func(file program.File) bool {
		mentions := func(call string) bool { return bytes.Contains(file.Content, []byte(call)) }
		return filepath.Base(file.Name) != "testlib.h" && (mentions("checker.group") || mentions("checker.testset"))
	})
	j.groupTakers.Store(checker.Path, takes)
	return takes
}

// runCheckerIn uses the room's folder for feedback, and leaves it there.
func (j *Jury) runCheckerIn(ctx context.Context, room *room, checker problem.Program, test Test, output string) (Ruling, error) {
	executable, err := j.Ready(ctx, checker, program.Checker)
	if err != nil {
		return Ruling{}, err
	}
	protocol := j.Protocol(checker, program.Checker)
	c := call{args: []string{test.Input.Path, test.Answer.Path, room.work + "/"}, stdin: output, limits: JuryLimits}
	if protocol == problem.Testlib {
		c.args, c.stdin = []string{test.Input.Path, output, test.Answer.Path}, ""
	}
	if j.TakesGroup(checker) {
		c.args = append(testlibGroupArgs(test), c.args...)
	}
	c.args = slices.Concat(c.args, checker.Args, test.Args.Checker)
	result, err := j.Engine.run(ctx, executable, room, c)
	if err != nil {
		return Ruling{}, err
	}
	return j.readRuling("the checker", protocol, result, room, test), nil
}
