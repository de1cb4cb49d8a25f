package program

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/lazy"
)

// wholeLibrary is the header that most contest programs start with. Parsing it
// takes most of their build.
const wholeLibrary = "bits/stdc++.h"

// headerEntry is the file from which the library is precompiled.
const headerEntry = "library.h"

// Anything but comments before the header, a macro or a pragma, can change its meaning.
var startsWithLibraryPattern = lazy.Regexp(`\A(?:\s|//[^\n]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*include[ \t]*(?:<bits/stdc\+\+\.h>|"bits/stdc\+\+\.h")`)

// canUsePrecompiled is true only where the header means what it does alone.
func (r *recipe) canUsePrecompiled() bool {
	s := r.snapshot
	if s.Language.Name != "cpp" || !strings.Contains(r.tool.version, "Free Software Foundation") ||
		!slices.Contains(r.command, "{includes}") || len(s.Include) > 0 || len(r.sources) != 1 {
		return false
	}
	usable := false
	for _, file := range s.Files {
		if strings.HasSuffix(file.Name, wholeLibrary) {
			return false
		}
		usable = usable || file.Name == r.sources[0] && startsWithLibraryPattern().MatchString(lineJoiner.Replace(string(withoutBOM(file.Content))))
	}
	return usable
}

// precompiledHeaders returns a folder in which g++ finds the library parsed, or
// "". One folder serves all programs that have the same compiler and flags.
func (b *Builder) precompiledHeaders(ctx context.Context, r *recipe) (string, error) {
	if !r.canUsePrecompiled() {
		return "", nil
	}
	key := cache.Key(append([]string{"precompiled", r.tool.path, r.tool.version}, r.command...)...)
	if !b.options.Precompile && !b.options.Cache.HasFolder(key) {
		return "", nil
	}
	dir, err := b.folder(ctx, key, func(dir string) error { return b.precompile(ctx, r, dir) })
	if err != nil {
		// The build needs no such folder, and meets any fault of the machine itself.
		return "", ctx.Err()
	}
	return filepath.Join(dir, sourceDir), nil
}

func (b *Builder) precompile(ctx context.Context, r *recipe, dir string) error {
	sources := filepath.Join(dir, sourceDir)
	header := &recipe{
		snapshot: &Snapshot{Language: r.snapshot.Language, Main: headerEntry}, tool: r.tool, sources: []string{headerEntry},
		command: slices.Insert(slices.Clone(r.command), max(0, slices.Index(r.command, "{sources}")), "-c", "-x", "c++-header"),
	}
	err := stage(sources, []File{
		{Name: headerEntry, Content: []byte("#include <" + wholeLibrary + ">\n")},
		// g++ opens this one if the header is included again.
		{Name: wholeLibrary, Content: []byte("#pragma GCC system_header\n#include_next <" + wholeLibrary + ">\n")},
	})
	if err != nil {
		return err
	}
	result, err := b.runCompiler(ctx, header, dir, "")
	if err != nil {
		return err
	}
	if !result.ExitedWith(0) {
		return fmt.Errorf("the compiler %s: %s", result.Ending(), result.Log)
	}
	// Builds search this folder, and must find nothing there that a plain one would miss.
	if err := os.Remove(filepath.Join(sources, headerEntry)); err != nil {
		return err
	}
	return os.Rename(filepath.Join(dir, programFile), filepath.Join(sources, wholeLibrary+".gch"))
}

// mayBlameHeaders reports whether a failed build's log is not the plain build's.
func mayBlameHeaders(log, headers string) bool {
	return slices.ContainsFunc([]string{filepath.Dir(headers), headerEntry, "PCH", "precompiled", "internal compiler error"}, func(word string) bool {
		return strings.Contains(log, word)
	})
}
