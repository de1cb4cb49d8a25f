package domjudge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
)

func addAttachments(zip *pack.Package, names pack.Names, paths []string) error {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if info.IsDir() || info.Size() == 0 {
			zip.Omit(filepath.Base(path), "DOMjudge keeps no attachment that is empty or a folder")
		} else {
			zip.Attach("attachments/", names, path)
		}
	}
	return nil
}

// attachSamples gives teams the samples of an interactive problem, which DOMjudge
// does not let them download. The interactor's own input stays secret.
func attachSamples(ctx context.Context, zip *pack.Package, names pack.Names, job *pack.Job) error {
	if job.Jury.Problem.Interactor == nil {
		return nil
	}
	for i, test := range job.Tests {
		if !test.Sample {
			continue
		}
		shown := pack.Shown(test)
		if shown == (problem.Shown{}) {
			var err error
			if shown.Interaction, err = referenceDialogue(ctx, job, i); err != nil {
				return err
			}
		}
		for _, file := range [][2]string{{"interaction", shown.Interaction}, {"in", shown.Input}, {"ans", shown.Output}} {
			if file[1] != "" {
				zip.Copy("attachments/"+names.Take(fmt.Sprintf("sample-%d.%s", i+1, file[0])), file[1])
			}
		}
	}
	return nil
}

// referenceDialogue returns the path of a transcript, or "" if there is none.
func referenceDialogue(ctx context.Context, job *pack.Job, test int) (string, error) {
	reference := job.Jury.Problem.Reference()
	if reference == nil {
		return "", nil
	}
	if standing := job.StandingOf(*reference); standing != nil && standing.Outcomes != nil {
		file, err := job.Jury.OutputOf(ctx, judge.Run{Standing: standing, Test: test}, job.Batch, filepath.Join(job.Scratch, fmt.Sprint("dialogue", test)))
		return file.Path, err
	}
	return "", nil
}
