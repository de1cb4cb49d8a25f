package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/ptoolkit/ptool/internal/testenv"
)

// awaitNoWriters returns once every process that holds the pipe is gone.
func awaitNoWriters(t *testing.T, reader, writer *os.File) {
	t.Helper()
	writer.Close()
	must(t, reader.SetReadDeadline(time.Now().Add(20*time.Second)))
	if _, err := io.ReadAll(reader); err != nil {
		t.Errorf("a process was left behind: %v", err)
	}
}

func TestDetachedGrandchildEndsWithTheRun(t *testing.T) {
	reader, writer := newPipe(t)
	command := fixture(t, Limits{}, "daemon", "0")
	command.Stdout = writer
	if got := mustRun(t, command); !got.ExitedWith(0) {
		t.Errorf("it %s: %s", got.Ending(), got.Log)
	}
	awaitNoWriters(t, reader, writer)
}

// startInBackground returns once the command has printed its launcher's number.
func startInBackground(ctx context.Context, t *testing.T, command Command, reader *os.File) (launcher int, done chan error) {
	done = make(chan error, 1)
	go func() {
		_, err := pool.Run(ctx, command)
		done <- err
	}()
	_, err := fmt.Fscan(reader, &launcher)
	must(t, err)
	return launcher, done
}

func TestCancellingEndsEverything(t *testing.T) {
	reader, writer := newPipe(t)
	command := fixture(t, Limits{}, "daemon", "60")
	command.Stdout = writer
	ctx, cancel := context.WithCancel(t.Context())
	_, done := startInBackground(ctx, t, command, reader)
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
	awaitNoWriters(t, reader, writer)
}

func TestDeadLauncherIsAnError(t *testing.T) {
	reader, writer := newPipe(t)
	command := shell(t, "echo $PPID; exec /bin/sleep 60")
	command.Stdout = writer
	launcher, done := startInBackground(t.Context(), t, command, reader)
	must(t, unix.Kill(launcher, unix.SIGKILL))
	if err := <-done; err == nil {
		t.Error("the run gave a result")
	}
	awaitNoWriters(t, reader, writer)
}

func TestKilledParentLeavesNothing(t *testing.T) {
	reader, writer := newPipe(t)
	parent := exec.Command(self, "fixture", "host")
	parent.Stdout = writer
	must(t, parent.Start())
	_, err := fmt.Fscan(reader, new(int))
	must(t, errors.Join(err, parent.Process.Kill()))
	_ = parent.Wait()
	awaitNoWriters(t, reader, writer)
}

func TestTwoRunsTalkThroughPipes(t *testing.T) {
	asker, echo := shell(t, `echo ping; read reply; test "$reply" = ping`), fixture(t, Limits{}, "echo")
	echo.Stdin, asker.Stdout = newPipe(t)
	asker.Stdin, echo.Stdout = newPipe(t)
	done := make(chan error)
	go func() {
		_, err := pool.Run(t.Context(), echo)
		done <- err
	}()
	if got := mustRun(t, asker); !got.ExitedWith(0) {
		t.Errorf("it %s: %s", got.Ending(), got.Log)
	}
	asker.Stdout.Close()
	must(t, <-done)
}

func TestScanningFindsTheListedChildren(t *testing.T) {
	child := exec.Command(self, "fixture", "sleep")
	must(t, child.Start())
	if !slices.Contains(scanChildren()(os.Getpid()), child.Process.Pid) || !slices.Contains(descendants(0), child.Process.Pid) {
		t.Error("the child was not found")
	}
	must(t, child.Process.Kill())
	_ = child.Wait()
}

// Go manages its own stacks and cannot fork, so this fixture is in C.
const memorySource = `
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int dive(int n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 0; }
void *idle(void *arg) { return arg; }
int main(int argc, char **argv) {
	pthread_t thread;
	if (argv[1][0] == 'f') {
		memset(malloc(40 << 20), 1, 40 << 20);
		fork();
		return usleep(100000);
	}
	return pthread_create(&thread, 0, idle, 0) || dive(atoi(argv[1]));
}`

func TestStacksAndForksAreChargedWhatTheyUse(t *testing.T) {
	testenv.Need(t, "gcc")
	program := filepath.Join(t.TempDir(), "program")
	output, err := exec.Command("gcc", "-pthread", "-o", program, "-x", "c", newFile(t, memorySource).Name()).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for arg, want := range map[string]Status{"40000": Exited, "1000000": MemoryExceeded, "fork": Exited} {
		got := mustRun(t, Command{Args: []string{program, arg}, Limits: Limits{Memory: 64 * mib}})
		if got.Status != want || want == Exited && got.ExitCode != 0 {
			t.Errorf("%s: it %s", arg, got.Ending())
		}
	}
}

func TestLaunchersOwnMemoryIsNotHeldAgainstASmallLimit(t *testing.T) {
	command := shell(t, ":")
	command.Limits.Memory = 4 * mib
	if got := mustRun(t, command); !got.ExitedWith(0) {
		t.Errorf("it %s", got.Ending())
	}
}
