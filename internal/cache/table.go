package cache

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/ptoolkit/ptool/internal/fsx"
)

// A Table holds many small results that are used together, such as one
// program's runs, in one file: a thousand rows cost one read.
//
// The file is a log of lines "CHECKSUM KEY JSON", in which the last row for a
// key wins. Each is appended whole and starts with a newline, so a row
// torn by a crash or a full disk cannot spoil the next.
type Table struct {
	cache *Cache
	path  string
	load  sync.Once

	mutex sync.RWMutex
	rows  map[Digest][]byte
	// unwritten holds the lines since the last write, which was at written.
	unwritten []byte
	written   time.Time
}

const (
	checksumDigits = 8
	keyEnd         = checksumDigits + 1 + 2*len(Digest{})
	// maxTableSize bounds the time to load a table that has grown for months.
	maxTableSize = 32 << 20
)

// Table returns the table of the given name, which may be empty.
func (c *Cache) Table(name Digest) *Table {
	table, ok := c.tables.Load(name)
	if !ok {
		table, _ = c.tables.LoadOrStore(name, &Table{cache: c, path: c.path(tablesDir, name)})
	}
	return table.(*Table)
}

// Get decodes the row for key into value, and reports whether there is one.
func (t *Table) Get(key Digest, value any) bool {
	t.load.Do(t.read)
	t.mutex.RLock()
	row, ok := t.rows[key]
	t.mutex.RUnlock()
	return ok && json.Unmarshal(row, value) == nil
}

// Put stores a row. A failure to write only costs a later run its hit.
func (t *Table) Put(key Digest, value any) {
	row, err := json.Marshal(value)
	if err != nil {
		return
	}
	t.load.Do(t.read)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if bytes.Equal(t.rows[key], row) {
		return
	}
	t.rows[key] = row
	t.unwritten = appendLine(t.unwritten, key, row)
	// A killed process loses only rows that came in quick succession, and so were cheap.
	if time.Since(t.written) > 100*time.Millisecond {
		t.write()
	}
}

func appendLine(log []byte, key Digest, row []byte) []byte {
	body := append(append(hex.AppendEncode(nil, key[:]), ' '), row...)
	return fmt.Appendf(log, "\n%08x %s", crc32.ChecksumIEEE(body), body)
}

// write is called with the mutex held.
func (t *Table) write() {
	if len(t.unwritten) == 0 {
		return
	}
	if log, err := os.OpenFile(t.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = log.Write(t.unwritten)
		log.Close()
		t.cache.grown.Store(true)
	}
	t.unwritten, t.written = t.unwritten[:0], time.Now()
}

func (t *Table) read() {
	content, _ := os.ReadFile(t.path)
	lines := bytes.Count(content, []byte("\n"))
	t.rows = make(map[Digest][]byte, min(lines, len(content)/keyEnd))
	if len(content) > maxTableSize {
		_ = os.Remove(t.path)
	}
	markUsed(t.path)
	for line := range bytes.SplitSeq(content, []byte("\n")) {
		if len(line) <= keyEnd {
			continue
		}
		checksum, err := strconv.ParseUint(string(line[:checksumDigits]), 16, 32)
		if err != nil || uint32(checksum) != crc32.ChecksumIEEE(line[checksumDigits+1:]) {
			continue
		}
		var key Digest
		if _, err := hex.Decode(key[:], line[checksumDigits+1:keyEnd]); err == nil {
			t.rows[key] = line[keyEnd+1:]
		}
	}
	if lines > 2*len(t.rows)+100 && len(content) <= maxTableSize {
		t.compact()
	}
}

// compact drops the rows that later ones replaced. What another process appends
// meanwhile is lost, which only costs it a hit.
func (t *Table) compact() {
	var log []byte
	for key, row := range t.rows {
		log = appendLine(log, key, row)
	}
	_ = fsx.WriteFile(t.path, log)
}

func (t *Table) close() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.write()
}
