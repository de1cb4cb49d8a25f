package importer

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/ptoolkit/ptool/checkers/standard"
	"github.com/ptoolkit/ptool/internal/problem"
)

func (m *importer) writeManifest() {
	p := m.to
	content, err := encode(
		block(
			pair{"ptool", literal("1")},
			pair{"name", byLanguage(p.Names)},
			pair{"source", text(p.Source)},
			pair{"authors", texts(p.Authors)},
			pair{"license", when(p.License != "unknown", text(p.License))},
			pair{"uuid", when(p.UUID != problem.DefaultUUID(p.ID), text(p.UUID))},
			pair{"keywords", texts(p.Keywords)},
			pair{"limits", limits(p.Limits)},
			pair{"constants", sorted(p.Constants, word)},
			pair{"statement", byLanguage(p.Statements)},
			pair{"attachments", texts(p.Attachments)},
		),
		block(
			pair{"include", texts(p.Include)},
			pair{"validator", oneOrMore(each(p.Validators, func(v problem.Program) *yaml.Node { return programEntry(&v) }))},
			pair{"checker", checker(p)},
			pair{"interactor", programEntry(p.Interactor)},
			pair{"generators", sorted(p.Generators, func(g problem.Program) *yaml.Node { return programEntry(&g) })},
		),
		block(pair{"solutions", m.solutions()}, pair{"solution_files", sorted(p.Included, word)}),
		block(
			pair{"tests", block(pair{"sample", cases(p.Samples)}, pair{"secret", secret(p.Groups)})},
			pair{"selftests", when(len(p.SelfTests) > 0, word("selftests"))},
		),
	)
	m.fail(err)
	m.put(problem.ManifestName, content, false)
}

func byLanguage(values map[string]string) *yaml.Node {
	if english, ok := values["en"]; ok && len(values) == 1 {
		return text(english)
	}
	return sorted(values, text)
}

func duration(d time.Duration) *yaml.Node { return word(number(d.Seconds()).Value + "s") }
func size(bytes int64) *yaml.Node {
	return word(strings.ReplaceAll(problem.FormatSize(bytes), " ", ""))
}

func limits(l problem.Limits) *yaml.Node {
	usual := problem.DefaultLimits()
	return block(
		pair{"time", duration(l.Time)},
		pair{"memory", when(l.Memory != problem.DefaultMemory, size(l.Memory))},
		pair{"output", when(l.Output != usual.Output, size(l.Output))},
		pair{"passes", when(l.Passes > 1, number(float64(l.Passes)))},
		pair{"margins", inline(block(
			pair{"accepted", when(l.Margins.Accepted != usual.Margins.Accepted, number(l.Margins.Accepted))},
			pair{"too_slow", when(l.Margins.TooSlow != usual.Margins.TooSlow, number(l.Margins.TooSlow))},
			pair{"resolution", when(l.Margins.Resolution != usual.Margins.Resolution, duration(l.Margins.Resolution))},
			pair{"wrong_must_fit", yes(l.Margins.WrongMustFit)},
		))},
	)
}

func programEntry(p *problem.Program, more ...pair) *yaml.Node {
	if p == nil {
		return nil
	}
	return entry(append([]pair{{"path", word(p.Path)}, {"language", text(p.Language)}, {"protocol", text(string(p.Protocol))}, {"args", arguments(p.Args)}}, more...)...)
}

func checker(p *problem.Problem) *yaml.Node {
	if len(rulers(p)) > 0 {
		return programEntry(p.Checker.Program, pair{"twin", programEntry(p.Checker.Twin)}, pair{"percent_scores", yes(p.Checker.PercentScores)})
	}
	return when(p.Checker.Standard != standard.Comparison{Kind: standard.Tokens}, comparison(&p.Checker.Standard))
}

func comparison(c *standard.Comparison) *yaml.Node {
	if c == nil {
		return nil
	}
	absolute, relative := optionalNumber(c.Absolute), optionalNumber(c.Relative)
	both := same(absolute, relative)
	return entry(
		pair{"standard", word(string(c.Kind))}, pair{"tolerance", when(both, absolute)},
		pair{"absolute_tolerance", when(!both, absolute)}, pair{"relative_tolerance", when(!both, relative)},
		pair{"ignore_case", yes(c.IgnoreCase)}, pair{"strict_space", yes(c.StrictSpace)},
	)
}

// ofTests leaves out CE, which no single test can get.
func ofTests(verdicts []problem.Verdict) []problem.Verdict {
	return slices.DeleteFunc(slices.Clone(verdicts), func(verdict problem.Verdict) bool { return verdict == problem.CE })
}

// anyVerdict is what a solution expects if it declares only a score or groups.
func anyVerdict() []problem.Verdict {
	return []problem.Verdict{problem.AC, problem.WA, problem.TLE, problem.MLE, problem.OLE, problem.RTE}
}

// expectation leaves out the verdicts where they are the manifest's default.
func expectation(e problem.Expectation, hasGroups bool) []pair {
	usual := []problem.Verdict{problem.AC}
	if e.Score != nil || hasGroups {
		usual = anyVerdict()
	}
	pairs := []pair{{"expect", when(!slices.Equal(e.Verdicts, usual), texts(e.Verdicts))}, {"tolerate", texts(ofTests(e.Tolerated))}}
	if e.Score != nil {
		pairs = append(pairs, pair{"score", inline(oneOrMore(each(slices.Compact([]float64{e.Score.Low, e.Score.High}), number)))})
	}
	return pairs
}

func solutionSettings(s problem.Solution) []pair {
	groups := sorted(s.ByGroup, func(e problem.Expectation) *yaml.Node {
		if e.Score == nil && len(e.Tolerated) == 0 {
			return texts(e.Verdicts)
		}
		return block(expectation(e, false)...)
	})
	return slices.Concat([]pair{{"language", text(s.Language)}}, expectation(s.Expect, groups != nil), []pair{{"groups", groups}})
}

// solutions lists the reference first, and a folder by a glob where all that it
// holds are solutions of one kind.
func (m *importer) solutions() *yaml.Node {
	var entries []*yaml.Node
	add := func(place string, s problem.Solution, more ...pair) {
		entries = append(entries, entry(slices.Concat([]pair{{"path", word(place)}}, more, solutionSettings(s))...))
	}
	byFolder := map[string][]problem.Solution{}
	for _, s := range m.to.Solutions {
		if s.Reference {
			add(s.Path, s, pair{"reference", yes(true)})
		}
		byFolder[path.Dir(s.Path)] = append(byFolder[path.Dir(s.Path)], s)
	}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		others := slices.DeleteFunc(slices.Clone(byFolder[folder]), func(s problem.Solution) bool { return s.Reference })
		held, _ := os.ReadDir(m.staged(folder))
		if len(others) > 1 && len(held) == len(byFolder[folder]) && !strings.ContainsAny(folder, `*?[\`) && !slices.ContainsFunc(others, func(s problem.Solution) bool {
			return !same(block(solutionSettings(s)...), block(solutionSettings(others[0])...)) || problem.IsLitter(path.Base(s.Path))
		}) {
			add(folder+"/*", others[0])
			continue
		}
		for _, s := range others {
			add(s.Path, s)
		}
	}
	return list(entries)
}
