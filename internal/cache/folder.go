package cache

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/ptoolkit/ptool/internal/fsx"
)

// A seal lists what a folder held when it was complete. It is written last.
type seal []sealedFile

type sealedFile struct {
	Name       string
	Digest     Digest
	Executable bool
}

// Folder returns the folder stored under key, calling fill to make it if it is
// missing or damaged. The folder is filled where it will stay, because build
// scripts record their own path. Callers must not change it afterwards.
func (c *Cache) Folder(ctx context.Context, key Digest, fill func(dir string) error) (string, error) {
	entry := c.path(foldersDir, key)
	dir, sealPath := filepath.Join(entry, "files"), filepath.Join(entry, "seal")
	if c.isIntact(dir, sealPath) {
		markUsed(entry)
		return dir, nil
	}
	if err := os.MkdirAll(entry, 0o700); err != nil {
		return "", err
	}
	lock, err := fsx.NewLock(entry)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if err := lock.Exclusive(ctx); err != nil {
		return "", err
	}
	if c.isIntact(dir, sealPath) {
		return dir, nil
	}
	c.grown.Store(true)
	if err := fsx.Empty(entry); err != nil {
		return "", err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return "", err
	}
	if err := fill(dir); err != nil {
		_ = fsx.RemoveAll(dir)
		return "", err
	}
	return dir, c.writeSeal(dir, sealPath)
}

// HasFolder reports whether a folder was ever completed under key.
func (c *Cache) HasFolder(key Digest) bool {
	return fsx.IsFile(filepath.Join(c.path(foldersDir, key), "seal"))
}

func (c *Cache) describe(dir, name string) (sealedFile, error) {
	var stat unix.Stat_t
	digest, err := c.digestAndStat(filepath.Join(dir, name), &stat)
	return sealedFile{name, digest, stat.Mode&0o100 != 0}, err
}

func (c *Cache) writeSeal(dir, sealPath string) error {
	var files seal
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		file, err := c.describe(dir, name)
		files = append(files, file)
		return err
	})
	if err != nil {
		return err
	}
	text, err := json.Marshal(files)
	if err != nil {
		return err
	}
	// A torn seal is not JSON, and so reads as a miss.
	return os.WriteFile(sealPath, text, 0o600)
}

func (c *Cache) isIntact(dir, sealPath string) bool {
	var files seal
	text, err := os.ReadFile(sealPath)
	if err != nil || json.Unmarshal(text, &files) != nil {
		return false
	}
	for _, sealed := range files {
		if found, err := c.describe(dir, sealed.Name); err != nil || found != sealed {
			return false
		}
	}
	return fsx.IsDir(dir)
}
