package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ptoolkit/ptool/internal/testenv"
)

// scratch holds the binary under test, as users would install it, and a cache
// that the scripts share so that each program is built once.
var scratch string

func installed() string { return filepath.Join(scratch, "bin", "ptool") }

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "ptool-scripts-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	if output, err := exec.Command("go", "build", "-o", installed(), ".").CombinedOutput(); err != nil {
		log.Fatalf("%v\n%s", err, output)
	}
	m.Run()
}

func TestScripts(t *testing.T) {
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	goCaches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("BIN", filepath.Dir(installed()))
			env.Setenv("PATH", filepath.Dir(installed())+string(os.PathListSeparator)+os.Getenv("PATH"))
			env.Setenv("REPO", repository)
			builds, modules, _ := strings.Cut(strings.TrimSpace(string(goCaches)), "\n")
			env.Setenv("GOCACHE", builds)
			env.Setenv("GOMODCACHE", modules)
			env.Setenv("PTOOL_CACHE", filepath.Join(scratch, "cache"))
			// Version managers find their compilers through the home folder.
			env.Setenv("HOME", os.Getenv("HOME"))
			env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, ".config"))
			return nil
		},
		Condition: missing,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "count": count, "fill": fill, "replace": replace, "await": await,
		},
	})
}

// missing is the condition [missing:PROGRAM], which under CI=true is an error.
// [missing:namespaces] asks whether a test can mount a file system of its own.
func missing(condition string) (bool, error) {
	program, ok := strings.CutPrefix(condition, "missing:")
	if !ok {
		return false, fmt.Errorf("unknown condition %q", condition)
	}
	_, err := exec.LookPath(program)
	if program == "namespaces" {
		err = exec.Command("unshare", "-rm", "true").Run()
	}
	if err != nil && !testenv.InCI() {
		return true, nil
	}
	return false, err
}

// exits CODE COMMAND... runs a command that must end with that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// count N GLOB demands that N files match.
func count(ts *testscript.TestScript, _ bool, args []string) {
	matches, err := filepath.Glob(ts.MkAbs(args[1]))
	ts.Check(err)
	if strconv.Itoa(len(matches)) != args[0] {
		ts.Fatalf("%d files match %s, want %s", len(matches), args[1], args[0])
	}
}

// fill FILE TEXT [N] writes TEXT, with Go's escapes, N times.
func fill(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	times, err := strconv.Atoi(append(args, "1")[2])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Repeat(text, times)), 0o666))
}

// replace FILE OLD NEW edits a file, which must contain OLD.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not contain %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o666))
}

// await GLOB waits until a background command has made a matching file.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if matches, _ := filepath.Glob(ts.MkAbs(args[0])); len(matches) > 0 {
			return
		}
	}
	ts.Fatalf("no file matches %s", args[0])
}
