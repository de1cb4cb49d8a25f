// Package lazy keeps the compiling of regular expressions out of ptool's
// start-up, which scripts pay for thousands of times.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles the pattern when it is first asked for.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
