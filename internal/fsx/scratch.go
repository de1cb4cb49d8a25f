package fsx

import (
	"errors"
	"os"
	"syscall"
)

// Open is [os.Open] for a regular file that is opened once for each test. It
// spares the five system calls with which os tries to poll it.
func Open(path string) (*os.File, error) { return open(path, syscall.O_RDONLY) }

// Recreate is [os.Create] for a scratch file that is written again and again.
// ext4 would write a truncated file to disk each time it is closed.
func Recreate(path string) (*os.File, error) {
	const flags = syscall.O_RDWR | syscall.O_CREAT | syscall.O_EXCL
	file, err := open(path, flags)
	if errors.Is(err, syscall.EEXIST) && syscall.Unlink(path) == nil {
		return open(path, flags)
	}
	return file, err
}

// Rewrite is [os.WriteFile] in the manner of [Recreate].
func Rewrite(path string, data []byte) error {
	file, err := Recreate(path)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func open(path string, flags int) (*os.File, error) {
	for {
		fd, err := syscall.Open(path, flags|syscall.O_CLOEXEC, 0o666)
		if err == nil {
			return os.NewFile(uintptr(fd), path), nil
		} else if !errors.Is(err, syscall.EINTR) {
			return nil, &os.PathError{Op: "open", Path: path, Err: err}
		}
	}
}
