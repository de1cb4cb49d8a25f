// Package pack holds what the exporters of all formats share.
//
// [Export] puts a zip in place only after its [Format] has read it back and
// judged as ptool does. A failed or interrupted export leaves an earlier zip
// whole. The package knows no judge's layout.
package pack

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/google/renameio/v2"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

// A Format is one judge's kind of package.
type Format interface {
	// Admit refuses, before any test is made, a problem that the judge would
	// treat differently from ptool.
	Admit(jury *judge.Jury) error
	// FileName is the zip's default name.
	FileName(p *problem.Problem) string
	// Assemble lays the package out.
	Assemble(ctx context.Context, job *Job) (*Package, error)
	// Replay reads the unpacked zip as the judge would, and judges the job's
	// probes with it. A difference from ptool is a [problem.Fault].
	Replay(ctx context.Context, job *Job, zip archive.Folder) error
}

// A Job is one export under way.
type Job struct {
	Engine *judge.Engine
	Jury   *judge.Jury
	Tests  []suite.Test
	// Standings has the outcomes of all solutions on the Batch.
	Batch     judge.Batch
	Standings []*judge.Standing
	// Probes starts with each test's answer, in the order of Tests. It is empty
	// for an interactive or multi-pass problem.
	Probes []Probe
	// Scratch is a folder that is removed when the export ends.
	Scratch string

	// lossy says that the package admits to a loss, and dialogues counts the runs
	// that the replay repeated.
	lossy     bool
	dialogues atomic.Int64
	progress  func(stage string) func(done, total int)
}

func (j *Job) stage(name string) func(done, total int) {
	if j.progress == nil {
		return func(int, int) {}
	}
	return j.progress(name)
}

// Each is [judge.Engine.Each] for a stage whose progress is shown.
func (j *Job) Each(ctx context.Context, stage string, n int, work func(ctx context.Context, i int) error) error {
	progress := j.stage(stage)
	return j.Engine.Each(ctx, n, func(ctx context.Context, i int) error {
		defer progress(i, n)
		return work(ctx, i)
	})
}

// A Result describes a zip that is in place.
type Result struct {
	Problem string `json:"problem"`
	// Format is left for the caller to name.
	Format  string `json:"format"`
	Secret  int    `json:"secret_tests"`
	Samples int    `json:"samples"`
	// Plan says that the tests are those of the plan.
	Plan  bool   `json:"plan"`
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
	// Replayed counts the outputs that the zip judged as ptool does.
	Replayed int `json:"replayed"`
	Contents
}

// Options steer an export.
type Options struct {
	// Out is the zip's path.
	Out       string
	AllowLoss bool
	// Standings spares judging again, if all solutions have just met all tests.
	Standings []*judge.Standing
	// Progress, if not nil, makes the progress function of one stage.
	Progress func(stage string) func(done, total int)
}

// Export writes the problem and its tests as a zip.
func Export(ctx context.Context, format Format, jury *judge.Jury, set *suite.Set, options Options) (Result, error) {
	out := options.Out
	if err := format.Admit(jury); err != nil {
		return Result{}, err
	}
	if err := admitSet(set); err != nil {
		return Result{}, err
	}
	if info, err := os.Stat(out); err == nil && !info.Mode().IsRegular() {
		return Result{}, hint.With(fmt.Errorf("cannot write the zip to %s, which is not a regular file", out),
			"give --out a file name, such as %s", format.FileName(jury.Problem))
	}
	scratch, err := jury.Engine.Cache.TempDir()
	if err != nil {
		return Result{}, err
	}
	defer func() { _ = fsx.RemoveAll(scratch) }()
	job := &Job{Engine: jury.Engine, Jury: jury, Tests: set.Tests, Scratch: scratch, progress: options.Progress}
	job.Batch = judge.Batch{Solutions: jury.Problem.Solutions, Tests: set.JudgeTests(), Timing: jury.Timing(jury.Problem.Limits.Time)}
	if job.Standings = options.Standings; job.Standings == nil {
		if job.Standings, err = jury.JudgeAll(ctx, job.Batch); err != nil {
			return Result{}, err
		}
	}
	unknown := job.dropUnknownLanguages()
	if job.Probes, err = job.probes(ctx); err != nil {
		return Result{}, err
	}
	assembled, err := format.Assemble(ctx, job)
	if err != nil {
		return Result{}, err
	}
	assembled.LeftOut = append(assembled.LeftOut, unknown...)
	if why := jury.Problem.Approximation; why != "" {
		assembled.Lose("the package's own judging", why)
	}
	if job.lossy = len(assembled.Lost) > 0; job.lossy && !options.AllowLoss {
		return Result{}, refuseLoss(jury.Problem, assembled.Lost)
	}
	size, err := job.publish(ctx, assembled.Entries, out, func(zip archive.Folder) error { return format.Replay(ctx, job, zip) })
	samples := len(set.Samples())
	return Result{
		Problem: jury.Problem.ID, Secret: len(set.Tests) - samples, Samples: samples, Plan: set.IsPlan(),
		Path: out, Bytes: size, Replayed: len(job.Probes) + int(job.dialogues.Load()), Contents: assembled.Contents,
	}, err
}

func refuseLoss(p *problem.Problem, lost []Omission) error {
	var list strings.Builder
	for _, loss := range lost {
		fmt.Fprintf(&list, "\n  %s: %s", loss.Name, loss.Reason)
	}
	return hint.With(problem.Faultf("this format cannot express all of %s, and verdicts or scores could change%s", p.ID, list.String()),
		"choose another format, or accept that with --allow-loss")
}

func admitSet(set *suite.Set) error {
	if missing := set.Lacks(); len(missing) > 0 {
		return hint.With(fmt.Errorf("cannot export %s: the set lacks %s", set.Summary(), strings.Join(missing, ", ")),
			"give a larger --count, or return to the plan with `ptool gen`")
	}
	if len(set.Untidy) > 0 {
		return problem.Faultf("%w", set.Untidy)
	}
	return nil
}

// publish writes the zip beside out, and renames it once replay has passed it.
func (j *Job) publish(ctx context.Context, entries []archive.Entry, out string, replay func(archive.Folder) error) (size int64, err error) {
	if err := os.MkdirAll(filepath.Dir(out), 0o777); err != nil {
		return 0, err
	}
	pending, err := renameio.NewPendingFile(out, renameio.WithTempDir(filepath.Dir(out)),
		renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return 0, err
	}
	defer func() { _ = pending.Cleanup() }()
	buffered := bufio.NewWriterSize(pending, 256<<10)
	if err := archive.Write(ctx, buffered, entries, j.stage("packing")); err != nil {
		return 0, err
	}
	if err := buffered.Flush(); err != nil {
		return 0, err
	}
	dir, err := os.MkdirTemp(j.Scratch, "zip")
	if err != nil {
		return 0, err
	}
	zip, err := archive.Unpack(ctx, pending.Name(), dir)
	if err != nil {
		return 0, err
	}
	if err := replay(zip); err != nil {
		return 0, err
	}
	info, err := pending.Stat()
	if err != nil {
		return 0, err
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return info.Size(), pending.CloseAtomicallyReplace()
}
