// Package polygonexport writes a problem as a full Linux package of Polygon.
//
// Every program in it is one source file that speaks testlib's protocol. What
// Polygon cannot express is listed or refused, never dropped. The replay reads
// the zip with package polygon, so it sees nothing else. Nothing is uploaded here.
package polygonexport

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/format/polygon"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
)

// Format is the [pack.Format] of Polygon.
type Format struct{}

var (
	notInShortName = lazy.Regexp(`[^a-z0-9]+`)
	stemSeparators = strings.NewReplacer(".", "_")
)

func shortName(p *problem.Problem) string {
	return cmp.Or(strings.Trim(notInShortName().ReplaceAllString(strings.ToLower(p.ID), "-"), "-"), "problem")
}

// FileName is the problem's short name.
func (Format) FileName(p *problem.Problem) string { return shortName(p) + ".zip" }

// Admit refuses what no package of Polygon can express.
func (Format) Admit(jury *judge.Jury) error {
	p := jury.Problem
	if p.Limits.Passes > 1 {
		return hint.With(cannotExport(p, "it is multi-pass, and a checker of Polygon cannot ask for another pass"), "export it as icpc or domjudge")
	}
	if len(p.Included) > 0 {
		return hint.With(cannotExport(p, "it adds files to every solution, and ptool writes no graders for Polygon"), "export it as icpc or kattis")
	}
	_, _, err := checkerSettings(jury)
	return err
}

func cannotExport(p *problem.Problem, format string, args ...any) error {
	return fmt.Errorf("cannot export %s for Polygon: %s", p.ID, fmt.Sprintf(format, args...))
}

// A writer is one package under way.
type writer struct {
	*pack.Job
	problem *problem.Problem
	zip     *pack.Package
	xml     polygon.Descriptor
	stems   pack.Names
	testlib []byte
}

// Assemble lays the zip out, with no enclosing folder.
func (Format) Assemble(ctx context.Context, job *pack.Job) (*pack.Package, error) {
	w := &writer{Job: job, problem: job.Jury.Problem, zip: pack.NewPackage(), stems: pack.Names{}}
	w.xml.ShortName, w.xml.Revision = shortName(w.problem), "1"
	// The validator decides what is well formed; Polygon would tidy the tests.
	w.xml.Properties = []polygon.Property{{Name: "tests-wellformed", Value: "false"}}
	w.addTests()
	w.setLimits()
	w.addKeywords()
	if err := w.addJudge(ctx); err != nil {
		return nil, err
	}
	if err := w.addValidators(ctx); err != nil {
		return nil, err
	}
	for _, step := range []func() error{w.addSolutions, w.addStatements, w.addAttachments} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	text, err := w.xml.Marshal()
	w.zip.Add(polygon.DescriptorName, text)
	return w.zip, err
}

// Replay judges with the package as ptool reads any of Polygon's.
func (Format) Replay(ctx context.Context, job *pack.Job, zip archive.Folder) error {
	readBack, err := polygon.Read(zip.Dir)
	if err != nil {
		return problem.Faultf("the zip cannot be read back, so it was not written: %w", err)
	}
	return job.Rejudge(ctx, "Polygon", readBack, pack.Replaying{Scores: true, Validators: true})
}

func (w *writer) testset() *polygon.Testset { return &w.xml.Judging.Testsets[0] }

func (w *writer) setLimits() {
	limits := w.problem.Limits
	limit := min(max((limits.Time+polygon.TimeStep-1).Truncate(polygon.TimeStep), polygon.LeastTime), polygon.MostTime)
	if limit != limits.Time {
		w.zip.Lose("the time limit of "+limits.Time.String(),
			fmt.Sprintf("Polygon takes %s to %s in steps of %s, so it becomes %s", polygon.LeastTime, polygon.MostTime, polygon.TimeStep, limit))
	}
	memory := min(max(pack.WholeMebibytes(limits.Memory), polygon.LeastMemory), polygon.MostMemory) * pack.Mebibyte
	if !pack.KeepsMemory(memory, limits.Memory) {
		w.zip.Lose("the memory limit of "+problem.FormatSize(limits.Memory), "Polygon takes 4MiB to 1GiB, so it becomes "+problem.FormatSize(memory))
	}
	w.testset().TimeLimit, w.testset().MemoryLimit = limit.Milliseconds(), memory
	if limits.Output != problem.DefaultLimits().Output {
		w.zip.Omit("the output limit of "+problem.FormatSize(limits.Output), "Polygon has none")
	}
}

func (w *writer) addKeywords() {
	if len(w.problem.Keywords) > 0 {
		w.xml.Tags = &polygon.Tags{}
	}
	for _, keyword := range w.problem.Keywords {
		w.xml.Tags.List = append(w.xml.Tags.List, polygon.Tag{Value: keyword})
	}
}

func (w *writer) addAttachments() error {
	var files []polygon.File
	names := pack.Names{}
	for _, path := range w.problem.Attachments {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if info.IsDir() {
			w.zip.Omit(filepath.Base(path), "Polygon keeps no attachment that is a folder")
			continue
		}
		files = append(files, polygon.File{Path: w.zip.Attach("files/attachments/", names, path)})
	}
	if files != nil {
		w.xml.Files.Attachments = &polygon.Attachments{List: files}
	}
	return nil
}
