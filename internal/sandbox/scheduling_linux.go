package sandbox

import (
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Go's monitor thread wakes every 20 µs while other threads block in system
// calls, which is all that a launcher does. On a busy core those wakes cost half
// as much as a small program. The monitor keeps the timer slack that its process
// started with, so a launcher starts with much, and its other threads shed it.
const monitorSlack, usualSlack = 20 * time.Millisecond, 50 * time.Microsecond

func setTimerSlack(slack time.Duration) {
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(slack), 0, 0, 0)
}

func withQuietMonitor(start func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	setTimerSlack(monitorSlack)
	// Zero restores the thread's own.
	defer setTimerSlack(0)
	start()
}

// muteChildSignal restores the default for SIGCHLD, under which no thread is
// woken. Ignoring it, as os/signal would, also discards the children's results.
func muteChildSignal() {
	const maskSize = 8
	var byDefault [4]uint64
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(unix.SIGCHLD), uintptr(unsafe.Pointer(&byDefault)), 0, maskSize, 0, 0)
}

// A launcher's threads keep to one processor, or the kernel would often queue one
// behind another job's program while its own processor idles. Programs may run anywhere.
var homeCPU, allCPUs unix.CPUSet

// settle picks the launcher's processor by its number in the pool.
func settle(number int) {
	if unix.SchedGetaffinity(0, &allCPUs) != nil || allCPUs.Count() < 2 {
		return
	}
	// Another ptool's launchers start elsewhere.
	skip := (number + unix.Getppid()) % allCPUs.Count()
	for cpu := 0; homeCPU.Count() == 0; cpu++ {
		if allCPUs.IsSet(cpu) {
			if skip--; skip < 0 {
				homeCPU.Set(cpu)
			}
		}
	}
	_ = unix.SchedSetaffinity(0, &homeCPU)
}

// unsettled lets a child that start makes inherit all processors.
func unsettled(start func()) {
	if homeCPU.Count() > 0 {
		_ = unix.SchedSetaffinity(0, &allCPUs)
		defer func() { _ = unix.SchedSetaffinity(0, &homeCPU) }()
	}
	start()
}
