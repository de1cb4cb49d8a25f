// Package judge calls a problem's programs under their protocols and turns
// what they do into verdicts.
//
// A contestant is blamed only for what the contestant did: a jury program that
// crashes or talks nonsense gives FAIL or a [problem.Fault]. Results are cached
// by content. The package knows no test plan and no package format.
package judge

import (
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// An Engine holds what all problems of one command share.
type Engine struct {
	Cache   *cache.Cache
	Builder *program.Builder
	Sandbox *sandbox.Pool
	// Jobs is how many programs run at once.
	Jobs int
	// Spare is how many more may run while each takes only milliseconds. Starting
	// and ending such programs leaves gaps in which a processor would idle.
	Spare int
	// Fresh repeats every run instead of recalling it. Builds are still reused.
	Fresh bool

	mutex     sync.Mutex
	idleRooms []*room
	diskFull  atomic.Bool
}

// A File is test data or a program's output. With a zero Digest, nothing that
// depends on it is cached.
type File struct {
	Path   string
	Digest cache.Digest
}

// File digests the file at path.
func (e *Engine) File(path string) (File, error) {
	digest, err := e.Cache.FileDigest(path)
	return File{path, digest}, err
}

// A memo is the place in the cache of one result. The zero memo keeps nothing.
type memo struct {
	table *cache.Table
	key   cache.Digest
	fresh bool
}

// memo locates what a program gives for the files and further details.
func (e *Engine) memo(purpose string, owner cache.Digest, files []File, details ...string) memo {
	parts := make([]string, 0, len(files)+len(details))
	for _, file := range files {
		if file.Digest == (cache.Digest{}) {
			return memo{}
		}
		parts = append(parts, string(file.Digest[:]))
	}
	table := e.Cache.Table(cache.Key(rulesVersion, e.confinement(), purpose, string(owner[:])))
	return memo{table, cache.Key(append(parts, details...)...), e.Fresh}
}

// confinement is part of every key, since a denied access can change what any
// program gives.
func (e *Engine) confinement() string { return strconv.FormatBool(e.Sandbox.Unconfined) }

// rulesVersion is raised whenever this package or a standard comparison would
// judge the same run differently, so that earlier results are not recalled.
const rulesVersion = "2"

func (m memo) get(value any) bool { return m.table != nil && !m.fresh && m.table.Get(m.key, value) }

func (m memo) put(value any) {
	if m.table != nil {
		m.table.Put(m.key, value)
	}
}
