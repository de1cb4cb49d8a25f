package standard

import (
	_ "embed" // for the C++ source
	"fmt"
	"math"
	"strconv"

	"github.com/ptoolkit/ptool/internal/lazy"
)

//go:embed cpp/compare.cpp
var cppSource []byte

// cppOptions matches the block of cppSource that an export replaces.
var cppOptions = lazy.Regexp(`(?s)// Options: .*// End of options\.`)

// CPlusPlus returns a checker that gives the verdicts of Compare, as one C++11
// file that needs only the standard library. It speaks the Kattis protocol if
// its third argument is a folder, and testlib's otherwise. The comparison must
// pass Validate.
func (c Comparison) CPlusPlus() []byte {
	options := fmt.Appendf(nil, `// Options: %s.
const bool kIgnoreCase = %t;
const bool kStrictSpace = %t;
const bool kLines = %t;
const bool kYesNo = %t;
const double kAbsolute = %s;
const double kRelative = %s;
// End of options.`,
		c, c.foldsCase(), c.countsSpace(), c.Kind == Lines, c.Kind == YesNo,
		cppTolerance(c.Absolute), cppTolerance(c.Relative))
	return cppOptions().ReplaceAllLiteral(cppSource, options)
}

func cppTolerance(tolerance *float64) string {
	if tolerance == nil {
		return "kUnset"
	}
	return strconv.FormatFloat(math.Abs(*tolerance), 'e', -1, 64)
}
