package sandbox

import (
	"encoding/binary"
	"strconv"

	"golang.org/x/sys/unix"
)

// rightsKey is equal for runs that [newGuard] would confine alike, or empty.
// Landlock knows a file by its inode, whose number cannot pass to another file
// while a guard holds it open.
func rightsKey(job *request, stdin, stdout int) string {
	if !job.confined {
		return "unconfined"
	}
	if len(streamGrants(job, stdin, stdout)) > 0 {
		return ""
	}
	key := strconv.AppendBool(strconv.AppendBool(nil, job.Access.ReadAll), job.Explain)
	for _, wish := range wishes(job) {
		key = binary.AppendUvarint(key, uint64(len(wish.paths)))
		for _, path := range wish.paths {
			// A missing file gets no grant, and has inode 0.
			var stat unix.Stat_t
			if path != "" {
				_ = unix.Stat(path, &stat)
			}
			key = binary.AppendUvarint(binary.AppendUvarint(key, stat.Dev), stat.Ino)
		}
	}
	return string(key)
}

// streamGrants are needed because opening /dev/stdin or /dev/stdout opens the
// file behind it anew.
func streamGrants(job *request, stdin, stdout int) (grants []grant) {
	if job.hasStdin && !job.Access.ReadAll && !isNameless(stdin) && !isFolder(stdin) {
		grants = append(grants, grant{stdin, unix.LANDLOCK_ACCESS_FS_READ_FILE})
	}
	if job.hasStdout && job.StdoutDir == "" && !isNameless(stdout) {
		grants = append(grants, grant{stdout, streamRights})
	}
	return grants
}

// isNameless is true of a pipe and of a file in memory, which Landlock ignores.
func isNameless(fd int) bool {
	var stat unix.Statfs_t
	return fd == stdinCopy || unix.Fstatfs(fd, &stat) == nil && stat.Type == unix.PIPEFS_MAGIC
}

// stdinCopy is the descriptor that copyStdin last gave, while it is open.
var stdinCopy = -1

// copyStdin puts a small input in memory, where it needs no rule of its own and
// so no cell of its own. If it cannot, it returns the descriptor as it is.
func copyStdin(job *request, fd int) (_ int, release func()) {
	const largest = 256 << 10
	var stat unix.Stat_t
	if !job.confined || job.Access.ReadAll || job.Explain || unix.Fstat(fd, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFREG || stat.Size > largest {
		return fd, func() {}
	}
	offset, err := unix.Seek(fd, 0, unix.SEEK_CUR)
	if offset != 0 || err != nil || stat.Size == 0 {
		return fd, func() {}
	}
	memory, err := unix.MemfdCreate("stdin", unix.MFD_CLOEXEC)
	if err != nil {
		return fd, func() {}
	}
	defer unix.Close(memory)
	if copied, _ := unix.Sendfile(memory, fd, &offset, int(stat.Size)+1); int64(copied) != stat.Size {
		return fd, func() {}
	}
	// The program gets it for reading only, as it would the file.
	if stdinCopy, err = unix.Open("/proc/self/fd/"+strconv.Itoa(memory), unix.O_RDONLY|unix.O_CLOEXEC, 0); err != nil {
		return fd, func() {}
	}
	return stdinCopy, func() {
		unix.Close(stdinCopy)
		stdinCopy = -1
	}
}
