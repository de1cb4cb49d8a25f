package sandbox

import (
	"os"
	"os/signal"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	launcherName   = "ptool-launcher"
	launcherSocket = 3
)

// Entering here spares every binary, tests included, a hook in its main. It
// also keeps serve on the main thread, which therefore is never confined.
func init() {
	if len(os.Args) == 2 && os.Args[0] == launcherName {
		number, _ := strconv.Atoi(os.Args[1])
		serve(number)
		syscall.Exit(0)
	}
}

// serve runs one request after another, until the pool hangs up.
func serve(number int) {
	for _, fd := range numberedEntries("/dev/fd") {
		if fd >= launcherSocket {
			unix.CloseOnExec(fd)
		}
	}
	// A caught signal is back to its default in a child, while an ignored one
	// stays ignored. Catching these also leaves the launcher alive to clean up.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU, unix.SIGCONT)
	limits, broken := inheritedLimits()
	if broken == nil {
		broken = prepareLauncher(number)
	}
	pool := wire{socket: launcherSocket}
	for {
		var job request
		files, err := pool.receive(&job)
		if err != nil {
			return
		}
		for _, fd := range files {
			unix.CloseOnExec(fd)
		}
		if job.IgnoreSIGPIPE {
			signal.Ignore(unix.SIGPIPE)
		}
		var answer reply
		if err = broken; err == nil {
			err = limits.apply(job.Limits)
		}
		if err == nil {
			answer.Result, err = execute(&job, files)
		}
		if err != nil {
			answer = failed(err)
		}
		if job.IgnoreSIGPIPE {
			signal.Notify(caught, unix.SIGPIPE)
		}
		for _, fd := range files {
			unix.Close(fd)
		}
		if pool.send(&answer, nil) != nil {
			return
		}
	}
}

// numberedEntries lists the names in a folder that are numbers.
func numberedEntries(dir string) (numbers []int) {
	eachEntry(dir, func(_ int, name string) {
		if number, err := strconv.Atoi(name); err == nil {
			numbers = append(numbers, number)
		}
	})
	return numbers
}

var entryBuffers = sync.Pool{New: func() any { return new([2048]byte) }}

// eachEntry is a fraction of the cost of os.ReadDir, which every run would pay.
func eachEntry(dir string, visit func(dirFD int, name string)) {
	fd, err := unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer unix.Close(fd)
	buffer := entryBuffers.Get().(*[2048]byte)
	defer entryBuffers.Put(buffer)
	for {
		size, err := unix.ReadDirent(fd, buffer[:])
		if err != nil || size <= 0 {
			return
		}
		_, _, names := unix.ParseDirent(buffer[:size], -1, nil)
		for _, name := range names {
			visit(fd, name)
		}
	}
}
