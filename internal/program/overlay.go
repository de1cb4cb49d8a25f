package program

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
)

var constantReferencePattern = lazy.Regexp(`\{\{[A-Za-z_]\w*(\.[A-Za-z_]\w*)?\}\}`)

// substitute replaces {{name}}, and leaves a name that is no constant as it
// is, since {{x}} is also ordinary code.
func substitute(content []byte, constants map[string]string) []byte {
	if isBinary(content) || !bytes.Contains(content, []byte("{{")) {
		return content
	}
	return constantReferencePattern().ReplaceAllFunc(content, func(reference []byte) []byte {
		name := string(reference[2 : len(reference)-2])
		for _, key := range []string{name, strings.TrimSuffix(name, ".value"), name + ".value"} {
			if value, ok := constants[key]; ok {
				return []byte(value)
			}
		}
		return reference
	})
}

// extraFolder picks the folder of [Source.Extra] for the program, or "".
func (c *collection) extraFolder(extra map[string]string) string {
	// PyPy has no code of its own in a package, and takes Python's folder.
	for _, wanted := range []*Language{c.language, c.table.ofFile(c.main)} {
		for _, name := range slices.Sorted(maps.Keys(extra)) {
			if language, err := c.table.Named(name); err == nil && language == wanted {
				return extra[name]
			}
		}
	}
	return extra["default"]
}

// layOver puts the files of the folder from into dir, in place of any there.
func (c *collection) layOver(dir, from string) error {
	from, err := filepath.Abs(from)
	if err != nil {
		return err
	}
	names, err := c.listTree(from)
	if err != nil {
		return err
	}
	for _, name := range names {
		place := filepath.Join(dir, name)
		if old := c.members[place]; old != nil {
			delete(c.members, place)
			c.unscanned = slices.DeleteFunc(c.unscanned, func(m *member) bool { return m == old })
		}
		if err := c.add(place, filepath.Join(from, name)); err != nil {
			return err
		}
		if !c.language.owns(name) {
			c.data[name] = c.members[place].Content
		} else if c.language.nested || filepath.Base(name) == name {
			c.sources = appendNew(c.sources, place)
		}
	}
	for _, entry := range c.language.Entries {
		// A driver may lie in a folder, so that no solution's file can replace it.
		if i := slices.IndexFunc(names, func(name string) bool { return filepath.Base(name) == entry }); i >= 0 {
			if c.main = filepath.Join(dir, names[i]); slices.Contains(names, entry) {
				c.main = filepath.Join(dir, entry)
			}
			c.sources = appendNew(c.sources, c.main)
			break
		}
	}
	return nil
}
