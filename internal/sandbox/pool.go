package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A Pool runs commands, any number at once. The zero value is ready for use.
type Pool struct {
	// Unconfined lifts confinement; limits still hold.
	Unconfined bool
	// OnUnconfined is called once, if a run should be confined but cannot be.
	OnUnconfined func(reason string)

	warning sync.Once
	mutex   sync.Mutex
	idle    []*launcher
	started int
	closed  bool
}

// Close ends the idle launchers. A busy one ends with its run.
func (p *Pool) Close() {
	p.mutex.Lock()
	idle := p.idle
	p.idle, p.closed = nil, true
	p.mutex.Unlock()
	for _, l := range idle {
		l.hangUp()
	}
	for _, l := range idle {
		l.close()
	}
}

// Run runs the command to its end, or kills it when ctx is done. Either way,
// none of its processes is left when Run returns.
func (p *Pool) Run(ctx context.Context, command Command) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if len(command.Args) == 0 {
		return Result{}, errors.New("cannot run an empty command")
	}
	answer, err := p.submit(ctx, command)
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case err != nil:
		return Result{}, fmt.Errorf("cannot run %s: %w", command.Args[0], err)
	}
	return answer.Result, nil
}

func (p *Pool) submit(ctx context.Context, command Command) (reply, error) {
	command, err := withAbsolutePaths(command)
	if err != nil {
		return reply{}, err
	}
	job := request{Command: command, confined: p.confines(), hasStdin: command.Stdin != nil, hasStdout: command.Stdout != nil}
	l, err := p.take()
	if err != nil {
		return reply{}, err
	}
	hungUp := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		l.hangUp()
		close(hungUp)
	})
	answer, err := l.exchange(&job)
	if !stop() {
		<-hungUp
		err = ctx.Err()
	}
	if err != nil {
		l.close()
		return reply{}, fmt.Errorf("its launcher died: %w", err)
	}
	p.release(l)
	return answer, answer.err()
}

// withAbsolutePaths is needed because a launcher has its own current folder.
func withAbsolutePaths(command Command) (_ Command, err error) {
	command.Access.Read, command.Access.Write = slices.Clone(command.Access.Read), slices.Clone(command.Access.Write)
	for _, dir := range []*string{&command.Dir, &command.StdoutDir} {
		if *dir == "" {
			continue
		}
		if *dir, err = filepath.Abs(*dir); err != nil {
			return command, err
		}
	}
	for _, paths := range [][]string{command.Access.Read, command.Access.Write} {
		for i, path := range paths {
			if path == "" {
				continue
			}
			if paths[i], err = filepath.Abs(path); err != nil {
				return command, err
			}
		}
	}
	return command, nil
}

func (p *Pool) confines() bool {
	if p.Unconfined {
		return false
	}
	present, detail := Confinement()
	if !present && p.OnUnconfined != nil {
		p.warning.Do(func() { p.OnUnconfined(detail) })
	}
	return present
}

func (p *Pool) take() (*launcher, error) {
	p.mutex.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		l := p.idle[last]
		p.idle = p.idle[:last]
		p.mutex.Unlock()
		return l, nil
	}
	p.started++
	number := p.started
	p.mutex.Unlock()
	return startLauncher(number)
}

func (p *Pool) release(l *launcher) {
	p.mutex.Lock()
	closed := p.closed
	if !closed {
		p.idle = append(p.idle, l)
	}
	p.mutex.Unlock()
	if closed {
		l.close()
	}
}

// A launcher is the pool's handle on a process that runs [serve].
type launcher struct {
	pid int
	wire
}

func startLauncher(number int) (*launcher, error) {
	path, err := ownExecutable()
	if err != nil {
		return nil, err
	}
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer null.Close()
	ends, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer unix.Close(ends[1])
	// The loader's settings may be what lets this binary start at all.
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool { return !strings.HasPrefix(setting, "LD_LIBRARY_PATH=") })
	attributes := &syscall.ProcAttr{
		// A thread that leaves a system call then finds a processor free.
		Env:   append(env, "GOMAXPROCS=8", "GOGC=50", "GODEBUG=asyncpreemptoff=1"),
		Files: []uintptr{null.Fd(), null.Fd(), null.Fd(), launcherSocket: uintptr(ends[1])},
		// Ctrl-C must not reach it, or its children, before it reaches the caller.
		// A session of its own would also escape the caller's nice level.
		Sys: &syscall.SysProcAttr{Setpgid: true},
	}
	var pid int
	withQuietMonitor(func() { pid, err = syscall.ForkExec(path, []string{launcherName, strconv.Itoa(number)}, attributes) })
	if err != nil {
		unix.Close(ends[0])
		return nil, fmt.Errorf("starting a launcher: %w", err)
	}
	return &launcher{pid, wire{socket: ends[0]}}, nil
}

func socketPair() ([2]int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err == nil {
		unix.CloseOnExec(ends[0])
		unix.CloseOnExec(ends[1])
	}
	return ends, err
}

func (l *launcher) exchange(job *request) (answer reply, err error) {
	var files []int
	for _, file := range []*os.File{job.Stdin, job.Stdout} {
		if file != nil {
			files = append(files, int(file.Fd()))
		}
	}
	// A goroutine that only ever blocks in system calls looks stuck to Go's
	// monitor thread, which then keeps waking to watch it.
	runtime.Gosched()
	err = l.send(job, files)
	runtime.KeepAlive(job)
	if job.GiveStdout {
		job.Stdout.Close()
	}
	if err == nil {
		_, err = l.receive(&answer)
	}
	return answer, err
}

// hangUp looks to the launcher just like its parent's death.
func (l *launcher) hangUp() { _ = unix.Shutdown(l.socket, unix.SHUT_WR) }

func (l *launcher) close() {
	l.hangUp()
	_, _ = uninterrupted(func() (int, error) { return unix.Wait4(l.pid, nil, 0, nil) })
	unix.Close(l.socket)
}
