// Package config reads the user's own settings, which hold for every problem:
// languages, include folders and the size of the cache.
//
// An absent file gives the defaults. A file with a mistake gives an error that
// names the line, and is never partly used.
//
// The package knows nothing of any one problem.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/yamlx"
)

// A Config is the settings, with defaults filled in.
type Config struct {
	Languages program.Table
	// Include lists the absolute folders of $PTOOL_INCLUDE, then the file's.
	Include   []string
	CacheSize int64
}

// Path returns where the file is looked for, or "" if there is no such place.
func Path() string {
	if path := os.Getenv("PTOOL_CONFIG"); path != "" {
		return path
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "ptool", "config.yaml")
}

// Load reads the file at [Path], and the environment.
func Load() (*Config, error) {
	c := &Config{Languages: program.Languages(), CacheSize: cache.DefaultLimit}
	for _, dir := range filepath.SplitList(os.Getenv("PTOOL_INCLUDE")) {
		if dir == "" {
			continue
		}
		dir, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		c.Include = append(c.Include, dir)
	}
	if Path() == "" {
		return c, nil
	}
	path, err := filepath.Abs(Path())
	if err != nil {
		return nil, err
	}
	document, err := yamlx.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	if err != nil {
		return nil, err
	}
	reader{c, filepath.Dir(path)}.read(document.Root())
	if err := document.Err(); err != nil {
		return nil, err
	}
	return c, nil
}

// A reader fills a Config from a file in dir.
type reader struct {
	*Config
	dir string
}

func (r reader) read(root yamlx.Node) {
	top := root.Mapping(yamlx.Keys{"languages", "include", "cache"})
	r.Include = append(r.Include, r.paths(top.Get("include"))...)
	if node := top.Get("cache").Mapping(yamlx.Keys{"size"}).Get("size"); node.Present() {
		r.CacheSize = size(node)
	}
	for _, row := range top.Get("languages").Pairs() {
		r.language(row)
	}
}

func size(node yamlx.Node) int64 {
	bytes, err := problem.ParseSize(node.Text())
	node.Fail(err)
	return bytes
}

// path reads a path that is absolute, starts with ~/ or is relative to the file.
func (r reader) path(node yamlx.Node) string {
	path := node.Text()
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			node.Fail(fmt.Errorf("cannot expand %s: %w", path, err))
		}
		return filepath.Join(home, rest)
	}
	return fsx.Resolve(r.dir, path)
}

func (r reader) paths(node yamlx.Node) (paths []string) {
	for _, item := range node.OneOrMore() {
		paths = append(paths, r.path(item))
	}
	return paths
}
