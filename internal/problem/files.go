package problem

import (
	"cmp"
	"maps"
	"slices"
)

// Programs lists the jury's programs and then the solutions, in a fixed order.
func (p *Problem) Programs() []Program {
	all := slices.Clone(p.Validators)
	for _, program := range []*Program{p.Checker.Program, p.Checker.Twin, p.Interactor} {
		if program != nil {
			all = append(all, *program)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Generators)) {
		all = append(all, p.Generators[name])
	}
	for _, solution := range p.Solutions {
		all = append(all, solution.Program)
	}
	return all
}

// Files lists the paths that the problem names. Some are programs' folders.
func (p *Problem) Files() []string {
	paths := slices.Concat([]string{p.Manifest}, slices.Sorted(maps.Values(p.Statements)), p.Attachments)
	for _, program := range p.Programs() {
		paths = append(paths, program.Path)
	}
	cases := slices.Clone(p.Samples)
	for _, group := range p.Groups {
		cases = append(cases, group.Cases...)
	}
	for _, c := range cases {
		paths = append(paths, c.File, c.Answer, c.Shown.Input, c.Shown.Output, c.Shown.Interaction)
	}
	for _, t := range p.SelfTests {
		paths = append(paths, t.Input, t.Output, t.Answer)
	}
	for i, path := range paths {
		paths[i] = p.Original(path)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// Original returns the package's own file, if path is a converted copy of one.
func (p *Problem) Original(path string) string { return cmp.Or(p.Originals[path], path) }
