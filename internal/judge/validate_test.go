package judge_test

import (
	"path/filepath"
	"testing"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/judge/judgetest"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// validation runs a shell script as the validator of a problem's one input.
func validation(t *testing.T, engine *judge.Engine, script string) judge.Validation {
	t.Helper()
	dir := judgetest.Write(t, "-- problem.yaml --\nptool: 1\nlimits: {time: 1s}\nvalidator: v\n-- 1.in --\n1\n-- v/run --\n#!/bin/sh\n"+script+"\n")
	input, err := engine.File(filepath.Join(dir, "1.in"))
	if err != nil {
		t.Fatal(err)
	}
	got, err := judgetest.Jury(t, engine, dir).Validate(t.Context(), judge.Test{Input: input})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// Callers take an empty reason for a valid input.
func TestEveryRejectionHasAReason(t *testing.T) {
	engine := judgetest.Engine(t)
	for _, script := range []string{"exit 43", "echo; exit 43", "echo 'FAIL ' >&2; exit 43", "echo; exit 0", "echo; exit 1"} {
		if got := validation(t, engine, script); got.Valid || got.Reason == "" {
			t.Errorf("%s: got %+v", script, got)
		}
	}
}

func TestLiftingTheSandboxRepeatsWhatItStopped(t *testing.T) {
	if present, detail := sandbox.Confinement(); !present {
		t.Skip(detail)
	}
	engine := judgetest.Engine(t)
	script := "echo x >'" + filepath.Join(t.TempDir(), "log") + "' || exit 1; exit 42"
	if got := validation(t, engine, script); got.Valid {
		t.Fatal("the validator wrote outside its folder")
	}
	engine.Sandbox.Unconfined = true
	if got := validation(t, engine, script); !got.Valid {
		t.Errorf("the rejection was recalled: %s", got.Reason)
	}
}
