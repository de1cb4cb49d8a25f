package polygon

import (
	"fmt"
	"math"
	"strings"

	format "github.com/ptoolkit/ptool/internal/format/polygon"
	"github.com/ptoolkit/ptool/internal/hint"
)

const mebibyte = 1 << 20

// admit lists everything in a package that the API would refuse or change.
func admit(d *format.Descriptor) error {
	var faults []string
	require := func(holds bool, text string, args ...any) {
		if !holds {
			faults = append(faults, fmt.Sprintf(text, args...))
		}
	}
	sets := d.Judging.Testsets
	require(len(sets) == 1 && sets[0].Name == format.MainTestset, "there must be one test set, named %q", format.MainTestset)
	for _, set := range sets {
		least, most, step := format.LeastTime.Milliseconds(), format.MostTime.Milliseconds(), format.TimeStep.Milliseconds()
		require(set.TimeLimit >= least && set.TimeLimit <= most && set.TimeLimit%step == 0,
			"the time limit is %d ms, but must be a multiple of %d from %d to %d", set.TimeLimit, step, least, most)
		require(set.MemoryLimit >= format.LeastMemory*mebibyte && set.MemoryLimit <= format.MostMemory*mebibyte && set.MemoryLimit%mebibyte == 0,
			"the memory limit is %g MiB, but must be a whole number from %d to %d", float64(set.MemoryLimit)/mebibyte, format.LeastMemory, format.MostMemory)
		require(len(set.Tests) <= format.MostTests, "there are %d tests, but at most %d fit", len(set.Tests), format.MostTests)
		for i, test := range set.Tests {
			if test.Points != nil && !inHundredths(float64(*test.Points)) {
				require(false, "test %d is worth %v points, but points must be in [0, 10^9) with at most two decimals", i+1, *test.Points)
				break
			}
		}
	}
	require(d.Assets.Checker != nil, "there is no checker")
	require(len(d.Assets.Validators) <= 1, "there are %d validators, but only one can be set", len(d.Assets.Validators))
	require(d.Judging.RunCount <= 1, "solutions run %d times, which no documented call can set", d.Judging.RunCount)
	require(d.Assets.Scorer == nil, "there is a scorer, which no documented call can set")
	if len(faults) == 0 {
		return nil
	}
	return hint.With(fmt.Errorf("the problem does not fit Polygon's API:\n  %s", strings.Join(faults, "\n  ")),
		"change the problem, or take the zip from `ptool export --format polygon`")
}

func inHundredths(points float64) bool {
	return points >= 0 && points < 1e9 && math.Abs(points-math.Round(points*100)/100) < 1e-9
}
