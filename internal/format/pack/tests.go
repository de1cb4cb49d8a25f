package pack

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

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

// Description returns a test's note and the command that made it, a line each.
func Description(test suite.Test) string {
	if test.Case == nil {
		return test.Command
	}
	return strings.TrimSpace(test.Case.Note + "\n" + test.Command)
}

// Shown returns what a statement shows in place of a sample's own files.
func Shown(test suite.Test) problem.Shown {
	if test.Case == nil {
		return problem.Shown{}
	}
	return test.Case.Shown
}
