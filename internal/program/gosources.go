package program

import (
	"go/build"
	"path"
	"slices"
)

// GoSources returns the files of a Go program's main package as a build would
// see them, the generated ones included, and those of kit. It needs no compiler.
func (b *Builder) GoSources(snapshot *Snapshot, role Role) (own, kit []File, err error) {
	target := build.Default
	target.CgoEnabled = false
	r := &recipe{snapshot: snapshot, sources: snapshot.sources()}
	if err := r.makeMainPackage(role, target); err != nil {
		return nil, nil, err
	}
	own = slices.DeleteFunc(r.files, func(file File) bool { return !slices.Contains(r.sources, file.Name) || path.Ext(file.Name) != ".go" })
	kit, err = readGoFolder(b.options.Files, "kit")
	return own, kit, err
}
