// Package archive writes and unpacks zip files.
//
// The same entries give the same bytes, whatever their order, the clock or the
// umask, and files are streamed. Unpacking touches nothing outside its folder.
// The package knows nothing of problems or judges.
package archive

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"
)

// An Entry is a file in a zip or, if its Name ends in a slash, a folder.
type Entry struct {
	Name string
	// Path names the file that holds the content. If empty, Content does.
	Path       string
	Content    []byte
	Executable bool
}

// epoch is late enough to be a valid zip time in every time zone.
var epoch = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Write writes the entries as a zip, sorted by name. Folders get an entry only
// if one is given.
func Write(ctx context.Context, out io.Writer, entries []Entry, progress func(done, total int)) error {
	entries = slices.SortedFunc(slices.Values(entries), func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	compressor, err := flate.NewWriter(nil, flate.DefaultCompression)
	if err != nil {
		return err
	}
	writer := zip.NewWriter(out)
	writer.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) {
		compressor.Reset(to)
		return compressor, nil
	})
	buffer := make([]byte, 64<<10)
	for i, entry := range entries {
		if !fs.ValidPath(strings.TrimSuffix(entry.Name, "/")) {
			return fmt.Errorf("%q cannot name a file in a zip", entry.Name)
		}
		if i > 0 && entries[i-1].Name == entry.Name {
			return fmt.Errorf("two files would both be %s in the zip", entry.Name)
		}
		if err := entry.write(ctx, writer, buffer); err != nil {
			return fmt.Errorf("pack %s: %w", entry.Name, err)
		}
		progress(i+1, len(entries))
	}
	return writer.Close()
}

func (e Entry) write(ctx context.Context, writer *zip.Writer, buffer []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	header := &zip.FileHeader{Name: e.Name, Method: zip.Deflate, Modified: epoch}
	header.SetMode(e.mode())
	to, err := writer.CreateHeader(header)
	if err != nil {
		return err
	}
	if e.Path == "" {
		_, err = to.Write(e.Content)
		return err
	}
	file, err := os.Open(e.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.CopyBuffer(to, interruptible{ctx, file}, buffer)
	return err
}

func (e Entry) mode() fs.FileMode {
	switch {
	case strings.HasSuffix(e.Name, "/"):
		return fs.ModeDir | 0o755
	case e.Executable:
		return 0o755
	}
	return 0o644
}

// interruptible lets Ctrl-C stop the copy of a large file.
type interruptible struct {
	ctx    context.Context
	reader io.Reader
}

func (r interruptible) Read(buffer []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.reader.Read(buffer)
}
