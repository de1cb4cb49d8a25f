package domjudge

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/lazy"
)

// imported is what DOMjudge's importer makes of a zip.
type imported struct {
	time           time.Duration
	memory, output int64
	flags          []string
	interactive    bool
	passes         int
	// checker maps flattened names to files. It is empty for the built-in one.
	checker map[string]string
	// tests holds entry names without their extension, in judging order.
	tests []string
}

// importZip models the importer. Where its versions would differ, or would
// quietly fall back on a default, it returns an error.
func importZip(zip archive.Folder) (imported, error) {
	settings, err := os.ReadFile(zip.Path(iniFile))
	if err != nil {
		return imported{}, err
	}
	limit, err := readTimeLimit(string(settings))
	if err != nil {
		return imported{}, err
	}
	text, err := os.ReadFile(zip.Path(yamlFile))
	if err != nil {
		return imported{}, err
	}
	var meta struct {
		UUID, Type, Validation string
		Flags                  string `yaml:"validator_flags"`
		Limits                 struct {
			Memory, Output int64
			Passes         int `yaml:"validation_passes"`
		}
	}
	if err := yaml.Unmarshal(text, &meta); err != nil {
		return imported{}, fmt.Errorf("%s: %w", yamlFile, err)
	}
	if meta.UUID != "" {
		return imported{}, errors.New("8.2 would take the uuid for the label")
	}
	checker, err := findChecker(zip)
	if err != nil {
		return imported{}, err
	}
	types := strings.Fields(meta.Type)
	interactive := meta.Validation == "custom interactive" || slices.Contains(types, "interactive")
	passes := 1
	if meta.Validation == "custom multi-pass" || slices.Contains(types, "multi-pass") {
		passes = cmp.Or(meta.Limits.Passes, 2)
		if _, err := parseFlags(strings.Fields(meta.Flags)); err == nil || meta.Validation == "custom" || meta.Validation == "custom interactive" {
			return imported{}, errors.New("8.x would judge one pass, and say nothing")
		}
	}
	if (meta.Validation == "custom" || interactive || passes > 1) != (len(checker) > 0) {
		return imported{}, fmt.Errorf("validation is %q, but there are %d checker files", meta.Validation, len(checker))
	}
	return imported{
		time: limit, memory: meta.Limits.Memory * pack.Mebibyte, output: meta.Limits.Output * pack.Mebibyte,
		flags: strings.Fields(meta.Flags), checker: checker, tests: findTests(zip.Names), interactive: interactive, passes: passes,
	}, nil
}

// iniLine is the part of PHP's INI syntax in which a value means just itself.
var iniLine = lazy.Regexp(`^([a-z_-]+) *= *"([^"$\\]*)"\n$`)

func readTimeLimit(settings string) (time.Duration, error) {
	seconds := ""
	for line := range strings.Lines(settings) {
		match := iniLine().FindStringSubmatch(line)
		if match == nil {
			return 0, fmt.Errorf("%s may be discarded for its line %q", iniFile, line)
		}
		if match[1] == "timelimit" {
			seconds = match[2]
		}
	}
	limit, err := time.ParseDuration(seconds + "s")
	if err != nil {
		return 0, fmt.Errorf("%s gives no time limit", iniFile)
	}
	return limit, nil
}

func findChecker(zip archive.Folder) (map[string]string, error) {
	files, folder := map[string]string{}, ""
	for _, name := range zip.Names {
		if !strings.HasPrefix(name, "output_validator") || strings.HasSuffix(name, "/") {
			continue
		}
		if folder == "" {
			folder = path.Dir(name) + "/"
		}
		switch {
		case !strings.HasPrefix(name, "output_validators/"):
			return nil, fmt.Errorf("only 9.0 would find the checker file %s", name)
		case !strings.HasPrefix(name, folder):
			return nil, fmt.Errorf("%s would be a second checker", name)
		case files[path.Base(name)] != "":
			return nil, fmt.Errorf("%s would overwrite another checker file", name)
		}
		files[path.Base(name)] = zip.Path(name)
	}
	return files, nil
}

func findTests(names []string) []string {
	answered := map[string]bool{}
	for _, name := range names {
		if stem, ok := strings.CutSuffix(name, ".ans"); ok {
			answered[stem] = true
		}
	}
	var tests []string
	for _, name := range names {
		stem, isInput := strings.CutSuffix(name, ".in")
		if isInput && answered[stem] && (strings.HasPrefix(name, "data/sample/") || strings.HasPrefix(name, "data/secret/")) {
			tests = append(tests, stem)
		}
	}
	slices.Sort(tests) // which also puts sample before secret
	return tests
}
