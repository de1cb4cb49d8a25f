package fsx

import (
	"os"
	"path/filepath"
)

// IsDir reports whether path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsFile reports whether path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Resolve returns path if it is absolute, and else takes it as relative to dir.
func Resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Within reports whether path is dir or lies below it, by their names alone.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Display shortens an absolute path for a message, if it lies below the
// current folder.
func Display(path string) string {
	here, err := os.Getwd()
	if err != nil || !Within(here, path) {
		return path
	}
	relative, _ := filepath.Rel(here, path)
	return relative
}
