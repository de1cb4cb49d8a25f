// Package fsx holds the file operations that several packages share. What it
// writes appears whole or not at all.
package fsx

import (
	"bytes"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// WriteFile replaces path atomically, creating missing parent folders.
func WriteFile(path string, data []byte) error { return Replace(path, bytes.NewReader(data)) }

// Replace is [WriteFile] for a stream.
func Replace(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)),
		renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer func() { _ = pending.Cleanup() }()
	if _, err := io.Copy(pending, content); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}

// Stage writes a file inside a folder that nobody reads yet, creating missing
// parent folders. It is not atomic: the folder is put in place as a whole.
func Stage(path string, content io.Reader, mode os.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	if _, err := io.Copy(file, content); err != nil {
		file.Close()
		return err
	}
	return file.Close()
}

// StageCopy is [Stage] with the content of the file at source.
func StageCopy(path, source string, mode os.FileMode) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	return Stage(path, file, mode)
}
