package importer

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
)

// fill has write fill a hidden folder, and moves its content into dir. That
// stays in place, because it may be a shell's current folder.
func fill(dir string, write func(staging string) error) (err error) {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 || fsx.IsFile(dir) {
		return hint.With(fmt.Errorf("%s exists, and is not an empty folder", fsx.Display(dir)), "give --out a new or empty folder")
	}
	var made, moved []string
	for above := dir; !fsx.IsDir(above); above = filepath.Dir(above) {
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
	staging, err := os.MkdirTemp(dir, ".ptool-import-")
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
