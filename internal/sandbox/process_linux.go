package sandbox

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const maxRSSUnit = 1024

// ownExecutable holds even if the file is replaced while the program runs.
func ownExecutable() (string, error) { return "/proc/self/exe", nil }

func prepareLauncher(number int) error {
	settle(number)
	setTimerSlack(usualSlack)
	muteChildSignal()
	shedMemory()
	return errors.Join(
		unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0),
		// One thread shares the child's confinement; this keeps the child from
		// reaching the launcher through that thread's folder in /proc.
		unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0),
	)
}

func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: unix.SIGKILL}
}

// machineMemory is the most that the kernel grants to one allocation.
var machineMemory = sync.OnceValue(func() int64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return 1 << 62
	}
	return int64(info.Totalram+info.Totalswap) * int64(info.Unit)
})

// inheritedPeak is the most that a child's peak memory can owe to the launcher.
func inheritedPeak() int64 {
	// The kernel's counters are approximate.
	const slack = 1 << 20
	_, rest, _ := strings.Cut(readProc(os.Getpid(), "status"), "VmHWM:")
	return numberAt(strings.Fields(rest), 0)<<10 + slack
}

func setBackstop(pid int, seconds uint64) {
	_ = unix.Prlimit(pid, unix.RLIMIT_CPU, &unix.Rlimit{Cur: seconds, Max: seconds}, nil)
}

// exitNotice returns a descriptor that is ready once the process has ended.
func exitNotice(pid int) (int, error) {
	if fd, err := unix.PidfdOpen(pid, 0); err == nil {
		return fd, nil
	}
	return exitPipe(pid)
}

// awaitExit leaves the process unreaped.
func awaitExit(pid int) {
	_, _ = uninterrupted(func() (int, error) {
		return 0, unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil)
	})
}

// readProc returns "" for a process that is gone.
func readProc(id int, name string) string {
	fd, err := unix.Open(procPath(id, name), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer unix.Close(fd)
	var buffer [1024]byte
	var text strings.Builder
	for {
		size, _ := unix.Read(fd, buffer[:])
		if size <= 0 {
			return text.String()
		}
		text.Write(buffer[:size])
	}
}

func procPath(id int, name string) string { return "/proc/" + strconv.Itoa(id) + "/" + name }

// A stat is the fields of /proc/PID/stat that follow the name.
type stat []string

// The fields' numbers in proc_pid_stat(5).
const (
	statParent, statFlags                                = 4, 9
	statUser, statSystem, statChildUser, statChildSystem = 14, 15, 16, 17
	statVirtual, statResident                            = 23, 24
)

func readStat(pid int) stat {
	text := readProc(pid, "stat")
	return strings.Fields(text[strings.LastIndexByte(text, ')')+1:])
}

func (s stat) field(number int) int64 { return numberAt(s, number-3) }

func numberAt(words []string, index int) int64 {
	if index >= len(words) {
		return 0
	}
	number, _ := strconv.ParseInt(words[index], 10, 64)
	return number
}

var listsChildren = sync.OnceValue(func() bool { return unix.Access("/proc/thread-self/children", unix.F_OK) == nil })

// descendants lists those of the launcher, each before its own children.
func descendants(int) []int {
	childrenOf := listedChildren
	if !listsChildren() {
		childrenOf = scanChildren()
	}
	tree, seen := []int{os.Getpid()}, map[int]bool{}
	for i := 0; i < len(tree); i++ {
		for _, child := range childrenOf(tree[i]) {
			if !seen[child] {
				tree, seen[child] = append(tree, child), true
			}
		}
	}
	return tree[1:]
}

func listedChildren(pid int) (children []int) {
	for _, thread := range numberedEntries(procPath(pid, "task")) {
		for word := range strings.FieldsSeq(readProc(pid, fmt.Sprintf("task/%d/children", thread))) {
			if child, err := strconv.Atoi(word); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}

func scanChildren() func(int) []int {
	children := map[int][]int{}
	for _, pid := range numberedEntries("/proc") {
		parent := int(readStat(pid).field(statParent))
		children[parent] = append(children[parent], pid)
	}
	return func(pid int) []int { return children[pid] }
}

// usage reads parents first, so that a child reaped meanwhile counts only once.
func usage(pids []int) (cpu time.Duration, memory int64) {
	const tick, forkedWithoutExec = 10 * time.Millisecond, 0x40
	stats := map[int64]stat{}
	for _, pid := range pids {
		s := readStat(pid)
		stats[int64(pid)] = s
		cpu += tick * time.Duration(s.field(statUser)+s.field(statSystem)+s.field(statChildUser)+s.field(statChildSystem))
		switch parent := stats[s.field(statParent)]; {
		case parent == nil || s.field(statFlags)&forkedWithoutExec == 0:
			memory += s.field(statResident) * int64(os.Getpagesize())
		case s.field(statVirtual) == parent.field(statVirtual) && s.field(statResident) == parent.field(statResident):
			// After vfork, it lives in its parent's memory.
		default:
			// After fork, it shares whatever neither has written since.
			_, rest, _ := strings.Cut(readProc(pid, "smaps_rollup"), "Private_Dirty:")
			memory += numberAt(strings.Fields(rest), 0) << 10
		}
	}
	return cpu, memory
}

func mainThreadWait(thread int) time.Duration {
	return time.Duration(numberAt(strings.Fields(readProc(thread, "schedstat")), 1))
}

// longestWait looks at every thread, as Java does not work on its first.
func longestWait(pids []int) (longest time.Duration) {
	for _, pid := range pids {
		for _, thread := range numberedEntries(procPath(pid, "task")) {
			longest = max(longest, mainThreadWait(thread))
		}
	}
	return longest
}
