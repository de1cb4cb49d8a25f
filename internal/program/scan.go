package program

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
)

// The patterns also match in comments and dead branches. That does no harm,
// since a file is taken only if it exists.
var (
	includePattern       = lazy.Regexp(`(?m)(?:(?:^|\*/)[ \t]*#[ \t]*include|__has_include[ \t]*\()[ \t]*("[^"\n]+"|<[^>\n]+>)`)
	importPattern        = lazy.Regexp(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\pL\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[^\n;#]*)`)
	modulePattern        = lazy.Regexp(`\bmod\s+(?:r#)?([\pL\w]+)\s*;|(?:#\[\s*path\s*=|\binclude(?:_str|_bytes)?!\s*\()\s*"([^"\n]+)"`)
	constantsUsePattern  = lazy.Regexp(`\bConstants\b`)
	constantsTypePattern = lazy.Regexp(`\b(?:class|object|interface|enum|struct|record|namespace)\s+Constants\b`)
	commentPattern       = lazy.Regexp(`#.*`)
)

var lineJoiner = strings.NewReplacer("\\\r\n", "", "\\\n", "", "\r", "\n")

func logicalLines(m *member) string { return lineJoiner.Replace(string(withoutBOM(m.Content))) }

func scanIncludes(c *collection, m *member) error {
	for _, match := range includePattern().FindAllStringSubmatch(logicalLines(m), -1) {
		name, quoted := match[1][1:len(match[1])-1], match[1][0] == '"'
		if path.Base(name) == "testlib.h" {
			c.usesTestlib = true
		}
		if err := c.addHeader(m, name, quoted); err != nil {
			return err
		}
	}
	return nil
}

// addHeader searches in the compiler's order.
func (c *collection) addHeader(from *member, name string, quoted bool) error {
	if filepath.IsAbs(name) {
		// The compiler reads the original, but the copy puts it in the key.
		_, err := c.addIfPresent("/", "", name[1:])
		return err
	}
	if quoted {
		if found, err := c.addIfPresent(from.dir, from.realDir, name); found {
			return err
		}
	}
	for _, dir := range c.include {
		if found, err := c.addIfPresent(dir, dir, name); found {
			c.searched[dir] = true
			return err
		}
	}
	if !quoted && (name == "constants.h" || name == "testlib.h") {
		// Judges search the program's own folder, and so packages rely on it.
		c.include, c.searched[from.dir] = appendNew(c.include, from.dir), true
		return c.addHeader(from, name, true)
	}
	if name == "constants.h" {
		return c.generate(filepath.Join(from.dir, name), cConstants)
	}
	return nil
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func scanImports(c *collection, m *member) error {
	if m != c.members[c.main] && !c.language.owns(m.Origin) {
		return nil
	}
	for _, match := range importPattern().FindAllStringSubmatch(logicalLines(m), -1) {
		parent := strings.TrimLeft(match[1], ".")
		base, up := c.members[c.main], ""
		if dots := len(match[1]) - len(parent); dots > 0 {
			base, up = m, strings.Repeat("../", dots-1)
		}
		modules := []string{parent}
		for item := range strings.SplitSeq(strings.Trim(commentPattern().ReplaceAllString(match[2], ""), "()"), ",") {
			if words := strings.Fields(item); len(words) > 0 {
				modules = append(modules, parent+"."+words[0])
			}
		}
		for _, module := range modules {
			if err := c.addModule(base, up, module); err != nil {
				return err
			}
		}
	}
	return nil
}

// addModule adds a dotted module and the packages above it.
func (c *collection) addModule(base *member, prefix, module string) error {
	const deepestPackage = 32
	parts := strings.FieldsFunc(module, func(r rune) bool { return r == '.' })
	for _, part := range parts[:min(len(parts), deepestPackage)] {
		name := prefix + part
		prefix = name + "/"
		found, err := c.addIfPresent(base.dir, base.realDir, prefix+"__init__.py")
		if !found {
			found, err = c.addIfPresent(base.dir, base.realDir, name+".py")
		}
		if !found && name == "constants" && base == c.members[c.main] {
			err = c.generate(filepath.Join(base.dir, "constants.py"), pythonConstants)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// scanModules follows Rust's `mod name;`, #[path] and include!.
func scanModules(c *collection, m *member) error {
	if m != c.members[c.main] && !c.language.owns(m.Origin) {
		return nil
	}
	stem := strings.TrimSuffix(filepath.Base(m.Origin), ".rs")
	for _, match := range modulePattern().FindAllStringSubmatch(string(m.Content), -1) {
		module, candidates := match[1], []string{match[2]}
		if module != "" {
			candidates = []string{module + ".rs", module + "/mod.rs", stem + "/" + module + ".rs", stem + "/" + module + "/mod.rs"}
		}
		from := m
		if filepath.IsAbs(match[2]) {
			from = &member{dir: "/"}
		}
		present := false
		for _, name := range candidates {
			found, err := c.addIfPresent(from.dir, from.realDir, name)
			if err != nil {
				return err
			}
			present = present || found
		}
		if !present && module == "constants" {
			if err := c.generate(filepath.Join(m.dir, "constants.rs"), rustConstants); err != nil {
				return err
			}
		}
	}
	return nil
}

// constantsClass returns a scan that generates the class Constants, if some
// source uses it and none declares it.
func constantsClass(file string, write func(map[string]string) ([]byte, error)) func(*collection, *member) error {
	return func(c *collection, m *member) error {
		if len(c.constants) > 0 && (m == c.members[c.main] || c.language.owns(m.Origin)) {
			c.wantsConstants = c.wantsConstants || constantsUsePattern().Match(m.Content)
			c.ownsConstants = c.ownsConstants || constantsTypePattern().Match(codeOnly(m.Content))
		}
		if last := len(c.unscanned) == 1; !last || !c.wantsConstants || c.ownsConstants {
			return nil
		}
		place := filepath.Join(filepath.Dir(c.main), file)
		c.sources = appendNew(c.sources, place)
		return c.generate(place, write)
	}
}
