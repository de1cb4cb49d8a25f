package judge

import (
	"strconv"

	"github.com/ptoolkit/ptool/internal/cache"
)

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
