// Package textfile reads files that people type, such as manifests and
// statements, so that a BOM or CRLF line ends make no difference.
//
// Test data is never read through it: there every byte counts.
package textfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size of the largest file that [Read] accepts.
const MaxSize = 8 << 20

// Read returns the file as UTF-8 text with LF line ends and no BOM.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(decoded(file), MaxSize+1))
	if err != nil {
		return "", err
	}
	if len(text) > MaxSize {
		return "", fmt.Errorf("%s is larger than %d MiB, the limit for a typed file", path, MaxSize>>20)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n"), nil
}

// ReadJSON decodes a result that a shell may have saved with a BOM, or as UTF-16.
// It may be of any size.
func ReadJSON(path string, value any) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return json.NewDecoder(decoded(file)).Decode(value)
}

func decoded(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

// Decode returns the content of a file as UTF-8 without a BOM.
func Decode(content []byte) []byte {
	// Neither the reader nor the decoder can fail.
	text, _ := io.ReadAll(decoded(bytes.NewReader(content)))
	return text
}
