package sandbox

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sys/unix"
)

// A cell is a confined thread, from which processes are started. Confining one
// costs as much as starting a small program, so it serves all runs that are to
// have the same rights over the same files.
type cell struct {
	// key is empty if the cell is good for one run only.
	key   string
	guard *guard
	tasks chan func() error
	done  chan error
	// The two threads wait on the ends of this socket, never on the channels. Go's
	// scheduler would wake two more threads for each turn.
	bell [2]int
}

// idleCells has the latest used last.
var idleCells []*cell

const mostIdleCells = 24

func takeCell(job *request, stdin, stdout int) (*cell, error) {
	key := rightsKey(job, stdin, stdout)
	if i := slices.IndexFunc(idleCells, func(c *cell) bool { return c.key == key }); i >= 0 {
		c := idleCells[i]
		idleCells = slices.Delete(idleCells, i, i+1)
		c.guard.job, c.guard.denied, c.guard.hugeRequest = job, "", 0
		return c, nil
	}
	guard, err := newGuard(job, stdin, stdout)
	if err != nil {
		return nil, fmt.Errorf("confining it: %w", err)
	}
	c := &cell{key: key, guard: guard, tasks: make(chan func() error, 1), done: make(chan error, 1)}
	if c.bell, err = socketPair(); err != nil {
		guard.close()
		return nil, err
	}
	go c.serve()
	if err := c.do(guard.enter); err != nil {
		c.close()
		return nil, fmt.Errorf("confining it: %w (--no-sandbox runs it unconfined)", err)
	}
	return c, nil
}

func (c *cell) serve() {
	// Confinement cannot be undone, so the thread ends with this goroutine.
	// A child dies with it.
	runtime.LockOSThread()
	defer unix.Close(c.bell[1])
	for signalled(unix.Read, c.bell[1]) {
		c.done <- (<-c.tasks)()
		signalled(unix.Write, c.bell[1])
	}
}

func (c *cell) do(task func() error) error {
	c.tasks <- task
	if !signalled(unix.Write, c.bell[0]) || !signalled(unix.Read, c.bell[0]) {
		return errors.New("the launcher has lost a thread")
	}
	return <-c.done
}

func signalled(transfer func(int, []byte) (int, error), fd int) bool {
	size, _ := uninterrupted(func() (int, error) { return transfer(fd, make([]byte, 1)) })
	return size == 1
}

// release is called once the run has no process left.
func (c *cell) release() {
	if c.key == "" {
		c.close()
	} else if idleCells = append(idleCells, c); len(idleCells) > mostIdleCells {
		idleCells[0].close()
		idleCells = slices.Delete(idleCells, 0, 1)
	}
}

func (c *cell) close() {
	unix.Close(c.bell[0])
	c.guard.close()
}
