package polygon

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/crlf"
	"github.com/ptoolkit/ptool/internal/fsx"
)

// A converter keeps converted copies of files in the cache.
type converter struct {
	ctx   context.Context
	store *cache.Cache
	// sawCRLF says that the package was made for Windows.
	sawCRLF bool
}

// withLF returns path itself if the file needs no change.
func (c *converter) withLF(path string) (string, error) {
	digest, err := c.store.FileDigest(path)
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	table, hasCRLF := c.store.Table(cache.Key("has CRLF")), false
	if !table.Get(digest, &hasCRLF) {
		left, err := io.Copy(io.Discard, crlf.NewReader(file))
		if err != nil {
			return "", err
		}
		size, err := file.Seek(0, io.SeekCurrent)
		if err != nil {
			return "", err
		}
		hasCRLF = left < size
		table.Put(digest, hasCRLF)
	}
	if !hasCRLF {
		return path, nil
	}
	c.sawCRLF = true
	dir, err := c.store.Folder(c.ctx, cache.Key("with LF", path, digest.String()), func(dir string) error {
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			return err
		}
		return fsx.Stage(filepath.Join(dir, filepath.Base(path)), crlf.NewReader(file), 0o666)
	})
	return filepath.Join(dir, filepath.Base(path)), err
}

// inUTF8 converts a statement, and copies the files beside it, such as images.
// It records each copy in originals.
func (c *converter) inUTF8(path string, charset encoding.Encoding, originals map[string]string) (string, error) {
	entries, err := os.ReadDir(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	var files []string
	key := []string{"in UTF-8", path, fmt.Sprint(charset)}
	for _, entry := range entries {
		if file := filepath.Join(filepath.Dir(path), entry.Name()); fsx.IsFile(file) {
			digest, err := c.store.FileDigest(file)
			if err != nil {
				return "", err
			}
			files, key = append(files, file), append(key, file, digest.String())
		}
	}
	dir, err := c.store.Folder(c.ctx, cache.Key(key...), func(dir string) error {
		for _, file := range files {
			if err := fsx.StageCopy(filepath.Join(dir, filepath.Base(file)), file, 0o666); err != nil {
				return err
			}
		}
		source, err := os.Open(path)
		if err != nil {
			return err
		}
		defer source.Close()
		return fsx.Stage(filepath.Join(dir, filepath.Base(path)), charset.NewDecoder().Reader(source), 0o666)
	})
	for _, file := range files {
		originals[filepath.Join(dir, filepath.Base(file))] = file
	}
	return filepath.Join(dir, filepath.Base(path)), err
}
