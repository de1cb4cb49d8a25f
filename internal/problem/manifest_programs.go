package problem

import (
	"os"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/checkers/standard"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/yamlx"
)

func (r *manifestReader) readPrograms(top yamlx.Mapping) {
	for _, node := range top.Get("include").OneOrMore() {
		r.Include = append(r.Include, r.folder(node))
	}
	for _, pair := range top.Get("solution_files").Pairs() {
		if r.Included == nil {
			r.Included = map[string]string{}
		}
		r.Included[strings.ToLower(pair.Name)] = r.folder(pair.Value)
	}
	for _, node := range top.Get("validator").OneOrMore() {
		r.Validators = append(r.Validators, r.program(node))
	}
	r.Interactor = r.optionalProgram(top.Get("interactor"))
	r.readChecker(top.Get("checker"))
	r.Generators = map[string]Program{}
	for _, pair := range top.Get("generators").Pairs() {
		r.Generators[readName(pair.Key)] = r.program(pair.Value)
	}
}

func (r *manifestReader) optionalProgram(node yamlx.Node) *Program {
	if !node.Present() {
		return nil
	}
	return new(r.program(node))
}

func (r *manifestReader) program(node yamlx.Node) Program {
	if !node.IsMapping() {
		return Program{Path: r.path(node)}
	}
	return r.describedProgram(node.Mapping(programKeys))
}

func (r *manifestReader) describedProgram(entry yamlx.Mapping) Program {
	return Program{
		Path:     r.path(entry.Require("path", "path: program.cpp")),
		Language: strings.ToLower(entry.Get("language").Text()),
		Protocol: yamlx.Choice(entry.Get("protocol"), "protocol", Kattis, Testlib),
		Args:     r.words(entry.Get("args")),
	}
}

func (r *manifestReader) readChecker(node yamlx.Node) {
	r.Checker.Standard.Kind = standard.Tokens
	switch {
	case !node.Present():
	case node.IsMapping():
		entry := node.Mapping(slices.Concat(checkerKeys, comparisonKeys))
		if !entry.Has("path") {
			entry.Forbid("applies only to a checker that has a path", checkerKeys...)
			r.Checker.Standard = readComparison(node)
			return
		}
		entry.Forbid("does not apply to a checker that has a path", comparisonKeys...)
		r.Checker.Program = new(r.describedProgram(entry))
		r.Checker.Twin = r.optionalProgram(entry.Get("twin"))
		r.Checker.PercentScores = entry.Get("percent_scores").Bool()
	case r.namesComparison(node.Text()):
		r.Checker.Standard = readComparison(node)
	default:
		r.Checker.Program = r.optionalProgram(node)
	}
}

func (r *manifestReader) namesComparison(text string) bool {
	_, err := os.Stat(fsx.Resolve(r.Dir, text))
	return err != nil && slices.Contains(standard.Kinds(), standard.Kind(strings.ToLower(text)))
}

func readComparison(node yamlx.Node) standard.Comparison {
	var comparison standard.Comparison
	kind := node
	if node.IsMapping() {
		entry := node.Mapping(comparisonKeys)
		kind = entry.Require("standard", "standard: float")
		comparison.IgnoreCase = entry.Get("ignore_case").Bool()
		comparison.StrictSpace = entry.Get("strict_space").Bool()
		comparison.Absolute = optionalAmount(entry.Get("absolute_tolerance"))
		comparison.Relative = optionalAmount(entry.Get("relative_tolerance"))
		if both := optionalAmount(entry.Get("tolerance")); both != nil {
			entry.Forbid("is already set by tolerance", "absolute_tolerance", "relative_tolerance")
			comparison.Absolute, comparison.Relative = both, both
		}
	}
	comparison.Kind = yamlx.Choice(kind, "standard checker", standard.Kinds()...)
	node.Fail(comparison.Validate())
	return comparison
}

func optionalAmount(node yamlx.Node) *float64 {
	if !node.Present() {
		return nil
	}
	return new(node.Float(0))
}
