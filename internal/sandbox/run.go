package sandbox

import (
	"errors"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const samplePeriod = 10 * time.Millisecond

// A run is one process and its descendants, as the launcher sees them.
type run struct {
	*request
	guard   *guard
	pid     int
	stdout  int
	started time.Time
	// exit is ready once the process has ended.
	exit int

	logPipe int
	log     Log

	result Result
	// reapedCPU belongs to the processes that the launcher has waited for.
	reapedCPU  time.Duration
	lastMemory int64
	timedOut   bool
}

// openLogPipe serves all runs, each of which leaves it empty. Holding the writing
// end means that the pipe is only ever ready with text.
var openLogPipe = sync.OnceValues(func() ([2]int, error) {
	ends, err := pipe()
	if err == nil {
		err = unix.SetNonblock(ends[0], true)
	}
	return ends, err
})

func execute(job *request, files []int) (Result, error) {
	logPipe, err := openLogPipe()
	if err != nil {
		return Result{}, err
	}
	// A program may have changed the mode of its end, which the next one shares.
	if _, err := unix.FcntlInt(uintptr(logPipe[1]), unix.F_SETFL, 0); err != nil {
		return Result{}, err
	}
	// The launcher's own input is the null device.
	streams := [3]int{0, logPipe[1], logPipe[1]}
	for i, given := range []bool{job.hasStdin, job.hasStdout} {
		if given && len(files) == 0 {
			return Result{}, errors.New("the launcher did not receive its files")
		} else if given {
			streams[i], files = files[0], files[1:]
		}
	}
	stdin, release := copyStdin(job, streams[0])
	defer release()
	streams[0] = stdin
	cell, err := takeCell(job, streams[0], streams[1])
	if err != nil {
		return Result{}, err
	}
	defer cell.release()
	r := &run{request: job, guard: cell.guard, stdout: streams[1], logPipe: logPipe[0]}
	if err := cell.do(func() error { return r.spawn(streams) }); err != nil {
		return Result{}, err
	}
	if r.Limits.CPU > 0 {
		setBackstop(r.pid, backstopSeconds(r.Limits.CPU))
	}
	if job.GiveStdout && job.hasStdout {
		// The null device takes the descriptor's place, which serve will close.
		_ = unix.Dup2(0, r.stdout)
	}
	var watchErr error
	if r.exit, watchErr = exitNotice(r.pid); watchErr == nil {
		defer unix.Close(r.exit)
		watchErr = r.watch()
	}
	status, err := r.finish()
	if err := errors.Join(watchErr, err); err != nil {
		return Result{}, err
	}
	r.conclude(status)
	return r.result, nil
}

// exitPipe returns a pipe that closes when the process has ended.
func exitPipe(pid int) (int, error) {
	ends, err := pipe()
	if err == nil {
		go func() {
			awaitExit(pid)
			unix.Close(ends[1])
		}()
	}
	return ends[0], err
}

func (r *run) spawn(streams [3]int) (err error) {
	attributes := &syscall.ProcAttr{
		Dir: r.Dir, Env: r.Env, Sys: childAttributes(),
		Files: []uintptr{uintptr(streams[0]), uintptr(streams[1]), uintptr(streams[2])},
	}
	for pause := time.Millisecond; ; pause *= 2 {
		r.started = time.Now()
		unsettled(func() { r.pid, err = syscall.ForkExec(r.Args[0], r.Args, attributes) })
		// A program just written stays busy while some fork holds its descriptor.
		if !errors.Is(err, unix.ETXTBSY) || pause > time.Second {
			return err
		}
		time.Sleep(pause)
	}
}

// watch returns when the process has ended or must be killed.
func (r *run) watch() error {
	events := []unix.PollFd{{Fd: int32(r.exit)}, {Fd: launcherSocket}, {Fd: int32(r.logPipe)}, {Fd: int32(r.guard.listener)}}
	exit, pool, log, listener := &events[0], &events[1], &events[2], &events[3]
	for nextSample := samplePeriod; ; {
		wake := nextSample
		if r.Limits.Wall > 0 {
			wake = min(wake, r.Limits.Wall)
		}
		for i := range events {
			events[i].Events, events[i].Revents = unix.POLLIN, 0
		}
		timeout := max(0, wake-time.Since(r.started)+time.Millisecond-1)
		if _, err := unix.Poll(events, int(timeout.Milliseconds())); err != nil && !errors.Is(err, unix.EINTR) {
			return err
		}
		if exit.Revents != 0 {
			r.result.Ended = time.Now()
			return nil
		}
		if pool.Revents != 0 {
			return errors.New("the pool hung up")
		}
		if log.Revents != 0 {
			r.readLog()
		}
		if listener.Revents&unix.POLLIN != 0 {
			r.guard.answer()
		} else if listener.Revents != 0 {
			listener.Fd = -1
		}
		elapsed := time.Since(r.started)
		r.timedOut = exceeds(elapsed, r.Limits.Wall)
		if r.timedOut || elapsed >= nextSample {
			if r.sample() || r.timedOut {
				r.result.Waited = longestWait(descendants(r.pid))
				return nil
			}
			nextSample = time.Since(r.started) + samplePeriod
		}
	}
}

var logBuffer [16 << 10]byte

func (r *run) readLog() (more bool) {
	size, _ := uninterrupted(func() (int, error) { return unix.Read(r.logPipe, logBuffer[:]) })
	if size > 0 {
		_, _ = r.log.Write(logBuffer[:size])
	}
	return size > 0
}

// sample measures the living processes, and reports whether they passed a limit.
func (r *run) sample() bool {
	pids := descendants(r.pid)
	cpu, memory := usage(pids)
	r.result.CPU = max(r.result.CPU, r.reapedCPU+cpu)
	// A sum taken while one process starts another may count pages twice, so
	// it must last for two samples. The kernel keeps each process's own peak.
	r.result.Memory, r.lastMemory = max(r.result.Memory, min(memory, r.lastMemory)), memory
	for _, pid := range pids {
		if pid != r.pid {
			_, _, _ = r.reap(pid, unix.WNOHANG)
		}
	}
	return exceeds(r.result.CPU, r.Limits.CPU) || exceeds(r.result.Memory, r.Limits.Memory) || isOverfull(r.stdout, r.Limits.Output)
}

func exceeds[T ~int64](used, limit T) bool { return limit > 0 && used > limit }

func (r *run) reap(pid, options int) (reaped int, status unix.WaitStatus, err error) {
	var used unix.Rusage
	reaped, err = uninterrupted(func() (int, error) { return unix.Wait4(pid, &status, options, &used) })
	if reaped > 0 {
		r.reapedCPU += time.Duration(used.Utime.Nano() + used.Stime.Nano())
		peak := used.Maxrss * maxRSSUnit
		// Up to the launcher's own peak the figure may be inherited, and only samples can convict.
		if exceeds(peak, r.Limits.Memory) && peak <= inheritedPeak() {
			peak = r.Limits.Memory
		}
		r.result.Memory = max(r.result.Memory, peak)
	}
	return reaped, status, err
}

// finish kills and waits for everything that the run started.
func (r *run) finish() (unix.WaitStatus, error) {
	// Until the process is reaped, its number cannot pass to a stranger.
	_ = unix.Kill(r.pid, unix.SIGKILL)
	_ = unix.Kill(-r.pid, unix.SIGKILL)
	if r.result.Ended.IsZero() {
		awaitExit(r.pid)
		r.result.Ended = time.Now()
	}
	// Asking costs a small program a twentieth of its time.
	if r.result.Ended.Sub(r.started) > samplePeriod {
		r.result.Waited = max(r.result.Waited, mainThreadWait(r.pid))
	}
	_, status, err := r.reap(r.pid, 0)
	for {
		if reaped, _, err := r.reap(-1, unix.WNOHANG); err != nil {
			break
		} else if reaped > 0 {
			continue
		}
		// A list taken while processes move may miss one, hence the outer loop.
		strays := descendants(r.pid)
		for _, pid := range strays {
			_ = unix.Kill(pid, unix.SIGKILL)
		}
		for _, pid := range strays {
			_, _, _ = r.reap(pid, unix.WNOHANG)
		}
		time.Sleep(200 * time.Microsecond)
	}
	for r.readLog() {
	}
	return status, err
}

func (r *run) conclude(status unix.WaitStatus) {
	result := &r.result
	result.CPU, result.Wall = max(result.CPU, r.reapedCPU), result.Ended.Sub(r.started)
	result.ExitCode, result.Log, result.Denied = status.ExitStatus(), r.log.String(), r.guard.denied
	if status.Signaled() {
		if result.Signal = unix.SignalName(status.Signal()); result.Signal == "" {
			result.Signal = status.Signal().String()
		}
	}
	switch {
	case exceeds(result.CPU, r.Limits.CPU):
		result.Status = CPUTimeExceeded
	case exceeds(result.Memory, r.Limits.Memory):
		result.Status = MemoryExceeded
	case isOverfull(r.stdout, r.Limits.Output), r.Limits.Output > 0 && result.Signal == "SIGXFSZ", leftOverfullFile(&r.Command, r.started):
		result.Status = OutputExceeded
	case r.timedOut && result.Signal == "SIGKILL":
		result.Status = WallTimeExceeded
	case result.ExitCode != 0 && exceeds(r.guard.hugeRequest, r.Limits.Memory):
		result.Status, result.Requested = MemoryExceeded, r.guard.hugeRequest
	case status.Signaled():
		result.Status = Signaled
	}
	if result.Status != Signaled {
		result.Signal = ""
	}
}

// pipe needs no lock against forks, since a launcher starts one run at a time.
func pipe() ([2]int, error) {
	var ends [2]int
	err := unix.Pipe(ends[:])
	if err == nil {
		unix.CloseOnExec(ends[0])
		unix.CloseOnExec(ends[1])
	}
	return ends, err
}
