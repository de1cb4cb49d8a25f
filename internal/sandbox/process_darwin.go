package sandbox

import (
	"os"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const maxRSSUnit = 1

// Confinement reports whether runs can be confined, and how or why not.
func Confinement() (present bool, detail string) { return false, "macOS has no Landlock" }

// A guard confines nothing on macOS.
type guard struct {
	job         *request
	listener    int
	denied      string
	hugeRequest int64
}

// newGuard sets the CPU backstop on the launcher, to be inherited, since macOS
// cannot set another process's limits. The launcher itself ignores SIGXCPU.
func newGuard(job *request, _, _ int) (*guard, error) {
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_CPU, &limit); err != nil {
		return nil, err
	}
	limit.Cur = limit.Max
	var own unix.Rusage
	if job.Limits.CPU > 0 && unix.Getrusage(unix.RUSAGE_SELF, &own) == nil {
		limit.Cur = min(limit.Max, backstopSeconds(job.Limits.CPU+time.Duration(own.Utime.Nano()+own.Stime.Nano())))
	}
	return &guard{listener: -1}, unix.Setrlimit(unix.RLIMIT_CPU, &limit)
}

// rightsKey lets no guard serve twice, since each sets its run's backstop.
func rightsKey(*request, int, int) string { return "" }

func copyStdin(_ *request, fd int) (int, func()) { return fd, func() {} }
func exitNotice(pid int) (int, error)            { return exitPipe(pid) }

func (*guard) enter() error { return nil }
func (*guard) answer()      {}
func (*guard) close()       {}

func unsettled(start func())                { start() }
func withQuietMonitor(start func())         { start() }
func ownExecutable() (string, error)        { return os.Executable() }
func prepareLauncher(int) error             { return nil }
func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
func inheritedPeak() int64                  { return 0 }
func setBackstop(int, uint64)               {}
func mainThreadWait(int) time.Duration      { return 0 }
func longestWait([]int) time.Duration       { return 0 }

var machineMemory = sync.OnceValue(func() int64 {
	size, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return 1 << 62
	}
	return int64(size)
})

// awaitExit leaves the process unreaped. Asking about one that has already
// ended yields an error event at once.
func awaitExit(pid int) {
	queue, err := unix.Kqueue()
	if err != nil {
		// The pool reports a dead launcher; returning would pass for an exit.
		_ = unix.Kill(-pid, unix.SIGKILL)
		syscall.Exit(1)
	}
	defer unix.Close(queue)
	exit := []unix.Kevent_t{{Ident: uint64(pid), Filter: unix.EVFILT_PROC, Flags: unix.EV_ADD, Fflags: unix.NOTE_EXIT}}
	_, _ = uninterrupted(func() (int, error) { return unix.Kevent(queue, exit, make([]unix.Kevent_t, 1), nil) })
}

// descendants lists the process group, since macOS has no subreapers.
func descendants(leader int) (pids []int) {
	group, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", leader)
	for i := range group {
		pids = append(pids, int(group[i].Proc.P_pid))
	}
	return pids
}

// taskInfo is struct proc_taskinfo.
type taskInfo struct {
	_, resident, user, system uint64
	_                         [64]byte
}

var ticksPerSecond = sync.OnceValue(func() float64 {
	frequency, err := unix.SysctlUint64("hw.tbfrequency")
	if err != nil || frequency == 0 {
		return 1e9
	}
	return float64(frequency)
})

func usage(pids []int) (cpu time.Duration, memory int64) {
	const callPIDInfo, flavorTaskInfo = 2, 4
	for _, pid := range pids {
		var info taskInfo
		_, _, errno := syscall.Syscall6(syscall.SYS_PROC_INFO, callPIDInfo, uintptr(pid), flavorTaskInfo, 0, uintptr(unsafe.Pointer(&info)), unsafe.Sizeof(info))
		if errno == 0 {
			cpu += time.Duration(float64(info.user+info.system) / ticksPerSecond() * float64(time.Second))
			memory += int64(info.resident)
		}
	}
	return cpu, memory
}
