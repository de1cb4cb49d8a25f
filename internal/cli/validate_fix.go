package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/suite"
)

type mendedFile struct {
	Path   string   `json:"path"`
	Causes []string `json:"causes"`
}

// fix mends the given inputs, or else the inputs and answers that the problem lists.
func (a *app) fix(ctx context.Context, jury *judge.Jury, files []string, group string) (mended []mendedFile, err error) {
	tests, err := suite.Planned(jury.Problem)
	if err != nil {
		return nil, err
	}
	if len(files) > 0 {
		tests = nil
	}
	for _, file := range files {
		test, err := a.input(ctx, jury, file, group)
		if err != nil {
			return nil, err
		}
		if a.isCached(test.Input.Path) {
			return nil, hint.With(errors.New("--fix can mend only a file of your own, and "+file+" is none"), "save the input, and give its path")
		}
		tests = append(tests, suite.Test{Test: test})
	}
	for _, test := range tests {
		for _, path := range []string{test.Input.Path, test.Answer.Path} {
			if path == "" || a.isCached(path) {
				continue
			}
			mending, err := mendingOf(ctx, jury, test.Test, path)
			if err != nil {
				return nil, err
			}
			if mending == nil {
				continue
			}
			// Replacing a link would leave its file as it was.
			target, err := filepath.EvalSymlinks(path)
			if err == nil {
				err = fsx.WriteFile(target, mending.Content)
			}
			if err != nil {
				return nil, fmt.Errorf("cannot mend %s: %w", fsx.Display(path), err)
			}
			if mended = append(mended, mendedFile{path, mending.Causes}); !a.json {
				a.console.Printf("mended %s, which had %s\n", fsx.Display(path), mending)
			}
		}
	}
	return mended, nil
}

func mendingOf(ctx context.Context, jury *judge.Jury, test judge.Test, path string) (*suite.Mending, error) {
	if path != test.Input.Path {
		return suite.MendAnswer(path)
	}
	return suite.MendInput(ctx, jury, test)
}
