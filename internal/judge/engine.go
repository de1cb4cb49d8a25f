// Package judge calls a problem's programs under their protocols and turns
// what they do into verdicts.
//
// A contestant is blamed only for what the contestant did: a jury program that
// crashes or talks nonsense gives FAIL or a [problem.Fault]. Results are cached
// by content. The package knows no test plan and no package format.
package judge

import (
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
