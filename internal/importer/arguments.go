package importer

import (
	"fmt"
	"slices"

	"github.com/ptoolkit/ptool/checkers/standard"
	"github.com/ptoolkit/ptool/internal/problem"
)

// rulers returns the checker and the interactor, as far as there are any.
func rulers(p *problem.Problem) []*problem.Program {
	return slices.DeleteFunc([]*problem.Program{p.Checker.Program, p.Checker.Twin, p.Interactor}, func(p *problem.Program) bool { return p == nil })
}

func comparisonFor(p *problem.Problem, args problem.Args) standard.Comparison {
	if args.Comparison != nil {
		return *args.Comparison
	}
	return p.Checker.Standard
}

// calls describes how the jury's programs are called for a test, however the
// arguments are spread over programs, groups and cases.
func calls(p *problem.Problem, args problem.Args) string {
	text := ""
	for _, validator := range p.Validators {
		text += fmt.Sprintf("validator %q; ", slices.Concat(validator.Args, args.For(validator)))
	}
	for _, ruler := range rulers(p) {
		text += fmt.Sprintf("checker %q; ", slices.Concat(ruler.Args, args.Checker))
	}
	if len(rulers(p)) == 0 {
		text += comparisonFor(p, args).String()
	}
	return text
}

// hoistArguments moves to the programs what all tests pass them. It returns the
// function that gives what is left of a test's arguments.
func (m *importer) hoistArguments() func(problem.Args) problem.Args {
	all := slices.Clone(m.from.Samples)
	for _, group := range m.from.Groups {
		all = append(all, group.Cases...)
	}
	alike := func(of func(problem.Args) any) bool {
		return len(all) > 0 && !slices.ContainsFunc(all, func(c problem.Case) bool {
			return fmt.Sprintf("%q", of(c.Args)) != fmt.Sprintf("%q", of(all[0].Args))
		})
	}
	var varying []problem.Program
	for i, validator := range m.from.Validators {
		if alike(func(args problem.Args) any { return args.For(validator) }) {
			m.to.Validators[i].Args = slices.Concat(validator.Args, all[0].Args.For(validator))
		} else {
			varying = append(varying, validator)
		}
	}
	checkerAlike := alike(func(args problem.Args) any { return args.Checker })
	for _, ruler := range rulers(m.to) {
		if checkerAlike {
			ruler.Args = slices.Concat(ruler.Args, all[0].Args.Checker)
		}
	}
	if len(all) > 0 {
		m.to.Checker.Standard = comparisonFor(m.from, all[len(all)-1].Args)
	}
	return func(args problem.Args) (left problem.Args) {
		if len(varying) == len(m.from.Validators) && len(varying) > 0 && len(args.ByValidator) == 0 {
			left.Validator = args.Validator
		} else {
			left.ByValidator = map[string][]string{}
			for _, validator := range varying {
				if words := args.For(validator); len(words) > 0 {
					left.ByValidator[problem.Stem(validator.Path)] = words
				}
			}
		}
		if comparison := comparisonFor(m.from, args); len(rulers(m.from)) == 0 && comparison.String() != m.to.Checker.Standard.String() {
			left.Comparison = &comparison
		} else if len(rulers(m.from)) > 0 && !checkerAlike {
			left.Checker = args.Checker
		}
		return left
	}
}
