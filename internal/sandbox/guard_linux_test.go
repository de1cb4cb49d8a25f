package sandbox

import (
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func needConfinement(t *testing.T) {
	if present, detail := Confinement(); !present {
		t.Skip(detail)
	}
}

func TestOutsideFilesAreProtectedAndTheDenialIsNamed(t *testing.T) {
	needConfinement(t)
	answer := newFile(t, "secret")
	path := answer.Name()
	for _, readAll := range []bool{false, true} {
		for _, test := range [][3]string{
			{"write", path, "writing"}, {"write", path + ".new", "writing"}, {"truncate", path, "writing"}, {"remove", path, "removing"},
			{"chmod", path, "changing the attributes of"}, {"chtimes", path, "changing the attributes of"},
		} {
			command := fixture(t, Limits{}, test[0], test[1])
			command.Access.ReadAll = readAll
			got := mustRun(t, command)
			if !got.ExitedWith(1) || got.Denied != test[2]+" "+test[1] || !strings.Contains(got.Ending(), "--no-sandbox") {
				t.Errorf("%s with ReadAll = %v: it %s", test[0], readAll, got.Ending())
			}
		}
	}
	if got := contents(t, answer); got != "secret" {
		t.Errorf("the file now holds %q", got)
	}
}

func TestReadingNeedsAccess(t *testing.T) {
	needConfinement(t)
	answer := newFile(t, "secret")
	command := fixture(t, Limits{}, "read", answer.Name())
	command.Explain = true
	if got := mustRun(t, command); !got.ExitedWith(1) || got.Denied != "reading "+answer.Name() {
		t.Errorf("it %s", got.Ending())
	}
	for _, command.Access = range []Access{{ReadAll: true}, {Read: []string{answer.Name()}}, {Write: []string{filepath.Dir(answer.Name())}}} {
		if got := mustRun(t, command); got.Log != "secret" || got.Denied != "" {
			t.Errorf("with %+v: got %+v", command.Access, got)
		}
	}
	for _, name := range []string{"fd/" + strconv.Itoa(int(answer.Fd())), "root" + answer.Name(), "environ"} {
		if got := mustRun(t, fixture(t, Limits{}, "read", procPath(os.Getpid(), name))); !got.ExitedWith(1) {
			t.Errorf("it read the parent's %s", name)
		}
	}
}

func TestOwnFolderAndStreamsAreUsable(t *testing.T) {
	needConfinement(t)
	command := shell(t, "mkdir a b && cat /dev/stdin >a/f && mv a/f b && cat b/f >/dev/stdout && rm -r a b && echo log >/dev/stderr 2>/dev/null")
	command.Stdin, command.Stdout, command.Explain = newFile(t, "input"), newFile(t, ""), true
	if got := mustRun(t, command); !got.ExitedWith(0) || got.Denied != "" || got.Log != "log\n" || contents(t, command.Stdout) != "input" {
		t.Errorf("got %+v", got)
	}
	command.Args = []string{self, "fixture", "write", "/dev/stdin"}
	if got := mustRun(t, command); !got.ExitedWith(1) || contents(t, command.Stdin) != "input" {
		t.Errorf("writing the input: it %s", got.Ending())
	}
	command = shell(t, "touch run && chmod +x run")
	command.Access.ReadAll = true
	if got := mustRun(t, command); !got.ExitedWith(0) {
		t.Errorf("a build script %s", got.Ending())
	}
}

func TestListenersAreOutOfReachUnlessUnconfined(t *testing.T) {
	needConfinement(t)
	unconfined := Pool{Unconfined: true}
	defer unconfined.Close()
	for network, address := range map[string]string{"tcp": "127.0.0.1:0", "unix": "@ptool-test-" + strconv.Itoa(os.Getpid())} {
		listener, err := net.Listen(network, address)
		must(t, err)
		defer listener.Close()
		command := fixture(t, Limits{}, "dial", network+" "+listener.Addr().String())
		if got := mustRun(t, command); !got.ExitedWith(1) || network == "tcp" && got.Denied != "opening a socket" {
			t.Errorf("%s: it %s", network, got.Ending())
		}
		if got, err := unconfined.Run(t.Context(), command); err != nil || !got.ExitedWith(0) {
			t.Errorf("%s, unconfined: got %+v, %v", network, got, err)
		}
	}
}

func TestOnlyItsOwnProcessesCanBeSignalled(t *testing.T) {
	needConfinement(t)
	if got := mustRun(t, fixture(t, Limits{}, "signal", strconv.Itoa(os.Getpid()))); !got.ExitedWith(1) || got.Denied != "signalling another process" {
		t.Errorf("it %s", got.Ending())
	}
	if got := mustRun(t, shell(t, "sleep 60 & kill $!")); !got.ExitedWith(0) || got.Denied != "" {
		t.Errorf("killing its child, it %s", got.Ending())
	}
}

func TestAllocationLargerThanTheMachineIsOutOfMemory(t *testing.T) {
	needConfinement(t)
	size := 2*machineMemory() + 4<<30
	if got := mustRun(t, fixture(t, Limits{Memory: 64 * mib}, "touch", strconv.FormatInt(size/mib, 10))); got.Status != MemoryExceeded {
		t.Errorf("it %s", got.Ending())
	}
}

// The runs share a launcher, and so a confined thread wherever that is sound.
func TestRightsDoNotOutliveTheirRun(t *testing.T) {
	needConfinement(t)
	secret, home := newFile(t, "secret"), t.TempDir()
	large := newFile(t, strings.Repeat("x", 300<<10))
	r := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		file := []*os.File{secret, large}[r.IntN(2)]
		command := fixture(t, Limits{}, "read", file.Name())
		command.Dir = home
		grant := r.IntN(5)
		switch grant {
		case 0:
			command.Access.ReadAll = true
		case 1:
			command.Access.Read = []string{file.Name()}
		case 2:
			command.Stdin, command.Args[len(command.Args)-1] = file, "/dev/stdin"
		}
		if got := mustRun(t, command); got.ExitedWith(0) != (grant <= 2) || got.Denied != "" {
			t.Fatalf("with grant %d, it %s", grant, got.Ending())
		}
	}
}

func TestFolderMadeAnewIsWritableAndADenialIsForgotten(t *testing.T) {
	needConfinement(t)
	home, outside := filepath.Join(t.TempDir(), "home"), filepath.Join(t.TempDir(), "file")
	for range 3 {
		must(t, os.RemoveAll(home))
		must(t, os.Mkdir(home, 0o700))
		for _, path := range []string{outside, "file"} {
			command := fixture(t, Limits{}, "write", path)
			command.Dir = home
			if got := mustRun(t, command); got.ExitedWith(0) != (path == "file") || (got.Denied == "") != (path == "file") {
				t.Fatalf("writing %s, it %s", path, got.Ending())
			}
		}
	}
}

// What a launcher does to its own threads and to a small input must not show.
func TestProgramGetsTheUsualProcessorsTimersAndInput(t *testing.T) {
	const script = "grep Cpus_allowed_list /proc/self/status; cat /proc/self/timerslack_ns; test -f /dev/stdin && cat; echo x 2>/dev/null >&0 || echo read-only"
	input := newFile(t, "input\n")
	open := func() *os.File {
		file, err := os.Open(input.Name())
		must(t, err)
		t.Cleanup(func() { file.Close() })
		return file
	}
	plain := exec.Command("/bin/sh", "-c", script)
	plain.Stdin = open()
	want, err := plain.Output()
	must(t, err)
	command := shell(t, script)
	for range 2 {
		command.Stdin = open()
		if got := mustRun(t, command); got.Log != string(want) {
			t.Errorf("it saw %q, want %q", got.Log, want)
		}
	}
}
