package pack

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
)

var unsafeInName = lazy.Regexp(`^[^a-zA-Z0-9_]|[^a-zA-Z0-9_.-]`)

// SafeName returns a file name that every judge and shell takes as it stands.
func SafeName(name string) string {
	const longest = 200
	name = unsafeInName().ReplaceAllString(name, "_")
	if len(name) > longest {
		name = name[:longest/2] + name[len(name)-longest/2:]
	}
	return cmp.Or(name, "_")
}

// Names hands out the file names of one folder. They differ by more than
// letter case, since a zip may be unpacked where case does not count.
type Names map[string]bool

// Take returns the safe form of name, numbered if that is taken.
func (n Names) Take(name string) string {
	name = SafeName(name)
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	for number := 2; n[strings.ToLower(name)]; number++ {
		name = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
	n[strings.ToLower(name)] = true
	return name
}
