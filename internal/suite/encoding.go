package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/judge"
)

// EncodingFault says how a file differs from the plain text that judges expect,
// or returns "". It holds whatever the validators let through.
func EncodingFault(jury *judge.Jury, file judge.File) (string, error) {
	table := jury.Engine.Cache.Table(cache.Key("encoding faults", jury.Problem.Dir))
	var fault string
	if table.Get(file.Digest, &fault) {
		return fault, nil
	}
	content, err := fsx.Open(file.Path)
	if err != nil {
		return "", err
	}
	defer content.Close()
	if fault, err = scanEncoding(content); err == nil && file.Digest != (cache.Digest{}) {
		table.Put(file.Digest, fault)
	}
	return fault, err
}

var scanBuffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

func scanEncoding(content io.Reader) (string, error) {
	pooled := scanBuffers.Get().(*[64 << 10]byte)
	defer scanBuffers.Put(pooled)
	buffer := pooled[:]
	for line, first := 1, true; ; first = false {
		n, err := io.ReadFull(content, buffer)
		block := buffer[:n]
		switch at := bytes.IndexByte(block, '\r'); {
		case first && (bytes.HasPrefix(block, []byte("\xff\xfe")) || bytes.HasPrefix(block, []byte("\xfe\xff"))):
			return "is saved as UTF-16; save it as UTF-8", nil
		case first && bytes.HasPrefix(block, []byte("\xef\xbb\xbf")):
			return "starts with a byte order mark (BOM); save it without one", nil
		case at >= 0:
			line += bytes.Count(block[:at], []byte("\n"))
			return fmt.Sprintf("has a Windows line end (CRLF) or a carriage return on line %d; save it with LF line ends", line), nil
		case bytes.IndexByte(block, 0) >= 0:
			return "holds NUL bytes, as UTF-16 does; save it as UTF-8", nil
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return "", nil
		case err != nil:
			return "", err
		}
		line += bytes.Count(block, []byte("\n"))
	}
}
