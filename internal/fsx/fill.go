package fsx

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/ptoolkit/ptool/internal/hint"
)

// Fill has write fill a hidden folder, and moves its content into dir. That
// stays in place, because it may be a shell's current folder. A failure leaves
// nothing behind.
func Fill(dir string, write func(staging string) error) (err error) {
	const advice = "name a new or empty folder"
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return hint.With(fmt.Errorf("%s is not empty: it holds %q", Display(dir), entries[0].Name()), advice)
	} else if IsFile(dir) {
		return hint.With(fmt.Errorf("%s is a file", Display(dir)), advice)
	}
	var made, moved []string
	for above := dir; !IsDir(above); above = filepath.Dir(above) {
		if _, err := os.Lstat(above); err != nil {
			made = append(made, above)
		}
	}
	defer func() {
		if err == nil {
			return
		}
		for _, path := range moved {
			_ = os.RemoveAll(path)
		}
		for _, folder := range made {
			_ = os.Remove(folder)
		}
	}()
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(dir, ".ptool-staging-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := write(staging); err != nil {
		return err
	}
	entries, err := os.ReadDir(staging)
	for _, entry := range entries {
		if err := os.Rename(filepath.Join(staging, entry.Name()), filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
		moved = append(moved, filepath.Join(dir, entry.Name()))
	}
	return err
}
