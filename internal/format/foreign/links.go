package foreign

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
)

// Enclosing returns the nearest folder from dir upwards that holds one of the
// marks, or "".
func Enclosing(dir string, marks ...string) string {
	for above := dir; above != filepath.Dir(above); above = filepath.Dir(above) {
		for _, mark := range marks {
			if _, err := os.Lstat(filepath.Join(above, mark)); err == nil {
				return above
			}
		}
	}
	return ""
}

// CheckLinks refuses a link in or below dir that leads out of the boundary. One
// that leads to nothing is refused if isNeeded says so of its slash path from
// dir. Git's folder and ptool's own are passed over.
func CheckLinks(dir, boundary string, isNeeded func(place string) bool) error {
	seen := map[string]bool{}
	var visit func(folder, dir string) error
	visit = func(folder, dir string) error {
		if seen[dir] {
			return nil
		}
		seen[dir] = true
		files, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		for _, file := range files {
			place, target := path.Join(folder, file.Name()), filepath.Join(dir, file.Name())
			if place == ".git" || place == "build" {
				continue
			}
			isLink := file.Type()&fs.ModeSymlink != 0
			if isLink {
				switch target, err = filepath.EvalSymlinks(target); {
				case err != nil && isNeeded(place):
					return hint.With(fmt.Errorf("%s: the link leads to nothing", place), "put the file in its place")
				case err != nil:
					continue
				case !fsx.Within(boundary, target):
					return hint.With(fmt.Errorf("%s: the link leads out of the package and its repository, to %s", place, target), "put a copy in its place")
				}
			}
			if file.IsDir() || isLink && fsx.IsDir(target) {
				if err := visit(place, target); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return visit("", dir)
}
