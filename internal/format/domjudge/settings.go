package domjudge

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
)

const (
	iniFile  = "domjudge-problem.ini"
	yamlFile = "problem.yaml"
)

// tripwire is a flag on which the default comparison aborts. DOMjudge 8 would
// otherwise judge a multi-pass problem with it, and say nothing.
const tripwire = "multi-pass-needs-DOMjudge-9.0"

// metadata is problem.yaml. It has no uuid, which 8.2 would make the label, and
// no time limit, which no release reads here.
type metadata struct {
	Name           quoted `yaml:"name"`
	Type           string `yaml:"type,omitempty"`
	Validation     string `yaml:"validation,omitempty"`
	ValidatorFlags quoted `yaml:"validator_flags,omitempty"`
	Limits         struct {
		Memory int64 `yaml:"memory"`
		Output int64 `yaml:"output"`
		Passes int   `yaml:"validation_passes,omitempty"`
	} `yaml:"limits"`
}

// quoted is text that no YAML dialect can take for a date, a number or a tag.
type quoted string

func (q quoted) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: strings.ToValidUTF8(string(q), "\uFFFD")}, nil
}

var notInID = lazy.Regexp(`[^a-zA-Z0-9_-]+`)

// externalID reduces a problem's ID to the characters that DOMjudge keeps. An ID
// that loses some gains a digest, so that two problems never share one.
func externalID(id string) string {
	if id != "" && !notInID().MatchString(id) {
		return id
	}
	return strings.TrimLeft(notInID().ReplaceAllString(id, "-")+"-"+cache.Sum([]byte(id)).String()[:6], "-")
}

// ini holds none of the setter's free text, because one syntax error makes
// DOMjudge discard the file and allow 10 seconds.
func ini(p *problem.Problem) []byte {
	text := fmt.Appendf(nil, "externalid = \"%s\"\nshort-name = \"%s\"\ntimelimit = \"%s\"\n",
		externalID(p.ID), cmp.Or(iniText(p.Placement.Label), externalID(p.ID)), strconv.FormatFloat(float64(p.Limits.Time)/float64(time.Second), 'f', -1, 64))
	if color := iniText(cmp.Or(p.Placement.Color, p.Placement.ColorName)); color != "" {
		text = fmt.Appendf(text, "color = \"%s\"\n", color)
	}
	return text
}

var specialInINI = lazy.Regexp(`["$\\[:cntrl:]]`)

func iniText(text string) string { return specialInINI().ReplaceAllString(text, "_") }

func addSettings(zip *pack.Package, job *pack.Job, checker shippedChecker) error {
	p := job.Jury.Problem
	meta := metadata{Name: quoted(p.Title()), Validation: "default", ValidatorFlags: quoted(strings.Join(checker.flags, " "))}
	switch multiPass := p.Limits.Passes > 1; {
	case multiPass && p.Interactor != nil:
		// No value of validation means both.
		meta.Type, meta.Validation = "pass-fail interactive multi-pass", ""
	case multiPass:
		meta.Validation = "custom multi-pass"
	case p.Interactor != nil:
		meta.Validation = "custom interactive"
	case len(checker.files) > 0:
		meta.Validation = "custom"
	}
	if p.Limits.Passes > 1 {
		meta.Limits.Passes, meta.ValidatorFlags = p.Limits.Passes, tripwire
		zip.Warnf("a multi-pass problem needs DOMjudge 9.0 or later; an earlier one imports it, then stops judging with an error")
	}
	// An output must stay below the limit, by a byte at least.
	memory, output, err := job.SizeLimits(zip, 1)
	if err != nil {
		return err
	}
	meta.Limits.Memory, meta.Limits.Output = memory, output
	text, err := yaml.Marshal(meta)
	if err != nil {
		return err
	}
	zip.Add(yamlFile, text)
	zip.Add(iniFile, ini(p))
	return nil
}
