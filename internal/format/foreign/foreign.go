// Package foreign holds what the readers of all formats share.
//
// After [CheckLinks], no link in a package leads out of its boundary, so no other
// part of a reader needs to care. The package knows no format's layout.
package foreign

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Resolve returns the ID of the package in dir, and its absolute path with
// every link resolved. The ID is the name by which the folder was reached.
func Resolve(dir string) (id, resolved string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return "", "", err
	}
	resolved, err = filepath.EvalSymlinks(dir)
	return filepath.Base(dir), resolved, err
}

// Some names the first few of many places that share a cause.
func Some(places []string) string {
	const shown = 3
	if len(places) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(places[:shown], ", "), len(places)-shown)
	}
	return strings.Join(places, ", ")
}
