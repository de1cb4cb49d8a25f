package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/shell"
	"github.com/ptoolkit/ptool/internal/shrink"
	"github.com/ptoolkit/ptool/internal/suite"
)

// An Input is a candidate, which may be invalid.
type Input struct {
	// Data is nil if the source had nothing to give.
	Data   []byte
	Origin string
}

// A source makes its turn-th input.
type source struct {
	name string
	draw func(ctx context.Context, random *rand.Rand, turn int) (Input, error)
}

// The sizes of the largest tests that are mutated and stretched.
const (
	maxMutated   = 16 << 20
	maxStretched = 1 << 20
)

// Sources names where inputs come from.
func (b *Bench) Sources() (names []string) {
	for _, s := range b.sources {
		names = append(names, s.name)
	}
	return names
}

// Draw returns the i-th input of a seed. The sources take turns, and each starts
// with small inputs.
func (b *Bench) Draw(ctx context.Context, seed int64, i int) (Input, error) {
	if len(b.sources) == 0 {
		return Input{}, nil
	}
	return b.sources[i%len(b.sources)].draw(ctx, rand.New(rand.NewPCG(uint64(seed), uint64(i))), i/len(b.sources))
}

// size draws from 0 (tiny) to 1 (full). Its reach grows with the turn, and small
// sizes stay the most common, as they are the cheapest to try.
func size(random *rand.Rand, turn int) float64 {
	const turnsToFullSize = 100
	return min(1, float64(turn+1)/turnsToFullSize) * math.Pow(random.Float64(), 2)
}

// among picks from a list that is sorted by size.
func among[T any](sorted []T, random *rand.Rand, turn int) T {
	return sorted[random.IntN(min(len(sorted), 1+turn/2))]
}

// wantsExtreme is true now and then, once small inputs have had their chance.
func wantsExtreme(turn int) bool { return turn%8 == 7 }

func (b *Bench) findSources(set *suite.Set) error {
	sizes := map[string]int64{}
	var tests []suite.Test
	for _, test := range set.Tests {
		info, err := os.Stat(test.Input.Path)
		if err != nil {
			return err
		}
		// The validators decide whether another group's inputs fit this one.
		if sizes[test.Name] = info.Size(); b.Guarded() || test.Group == b.Test.Group {
			tests = append(tests, test)
		}
	}
	slices.SortStableFunc(tests, func(x, y suite.Test) int { return cmp.Compare(sizes[x.Name], sizes[y.Name]) })
	if lines := b.seededLines(tests); len(lines) > 0 {
		b.sources = append(b.sources, source{"generator lines", func(ctx context.Context, random *rand.Rand, turn int) (Input, error) {
			return b.generate(ctx, suite.WithSeed(among(lines, random, turn), 1+random.Int64N(math.MaxInt32)))
		}})
	}
	if b.tracer != nil {
		b.sources = append(b.sources, source{"the validator run backwards", b.drawBackwards})
	}
	tests = slices.DeleteFunc(tests, func(test suite.Test) bool { return sizes[test.Name] > maxMutated })
	if b.Guarded() && len(tests) > 0 {
		stretched := stretchings(slices.DeleteFunc(slices.Clone(tests), func(test suite.Test) bool {
			return sizes[test.Name] > maxStretched || test.Group != b.Test.Group && test.Part() != problem.SampleGroup
		}))
		b.sources = append(b.sources, source{"mutated tests", func(ctx context.Context, random *rand.Rand, turn int) (Input, error) {
			if turn%4 == 2 && turn/4 < len(stretched) {
				return stretched[turn/4].input(ctx, b)
			}
			return mutate(tests, random, turn)
		}})
	}
	return nil
}

// seededLines lists the plan's generator lines that can give new inputs. A
// testlib generator seeds itself from all its arguments, so one more will do.
func (b *Bench) seededLines(tests []suite.Test) (lines [][]string) {
	seen := map[*problem.Case]bool{}
	for _, test := range tests {
		c := test.Case
		switch {
		case seen[c] || c.Run == nil || c.FromFile != "":
		case c.Seeded():
			lines = append(lines, c.Run)
		case b.Guarded() && b.Jury.Protocol(b.Jury.Problem.Generators[c.Run[0]], program.Generator) == problem.Testlib:
			lines = append(lines, append(slices.Clone(c.Run), problem.SeedMark))
		}
		seen[c] = true
	}
	return lines
}

func (b *Bench) generate(ctx context.Context, line []string) (Input, error) {
	input := Input{Origin: "generator line `" + shell.Join(line...) + "`"}
	recipe, err := b.Jury.Generation(ctx, line, "")
	if err != nil {
		return input, err
	}
	err = b.atDesk(func(desk string) error {
		path := desk + ".in"
		err := recipe.Write(ctx, path)
		if errors.As(err, new(*judge.Crash)) {
			return nil
		} else if err == nil {
			input.Data, err = os.ReadFile(path)
		}
		return err
	})
	return input, err
}

func (b *Bench) drawBackwards(ctx context.Context, random *rand.Rand, turn int) (Input, error) {
	seed := random.Int64N(math.MaxInt32)
	data, err := b.tracer.Draw(ctx, seed, size(random, turn), wantsExtreme(turn))
	return Input{data, "the validator run backwards, draw " + strconv.FormatInt(seed, 10)}, err
}

// mutate also takes each test once as it is, since the plan may already hold
// what is looked for.
func mutate(tests []suite.Test, random *rand.Rand, turn int) (Input, error) {
	test := among(tests, random, turn)
	unchanged := turn%4 == 1 && turn/4 < len(tests)
	if unchanged {
		test = tests[turn/4]
	} else if wantsExtreme(turn) {
		test = tests[random.IntN(len(tests))]
	}
	data, err := os.ReadFile(test.Input.Path)
	switch {
	case err != nil:
		return Input{}, err
	case unchanged:
		return Input{data, "test " + test.Name}, nil
	case wantsExtreme(turn):
		return Input{shrink.Extreme(random, data), fmt.Sprintf("test %s with extreme values", test.Name)}, nil
	}
	return Input{shrink.Mutate(random, data, size(random, turn)), fmt.Sprintf("test %s, mutated", test.Name)}, nil
}
