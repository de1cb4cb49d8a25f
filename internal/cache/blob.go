package cache

import (
	"bytes"
	"io"
	"os"

	"github.com/ptoolkit/ptool/internal/fsx"
)

// A Blob is a program's output. A small one is carried whole, so that it costs
// no file of its own.
type Blob struct {
	Digest Digest
	Size   int64
	Inline []byte `json:",omitempty"`
}

const maxInline = 1 << 10

// Keep stores the file at path, which lies in a [Cache.TempDir]. A large file
// is moved; the returned path is where the content now lies.
func (c *Cache) Keep(path string) (Blob, string, error) {
	file, err := fsx.Open(path)
	if err != nil {
		return Blob{}, "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Blob{}, "", err
	}
	blob := Blob{Size: info.Size()}
	if blob.Size <= maxInline {
		blob.Inline = make([]byte, blob.Size)
		_, err = io.ReadFull(file, blob.Inline)
		blob.Digest = Sum(blob.Inline)
		return blob, path, err
	}
	if blob.Digest, err = SumFile(path); err != nil {
		return Blob{}, "", err
	}
	c.grown.Store(true)
	stored := c.path(blobsDir, blob.Digest)
	return blob, stored, os.Rename(path, stored)
}

// Locate returns the path of a file with the blob's content, writing spare if
// the blob has no file of its own. It reports false for a lost or damaged blob.
func (c *Cache) Locate(blob Blob, spare string) (string, bool) {
	if blob.Size <= maxInline {
		return spare, fsx.Rewrite(spare, blob.Inline) == nil
	}
	return c.path(blobsDir, blob.Digest), c.isStored(blob)
}

// OpenBlob returns the blob's content, or false if it is lost or damaged.
func (c *Cache) OpenBlob(blob Blob) (io.ReadCloser, bool) {
	if blob.Size <= maxInline {
		return io.NopCloser(bytes.NewReader(blob.Inline)), true
	}
	if !c.isStored(blob) {
		return nil, false
	}
	file, err := os.Open(c.path(blobsDir, blob.Digest))
	return file, err == nil
}

func (c *Cache) isStored(blob Blob) bool {
	path := c.path(blobsDir, blob.Digest)
	markUsed(path)
	digest, err := c.FileDigest(path)
	return err == nil && digest == blob.Digest
}
