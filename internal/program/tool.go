package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A tool is an installed compiler or interpreter.
type tool struct {
	// The first line of version is for people.
	path, version         string
	runner, runnerVersion string
	// libraries is the search path that its programs need.
	libraries string
	// runtime lists what its programs read when they run.
	runtime []string
	goCache string
}

type prober func(ctx context.Context, path string) (tool, error)

var probedTools memo[string, tool]

// findTool finds a language's tool and its runner.
func findTool(ctx context.Context, language *Language) (tool, error) {
	if language.Tool == "" {
		return tool{}, nil
	}
	found, err := locate(ctx, language, language.Tool, language.probe)
	if err != nil || language.Runner == "" {
		return found, err
	}
	runner, err := locate(ctx, language, language.Runner, language.probeRunner)
	found.runner, found.runnerVersion = cmp.Or(runner.runner, runner.path), runner.version
	found.runtime = slices.Concat(found.runtime, runner.runtime)
	return found, err
}

// locate probes a tool once in each process. The answer is not kept longer,
// since what a shim starts depends on files and variables that only it knows.
func locate(ctx context.Context, language *Language, name string, probe prober) (tool, error) {
	missing := &MissingToolError{Tool: name, Language: language.Title, Install: language.Advice()}
	path, err := exec.LookPath(name)
	if err != nil {
		return tool{}, missing
	}
	if probe == nil {
		probe = func(ctx context.Context, path string) (tool, error) { return probeAny(ctx, path, language.Version) }
	}
	key := fmt.Sprintf("%q %q %q", language.Name, path, language.Version)
	return probedTools.get(ctx, key, func() (tool, error) {
		limited, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		found, err := probe(limited, path)
		if err == nil {
			return found, nil
		}
		if limited.Err() != nil {
			return tool{}, fmt.Errorf("%s did not give its version within a minute", path)
		}
		// A version manager leaves a shim for a tool that is not selected.
		missing.Reason = fmt.Sprintf("%s programs need %s, but %s does not work: %v", language.Title, name, path, err)
		return tool{}, missing
	})
}

func question(ctx context.Context, path string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, path, args...)
	command.Env = append(os.Environ(), "LC_ALL=C", "GOTOOLCHAIN=local", "GOWORK=off", "GOFLAGS=-mod=mod")
	command.WaitDelay = time.Second
	return command
}

func ask(ctx context.Context, path string, args ...string) (string, error) {
	return answer(question(ctx, path, args...).Output())
}

// askAloud is for tools that may answer on standard error.
func askAloud(ctx context.Context, path string, args ...string) (string, error) {
	return answer(question(ctx, path, args...).CombinedOutput())
}

func answer(output []byte, err error) (string, error) {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		first, _, _ := strings.Cut(strings.TrimSpace(string(exit.Stderr)+string(output)), "\n")
		err = fmt.Errorf("%w: %.300s", err, first)
	}
	return strings.TrimSpace(string(output)), err
}

// librariesUnder leaves out the prefixes themselves: one may be the home folder.
func librariesUnder(prefixes ...string) (dirs []string) {
	for _, prefix := range prefixes {
		dirs = append(dirs, existing(filepath.Join(prefix, "lib"), filepath.Join(prefix, "lib64"))...)
	}
	return dirs
}

func existing(paths ...string) (found []string) {
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			found = appendNew(found, path)
		}
	}
	return found
}
