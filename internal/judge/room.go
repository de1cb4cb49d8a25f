package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// A room is the scratch space of one run. Rooms are reused, because making
// folders costs as much as starting a small program.
type room struct {
	dir string
	// work is the program's current folder, and is empty when a run starts.
	work string
}

func (e *Engine) takeRoom() (*room, error) {
	e.mutex.Lock()
	if last := len(e.idleRooms) - 1; last >= 0 {
		r := e.idleRooms[last]
		e.idleRooms = e.idleRooms[:last]
		e.mutex.Unlock()
		return r, nil
	}
	e.mutex.Unlock()
	dir, err := e.Cache.TempDir()
	if err != nil {
		return nil, err
	}
	r := &room{dir, filepath.Join(dir, "work")}
	return r, errors.Join(os.Mkdir(r.work, 0o700), os.Mkdir(filepath.Dir(r.output()), 0o700))
}

func (e *Engine) returnRoom(r *room) {
	if fsx.Empty(r.work) != nil {
		return
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.idleRooms = append(e.idleRooms, r)
}

// file names a file of the room that the program cannot reach by itself.
func (r *room) file(name string) string { return filepath.Join(r.dir, name) }

// output names a file that is alone in its folder.
func (r *room) output() string { return filepath.Join(r.dir, "out", "output") }

// note returns the start of a text file that the program left in its folder.
func (r *room) note(name string) (text string, exists bool) {
	path := filepath.Join(r.work, name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	file, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 8<<10))
	return strings.TrimSpace(string(start)), true
}

// A call is one run of a program, between files. An empty path is no file.
type call struct {
	args          []string
	stdin, stdout string
	limits        sandbox.Limits
	explain       bool
	// amongScratch says that the program may as well use the files beside stdout.
	amongScratch bool
}

func (e *Engine) run(ctx context.Context, executable *program.Executable, r *room, c call) (sandbox.Result, error) {
	request := program.Call{Args: c.args, Dir: r.work, Limits: c.limits, Explain: c.explain}
	var err error
	if c.stdin != "" {
		if request.Stdin, err = fsx.Open(c.stdin); err != nil {
			return sandbox.Result{}, err
		}
		defer request.Stdin.Close()
	}
	if c.stdout != "" {
		if request.Stdout, err = fsx.Recreate(c.stdout); err != nil {
			return sandbox.Result{}, err
		}
		defer request.Stdout.Close()
		if c.amongScratch {
			request.StdoutDir = filepath.Dir(c.stdout)
		}
	}
	result, err := executable.Run(ctx, request)
	if err != nil {
		return result, err
	}
	if strings.HasPrefix(c.stdout, r.dir) {
		return result, e.checkSpace(r.dir)
	}
	return result, errors.Join(e.checkSpace(r.dir), e.checkSpace(c.stdout))
}

// checkSpace voids a run that may have lost output to a full disk, as few
// programs notice a failed write. Once the disk was full no later run counts,
// since cleaning up after the first frees space under the others.
func (e *Engine) checkSpace(path string) error {
	if path == "" {
		return nil
	}
	const leastFree = 256 << 10
	var stat unix.Statfs_t
	if unix.Statfs(path, &stat) == nil && stat.Blocks > 0 && stat.Bavail*uint64(stat.Bsize) < leastFree {
		e.diskFull.Store(true)
	}
	if e.diskFull.Load() {
		return hint.With(fmt.Errorf("writing %s: %w", path, unix.ENOSPC), "free some space, for example with `ptool cache clear`")
	}
	return nil
}

func (r *room) reset() error { return fsx.Empty(r.work) }

// keepStart cuts short the output of a failed run, which is only ever looked at.
func keepStart(path string) error {
	const start = 64 << 10
	if info, err := os.Stat(path); err != nil || info.Size() <= start {
		return err
	}
	return os.Truncate(path, start)
}
