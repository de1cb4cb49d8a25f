package problem

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/yamlx"
)

const wildcards = "*?["

// path returns the file or folder that node names, or "" if there is none.
func (r *manifestReader) path(node yamlx.Node) string {
	text := node.Text()
	if !node.Present() {
		return ""
	}
	path := fsx.Resolve(r.Dir, text)
	info, err := os.Stat(path)
	switch {
	case text == "":
		node.Reject("is empty", "give a path")
	case errors.Is(err, fs.ErrNotExist):
		node.Fail(hint.With(fmt.Errorf("%.200q does not exist", text), "%s", adviseOnMissing(text, path)))
	case err != nil:
		node.Fail(err)
	case !info.IsDir() && !info.Mode().IsRegular():
		node.Failf("%q is neither a file nor a folder", text)
	default:
		return path
	}
	return ""
}

func adviseOnMissing(text, path string) string {
	if strings.Contains(text, `\`) {
		return "separate folders with /"
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	if nearest, ok := hint.Nearest(filepath.Base(path), names); ok {
		return fmt.Sprintf("did you mean %q?", filepath.Join(filepath.Dir(filepath.Clean(text)), nearest))
	}
	return "paths are relative to the manifest's folder"
}

func (r *manifestReader) file(node yamlx.Node) string {
	path := r.path(node)
	if path != "" && fsx.IsDir(path) {
		node.Failf("%q is a folder, but a file is needed", node.Text())
	}
	return path
}

func (r *manifestReader) folder(node yamlx.Node) string {
	path := r.path(node)
	if path != "" && !fsx.IsDir(path) {
		node.Failf("%q is a file, but a folder is needed", node.Text())
	}
	return path
}

// glob returns what node matches in natural order, and whether it names a path
// literally. Wildcards pass over litter, and over what skip reports.
func (r *manifestReader) glob(node yamlx.Node, skip func(path string) bool) (matches []string, literal bool) {
	text := node.Text()
	if _, err := os.Stat(fsx.Resolve(r.Dir, text)); err == nil || !strings.ContainsAny(text, wildcards) {
		if path := r.path(node); path != "" {
			return []string{path}, true
		}
		return nil, true
	}
	if strings.Contains(text, "**") {
		node.Reject("holds **, which is not supported", "write one * for each level of folders")
		return nil, false
	}
	pattern := filepath.Clean(text)
	if !filepath.IsAbs(pattern) {
		pattern = filepath.Join(strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(r.Dir), pattern)
	}
	matches, err := filepath.Glob(pattern)
	if err != nil {
		node.Failf("%.200q: %w", text, err)
	}
	matches = slices.DeleteFunc(matches, func(path string) bool {
		return matchesLitter(filepath.Clean(text), path) || skip != nil && skip(path)
	})
	if len(matches) == 0 {
		node.Fail(hint.With(fmt.Errorf("%.200q matches nothing", text), "paths are relative to the manifest's folder"))
	}
	for _, path := range matches {
		if info, err := os.Stat(path); err != nil || !info.IsDir() && !info.Mode().IsRegular() {
			node.Failf("%q matches %s, which leads to no file or folder", text, fsx.Display(path))
		}
	}
	slices.SortFunc(matches, CompareNatural)
	return matches, false
}

// matchesLitter reports whether a wildcard of pattern stands for litter in path.
func matchesLitter(pattern, path string) bool {
	for ; strings.ContainsAny(pattern, wildcards); pattern, path = filepath.Dir(pattern), filepath.Dir(path) {
		if strings.ContainsAny(filepath.Base(pattern), wildcards) && IsLitter(filepath.Base(path)) {
			return true
		}
	}
	return false
}

// sibling returns the file that differs from path by its extension, or "".
func sibling(path, extension string) string {
	if other := strings.TrimSuffix(path, filepath.Ext(path)) + extension; other != path && fsx.IsFile(other) {
		return other
	}
	return ""
}
