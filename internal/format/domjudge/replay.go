package domjudge

import (
	"context"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/problem"
)

// Replay imports the zip, builds its checker or interactor, and judges again.
func (Format) Replay(ctx context.Context, job *pack.Job, zip archive.Folder) error {
	got, err := importZip(zip)
	if err != nil {
		return misread("%w", err)
	}
	limits := job.Jury.Problem.Limits
	switch {
	case got.time != limits.Time:
		return misread("the time limit would be %v, not %v", got.time, limits.Time)
	case !pack.KeepsMemory(got.memory, limits.Memory):
		return misread("the memory limit would be %d bytes, not %d", got.memory, limits.Memory)
	case got.interactive != (job.Jury.Problem.Interactor != nil), got.passes != max(1, limits.Passes):
		return misread("it would not be judged as a problem that is %s", job.Jury.Problem.Kind())
	case len(got.tests) != len(job.Tests):
		return misread("there would be %d tests, not %d", len(got.tests), len(job.Tests))
	}
	if err := job.Each(ctx, "comparing the tests", len(got.tests), func(_ context.Context, i int) error { return confirmTest(job, zip, got, i) }); err != nil {
		return err
	}
	if job.Jury.IsDialogue() {
		return replayDialogues(ctx, job, zip, got)
	}
	host, err := newJudgehost(ctx, job, got)
	if err != nil {
		return err
	}
	probes := probesAsSeen(job)
	return job.Each(ctx, "replaying the checker", len(probes), func(ctx context.Context, i int) error {
		probe := probes[i]
		if probe.Want.Verdict == "" {
			return nil
		}
		ruling, err := host.check(ctx, probe.Test.Input.Path, probe.Test.Answer.Path, probe.Output.Path)
		if err != nil {
			return err
		}
		return probe.Confirm("DOMjudge", ruling)
	})
}

// replayDialogues runs the solutions against the problem that the importer sees.
func replayDialogues(ctx context.Context, job *pack.Job, zip archive.Folder, got imported) error {
	dir, err := stageChecker(job, got)
	if err != nil {
		return err
	}
	p := &problem.Problem{ID: job.Jury.Problem.ID, Dir: zip.Dir, Format: "domjudge", Limits: problem.DefaultLimits(), Groups: []problem.Group{{}}}
	p.Limits.Time, p.Limits.Memory, p.Limits.Output, p.Limits.Passes = got.time, got.memory, got.output, got.passes
	if shipped := (&problem.Program{Path: dir, Protocol: problem.Kattis}); got.interactive {
		p.Interactor = shipped
	} else {
		shipped.Args, p.Checker.Program = got.flags, shipped
	}
	for _, name := range got.tests {
		c := problem.Case{Name: path.Base(name), File: zip.Path(name + ".in"), Answer: zip.Path(name + ".ans"), Count: 1}
		if strings.HasPrefix(name, "data/sample/") {
			p.Samples = append(p.Samples, c)
		} else {
			p.Groups[0].Cases = append(p.Groups[0].Cases, c)
		}
	}
	own := job.Standings
	defer func() { job.Standings = own }()
	job.Standings = nil
	for _, standing := range own {
		job.Standings = append(job.Standings, asSeen(job, standing))
	}
	return job.Rejudge(ctx, "DOMjudge", p, pack.Replaying{})
}

func misread(format string, args ...any) error {
	return problem.Faultf("DOMjudge would misread the zip, so it was not written: %w", fmt.Errorf(format, args...))
}

// confirmTest checks that DOMjudge's test i is ptool's, and can be passed.
func confirmTest(job *pack.Job, zip archive.Folder, got imported, i int) error {
	test, name := job.Tests[i], got.tests[i]
	input, err := cache.SumFile(zip.Path(name + ".in"))
	if err != nil {
		return err
	}
	answer, err := cache.SumFile(zip.Path(name + ".ans"))
	if err != nil {
		return err
	}
	if input != test.Input.Digest || answer != test.Answer.Digest || strings.HasPrefix(name, "data/sample/") != test.Sample {
		return misread("test %d would be %s, which differs from %s", i+1, name, test.Name)
	}
	info, err := os.Stat(zip.Path(name + ".ans"))
	if err != nil {
		return err
	}
	if info.Size() >= got.output {
		return misread("the answer of %s would not fit the output limit", test.Name)
	}
	return nil
}
