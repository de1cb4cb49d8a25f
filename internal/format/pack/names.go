package pack

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/suite"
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

var testNumber = lazy.Regexp(`^\d+-`)

// FlatTestNames names each test "sample/NNN-name" or "secret/NNN-group-name".
// The numbers have one width, so every judge's sorting keeps the order.
func FlatTestNames(tests []suite.Test) []string {
	width := max(3, len(strconv.Itoa(len(tests))))
	names, counts := make([]string, len(tests)), map[string]int{}
	for i, test := range tests {
		folder, name := "sample", testNumber().ReplaceAllString(path.Base(test.Name), "")
		if !test.Sample {
			folder = "secret"
			if test.Group != "" {
				name = test.Group + "-" + name
			}
		}
		counts[folder]++
		names[i] = folder + "/" + SafeName(fmt.Sprintf("%0*d-%s", width, counts[folder], name))
	}
	return names
}
