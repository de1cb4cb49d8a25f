package program

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/lazy"
)

var (
	placeholderPattern = lazy.Regexp(`\{[a-z_]+\}`)

	// A list stands for any number of arguments, so it must be a whole word.
	listPlaceholders  = []string{"{sources}", "{includes}"}
	buildPlaceholders = []string{"{tool}", "{runner}", "{program}", "{main}", "{dir}", "{libraries}"}
	runPlaceholders   = []string{"{class}", "{memory}", "{stack}"}
)

// CheckTemplate checks the placeholders in one word of [Language.Compile] or,
// if running, of [Language.Run] or [Language.Env].
func CheckTemplate(word string, running bool) error {
	known := slices.Concat(buildPlaceholders, listPlaceholders)
	if running {
		known = slices.Concat(buildPlaceholders, runPlaceholders)
	}
	for _, name := range placeholderPattern().FindAllString(word, -1) {
		if !slices.Contains(known, name) {
			return hint.Unknown("placeholder", name, known)
		}
		if slices.Contains(listPlaceholders, name) && name != word {
			return hint.With(fmt.Errorf("%s is part of the argument %.80q", name, word), "make it an argument of its own")
		}
	}
	return nil
}

// expand fills in a template. Values are never searched for placeholders.
func expand(template []string, values map[string][]string) []string {
	var args []string
	for _, word := range template {
		if value, ok := values[word]; ok {
			args = append(args, value...)
		} else if !strings.Contains(word, "{") {
			args = append(args, word)
		} else {
			args = append(args, placeholderPattern().ReplaceAllStringFunc(word, func(name string) string {
				return strings.Join(values[name], " ")
			}))
		}
	}
	return args
}

// setMemory gives the placeholders that depend on a call's memory limit.
func setMemory(values map[string][]string, limit int64) {
	const withoutLimit, largestJVMStack = 2048, 1024
	mebibytes := int64(withoutLimit)
	if limit > 0 {
		mebibytes = (limit + 1<<20 - 1) >> 20
	}
	values["{memory}"] = []string{strconv.FormatInt(mebibytes, 10)}
	values["{stack}"] = []string{strconv.FormatInt(min(mebibytes, largestJVMStack), 10)}
}
