package problem

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/yamlx"
)

const (
	maxCount = 100_000
	// pointsSlack absorbs the rounding in a sum of points such as 0.1.
	pointsSlack = 1e-6
)

func readName(node yamlx.Node) string {
	name := node.Text()
	if node.Present() && !IsSafeName(name) {
		node.Fail(hint.With(fmt.Errorf("the name %.80q is not safe as a file name", name),
			"use at most %d ASCII letters, digits, _, . and -, as in %q", maxNameLength, SafeName(name)))
	}
	return name
}

// takenNames holds the line that took each name. Letter case makes no
// difference, as on some file systems.
type takenNames map[string]int

func (taken takenNames) take(node yamlx.Node, kind, name string) {
	if line, ok := taken[strings.ToLower(name)]; ok {
		node.Fail(hint.With(fmt.Errorf("the %s name %q is already used on line %d", kind, name, line), "give each %s a name of its own", kind))
	}
	taken[strings.ToLower(name)] = node.Line()
}

func (r *manifestReader) readTests(tests yamlx.Mapping) {
	r.Samples = r.cases(tests.Get("sample").Items(), Group{Name: SampleGroup})
	secret := tests.Get("secret").Items()
	if !slices.ContainsFunc(secret, func(node yamlx.Node) bool { return node.OpenMapping().Has("cases") }) {
		group := Group{Scoring: Min}
		group.Cases = r.cases(secret, group)
		r.Groups = []Group{group}
		return
	}
	taken := takenNames{}
	for _, node := range secret {
		if entry := node.OpenMapping(); entry.Has("file") || entry.Has("files") || entry.Has("run") {
			node.Reject("is a case among groups", "move it into the cases of a group")
		}
		group := r.group(node.Mapping(groupKeys))
		taken.take(node, "group", group.Name)
		r.Groups = append(r.Groups, group)
	}
}

// groupName reads the name of the samples or of a group that is already read.
func (r *manifestReader) groupName(node yamlx.Node, kind string) string {
	if !node.Present() {
		return ""
	}
	names := []string{SampleGroup}
	for _, group := range r.Groups {
		if group.Name != "" {
			names = append(names, group.Name)
		}
	}
	return yamlx.Choice(node, kind, names...)
}

func (r *manifestReader) group(entry yamlx.Mapping) Group {
	group := Group{
		Name:          readName(entry.Require("name", "name: small")),
		Points:        entry.Get("points").Float(0),
		Scoring:       cmp.Or(yamlx.Choice(entry.Get("scoring"), "scoring", Min, Sum, Average, Max), Min),
		StopAtFailure: entry.Get("stop_at_failure").Bool(),
		Args:          r.args(entry, Args{}),
	}
	if strings.EqualFold(group.Name, SampleGroup) {
		entry.Get("name").Reject("is that of the samples", "choose another")
	}
	for _, node := range entry.Get("depends_on").OneOrMore() {
		group.DependsOn = append(group.DependsOn, r.groupName(node, "earlier group"))
	}
	group.Cases = r.cases(entry.Get("cases").Items(), group)
	if len(group.Cases) == 0 {
		entry.Failf("group %q has no cases", group.Name)
	}
	given, shared := 0.0, false
	for _, c := range group.Cases {
		if c.Points == nil {
			shared = true
		} else {
			given += *c.Points * float64(c.Count)
		}
	}
	if given > group.Points+pointsSlack || !shared && given < group.Points-pointsSlack {
		entry.Fail(hint.With(fmt.Errorf("the tests of group %q are worth %g points, but the group %g", group.Name, given, group.Points),
			"a case's points go to each of its tests; make the two agree"))
	}
	return group
}

func (r *manifestReader) cases(nodes []yamlx.Node, group Group) []Case {
	var cases []Case
	var unread []string
	taken := takenNames{}
	for _, node := range nodes {
		for _, c := range r.planLine(node.Mapping(caseKeys), group) {
			taken.take(node, "case", c.Name)
			if c.File != "" && c.Answer == "" && sibling(c.File, ".out") != "" {
				unread = append(unread, sibling(c.File, ".out"))
			}
			cases = append(cases, c)
		}
	}
	if len(unread) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s is not read, as a given answer must end in .ans", fsx.Display(unread[0])))
	}
	return cases
}

// planLine returns one case, or one for each file that a glob matches.
func (r *manifestReader) planLine(entry yamlx.Mapping, group Group) []Case {
	sample := group.Name == SampleGroup
	if !sample {
		entry.Forbid("applies only to samples", "shown")
	}
	if group.Scoring != Sum {
		entry.Forbid("applies only in a group with scoring: sum", "points")
	}
	shown := entry.Get("shown").Mapping(shownKeys)
	c := Case{
		Name:   readName(entry.Get("name")),
		Where:  fmt.Sprintf("%s:%d", filepath.Base(r.Manifest), entry.Line()),
		Note:   entry.Get("note").Text(),
		Answer: r.file(entry.Get("answer")),
		Count:  1,
		Points: optionalAmount(entry.Get("points")),
		Args:   r.args(entry, group.Args),
		Shown:  Shown{r.file(shown.Get("input")), r.file(shown.Get("output")), r.file(shown.Get("interaction"))},
	}
	switch {
	case entry.Has("run"):
		entry.Forbid("cannot stand beside run", "file", "files")
		return []Case{r.generated(entry, c)}
	case entry.Has("file"):
		entry.Forbid("cannot stand beside file", "files", "from_file", "count")
		return []Case{c.withFile(r.file(entry.Get("file")), sample)}
	case entry.Has("files"):
		entry.Forbid("cannot stand beside files", "answer", "shown", "from_file", "count")
		return r.globbed(entry.Get("files"), c, sample)
	}
	entry.Reject("has no input", "add file, files or run")
	return nil
}

func (c Case) withFile(path string, sample bool) Case {
	c.File = path
	c.Name = cmp.Or(c.Name, SafeName(Stem(path)))
	if c.Answer == "" {
		c.Answer = sibling(path, ".ans")
	}
	if sample && c.Shown.Interaction == "" {
		c.Shown.Interaction = sibling(path, ".interaction")
	}
	return c
}

func (r *manifestReader) globbed(node yamlx.Node, line Case, sample bool) []Case {
	matches, _ := r.glob(node, func(path string) bool {
		return filepath.Ext(path) == ".ans" || filepath.Ext(path) == ".interaction"
	})
	cases := make([]Case, len(matches))
	for i, path := range matches {
		if fsx.IsDir(path) {
			node.Reject("matches the folder "+fsx.Display(path), "match only inputs, as in tests/*.in")
		}
		c := line
		if line.Name != "" {
			c.Name = SafeName(line.Name + "-" + Stem(path))
		}
		cases[i] = c.withFile(path, sample)
	}
	return cases
}

func (r *manifestReader) generated(entry yamlx.Mapping, c Case) Case {
	run := entry.Get("run")
	if c.Run = r.words(run); len(c.Run) == 0 {
		run.Reject("is empty", "give a generator's name and its arguments")
		return c
	}
	if _, ok := r.Generators[c.Run[0]]; !ok {
		run.Fail(hint.Unknown("generator", c.Run[0], slices.Collect(maps.Keys(r.Generators))))
	}
	c.Name = cmp.Or(c.Name, c.Run[0])
	c.FromFile = entry.Get("from_file").Text()
	if entry.Has("from_file") && !filepath.IsLocal(c.FromFile) {
		entry.Get("from_file").Reject("must lie in the folder where the generator runs", "give a plain name, such as test.in")
	}
	if c.Seeded() {
		entry.Forbid("cannot be given for an input that changes with the seed", "answer")
	}
	if count := entry.Get("count"); count.Present() {
		if c.Count = count.Int(1, maxCount); c.Count > 1 && !c.Seeded() {
			count.Reject("would repeat the same test", "pass "+SeedMark+" to the generator, or remove count")
		}
	}
	return c
}
