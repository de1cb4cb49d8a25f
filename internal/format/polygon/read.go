// Package polygon reads the packages of Codeforces's Polygon, of the standard,
// windows and linux kinds, and describes their problem.xml.
//
// [Read] takes what it can without guessing and names the rest in the problem's
// Errors and Warnings. It fails where going on would give wrong verdicts, or
// would read outside the package.
//
// The package builds and runs nothing, never writes into a package, and knows
// nothing of zips.
package polygon

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/format/foreign"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/textfile"
)

// Format is the Format of every problem that [Read] returns.
const Format = "polygon"

// IsPackage reports whether dir is laid out as a package, sound or not.
func IsPackage(dir string) bool { return fsx.IsFile(filepath.Join(dir, DescriptorName)) }

// A reader fills in a problem. A place is a path within the package, as
// problem.xml gives it. The reader keeps the first fatal error, so that each
// part can run through.
type reader struct {
	*problem.Problem
	descriptor Descriptor
	testset    Testset
	err        error

	// boundary is the folder within which links are followed.
	boundary string
	// converter is nil where files are taken as they are.
	converter *converter
	// groupNames maps Polygon's name of a group to the problem's.
	groupNames map[string]string
	// sampleOrdinals counts each sample from 1, among those that are declared.
	sampleOrdinals []int
	// validatorSeesGroups and checkerSeesGroups say that a source asks for a test's group.
	validatorSeesGroups, checkerSeesGroups bool
}

// Read reads the package in dir, and takes its files byte for byte. Its messages
// give paths within the package. It leaves BuildDir to the caller.
func Read(dir string) (*problem.Problem, error) { return read(dir, nil) }

// ReadConverted is [Read] for judging: tests with Windows line ends and
// statements in other charsets give way to copies in the cache, in LF and UTF-8.
func ReadConverted(ctx context.Context, dir string, store *cache.Cache) (*problem.Problem, error) {
	return read(dir, &converter{ctx: ctx, store: store})
}

func read(dir string, converter *converter) (*problem.Problem, error) {
	id, resolved, err := foreign.Resolve(dir)
	if err != nil {
		return nil, err
	}
	boundary := cmp.Or(foreign.Enclosing(resolved, ".git", "contest.xml"), resolved)
	r := &reader{converter: converter, boundary: boundary, groupNames: map[string]string{}, Problem: &problem.Problem{
		ID: id, UUID: problem.DefaultUUID(id), Format: Format, Dir: resolved, Manifest: filepath.Join(resolved, DescriptorName),
		Limits: problem.DefaultLimits(), Originals: map[string]string{},
	}}
	for _, part := range []func(){
		r.checkLinks, r.readDescriptor, r.refuseOtherJudging, r.readTestset, r.readDescription,
		r.readJuryPrograms, r.readTests, r.readExamples, r.readSelfTests, r.readSolutions,
	} {
		if part(); r.err != nil {
			return nil, r.err
		}
	}
	return r.Problem, nil
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) refuse(advice, format string, args ...any) {
	r.fail(hint.With(fmt.Errorf(DescriptorName+": "+format, args...), "%s", advice))
}

func (r *reader) warnf(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

func (r *reader) errorf(format string, args ...any) {
	r.Errors = append(r.Errors, fmt.Sprintf(format, args...))
}

func (r *reader) readDescriptor() {
	text, err := textfile.Read(r.Manifest)
	if r.fail(err); err != nil {
		return
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(charset string, input io.Reader) (io.Reader, error) {
		encoding, err := htmlindex.Get(charset)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(input), nil
	}
	if err := decoder.Decode(&r.descriptor); err != nil {
		if errors.Is(err, io.EOF) {
			err = errors.New("it has no <problem> element")
		}
		line, _ := decoder.InputPos()
		r.fail(hint.With(fmt.Errorf("%s:%d: %w", DescriptorName, line, err), "correct it, or download the package again"))
	}
}

// refuseOtherJudging stops at ways of running a solution that ptool lacks.
func (r *reader) refuseOtherJudging() {
	judging := r.descriptor.Judging
	for _, stream := range [][2]string{{judging.InputFile, "stdin"}, {judging.OutputFile, "stdout"}} {
		if name := stream[0]; name != "" && name != stream[1] {
			r.refuse("if the solutions use the standard streams too, empty the input-file and output-file attributes",
				"solutions use the file %.80q in place of %s, but ptool judges only on the standard streams", name, stream[1])
		}
	}
	if judging.RunCount > 1 {
		r.refuse("rewrite it as a multi-pass problem, whose interactor writes nextpass.in",
			"run-count is %d, but ptool cannot judge Polygon's run-twice problems", judging.RunCount)
	}
	for _, resource := range r.descriptor.Files.Resources {
		forSolutions := resource.Assets == nil || slices.Contains(resource.Assets.List, ResourceAsset{"solution"})
		if resource.ForTypes != "" && forSolutions {
			r.refuse("in a ptool problem, such files are the manifest's solution_files",
				"%s is a grader that is built into solutions, and ptool does not read Polygon's graders", resource.Path)
		}
	}
	if scorer := r.descriptor.Assets.Scorer; scorer != nil {
		r.errorf("the scorer %s is not run, so ptool's scores are not Polygon's", scorer.Source.Path)
	}
}
