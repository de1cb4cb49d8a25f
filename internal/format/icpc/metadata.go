package icpc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/yamlx"
)

// The keys of every version together: packages mix them freely.
var (
	metadataKeys = yamlx.Keys{
		"problem_format_version", "type", "name", "uuid", "version", "author", "credits", "source", "source_url",
		"license", "rights_owner", "embargo_until", "limits", "validation", "validator_flags", "grading", "scoring",
		"keywords", "languages", "libraries", "allow_file_writing", "constants",
	}
	limitsKeys = yamlx.Keys{
		"time_limit", "time_multiplier", "time_safety_margin", "time_multipliers", "time_resolution", "memory", "output", "code",
		"compilation_time", "compilation_memory", "validation_time", "validation_memory", "validation_output", "validation_passes",
	}
)

// The limits that the format gives as typical of a judge.
const (
	defaultMemory = 2048 << 20
	defaultOutput = 8 << 20
	defaultPasses = 2
	maxMiB        = 1 << 20
)

func (r *reader) readMetadata() {
	r.withYAML(metadataFile, r.text(metadataFile), func(top yamlx.Mapping) {
		r.warnUnknown(metadataFile, top, metadataKeys)
		version := "legacy"
		if node := top.Get("problem_format_version"); given(node) {
			version = yamlx.Choice(node, "format version", "legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09")
		}
		r.Format, r.legacy = FormatPrefix+version, strings.HasPrefix(version, "legacy")
		r.readDescription(top)
		r.readLimits(top.Get("limits").OpenMapping())
		r.readType(top)
		r.readConstants(top.Get("constants"))
	})
	r.readDOMjudgeFiles()
}

func (r *reader) readDescription(top yamlx.Mapping) {
	r.Names = map[string]string{}
	if name := top.Get("name"); name.IsMapping() {
		for _, pair := range name.Pairs() {
			r.Names[pair.Name] = textOf(pair.Value)
		}
	} else if given(name) {
		r.Names["en"] = textOf(name)
	}
	r.UUID = cmp.Or(textOf(top.Get("uuid")), problem.DefaultUUID(r.ID))
	r.License = strings.ToLower(textOf(top.Get("license")))
	r.Source = strings.Join(namesOf(top.Get("source")), ", ")
	r.Keywords = wordsOf(top.Get("keywords"))
	credits := top.Get("credits")
	if credits.IsMapping() {
		credits = credits.OpenMapping().Get("authors")
	}
	r.Authors = namesOf(credits)
	for _, authors := range namesOf(top.Get("author")) {
		for author := range strings.SplitSeq(strings.ReplaceAll(authors, " and ", ","), ",") {
			if author = strings.TrimSpace(author); author != "" {
				r.Authors = append(r.Authors, author)
			}
		}
	}
}

// namesOf reads one or more people or sources, each a text or a map with a name.
func namesOf(node yamlx.Node) []string {
	var names []string
	for _, item := range node.OneOrMore() {
		if item.IsMapping() {
			item = item.OpenMapping().Get("name")
		}
		if name := textOf(item); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (r *reader) readType(top yamlx.Mapping) {
	choose := func(key string, known ...string) []string {
		words := strings.Fields(strings.ToLower(strings.Join(wordsOf(top.Get(key)), " ")))
		for _, word := range words {
			if !slices.Contains(known, word) {
				top.Get(key).Fail(hint.Unknown(key, word, known))
			}
		}
		return words
	}
	r.validation = choose("validation", "default", "custom", "interactive", "score", "multi-pass")
	words := append(choose("type", "pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"), r.validation...)
	if slices.Contains(words, "submit-answer") {
		top.Get("type").Fail(errors.New("ptool judges programs, so it cannot take a submit-answer problem"))
	}
	r.scoring, r.interactive = slices.Contains(words, "scoring"), slices.Contains(words, "interactive")
	r.validatorFlags = wordsOf(top.Get("validator_flags"))
	if slices.Contains(words, "multi-pass") {
		r.Limits.Passes = defaultPasses
		if node := top.Get("limits").OpenMapping().Get("validation_passes"); given(node) {
			r.Limits.Passes = node.Int(defaultPasses, 1<<20)
		}
	}
	for _, key := range []string{"grading", "scoring"} {
		if r.scoring && textOf(top.Get(key).OpenMapping().Get("objective")) == "min" {
			r.loseScores(metadataFile, "a lower score is better")
		}
	}
}

func (r *reader) readLimits(limits yamlx.Mapping) {
	r.warnUnknown(metadataFile, limits, limitsKeys)
	r.Limits = problem.DefaultLimits()
	r.Limits.Memory, r.Limits.Output = defaultMemory, defaultOutput
	margins := &r.Limits.Margins
	margins.WrongMustFit = !r.legacy
	if r.legacy {
		margins.Accepted, margins.TooSlow = 5, 2
	}
	size := func(to *int64, node yamlx.Node) {
		if given(node) {
			*to = int64(node.Int(1, maxMiB)) << 20
		}
	}
	factor := func(to *float64, node yamlx.Node) {
		if given(node) {
			*to = node.Float(1)
		}
	}
	duration := func(to *time.Duration, node yamlx.Node) {
		if given(node) {
			var err error
			*to, err = parseSeconds(node.Text())
			node.Fail(err)
		}
	}
	multipliers := limits.Get("time_multipliers").OpenMapping()
	r.warnUnknown(metadataFile, multipliers, yamlx.Keys{"ac_to_time_limit", "time_limit_to_tle"})
	size(&r.Limits.Memory, limits.Get("memory"))
	size(&r.Limits.Output, limits.Get("output"))
	factor(&margins.Accepted, limits.Get("time_multiplier"))
	factor(&margins.TooSlow, limits.Get("time_safety_margin"))
	factor(&margins.Accepted, multipliers.Get("ac_to_time_limit"))
	factor(&margins.TooSlow, multipliers.Get("time_limit_to_tle"))
	duration(&margins.Resolution, limits.Get("time_resolution"))
	duration(&r.Limits.Time, limits.Get("time_limit"))
}

func parseSeconds(text string) (time.Duration, error) {
	duration, err := problem.ParseDuration(text + " s")
	if err != nil {
		return 0, hint.With(fmt.Errorf("%.80q is not a time in seconds", strings.TrimSpace(text)), "write a number above zero, such as 2 or 1.5")
	}
	return duration, nil
}

func (r *reader) readConstants(node yamlx.Node) {
	for _, constant := range node.Pairs() {
		if r.Constants == nil {
			r.Constants, r.Substitutions = map[string]string{}, map[string]string{}
		}
		value := constant.Value
		if value.IsMapping() {
			for _, variant := range value.Pairs() {
				r.Substitutions[constant.Name+"."+variant.Name] = variant.Value.Text()
			}
			value = value.OpenMapping().Require("value", "value: 100")
		}
		text := value.Text()
		r.Constants[constant.Name], r.Substitutions[constant.Name], r.Substitutions[constant.Name+".value"] = text, text, text
	}
}

var constantSequence = lazy.Regexp(`\{\{[\w.]+\}\}`)

func (r *reader) substitute(text string) string {
	if len(r.Substitutions) == 0 {
		return text
	}
	return constantSequence().ReplaceAllStringFunc(text, func(sequence string) string {
		if value, ok := r.Substitutions[strings.Trim(sequence, "{}")]; ok {
			return value
		}
		return sequence
	})
}
