package kattis

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/ptoolkit/ptool/internal/problem"
)

// usualCodeLimit is in KiB, and holds unless the package says otherwise.
const usualCodeLimit = 128

func (w *writer) addMetadata(context.Context) error {
	p := w.problem
	limits, err := w.sizeLimits()
	if err != nil {
		return err
	}
	top := keys{"uuid": cmp.Or(p.UUID, problem.DefaultUUID(p.ID)), "limits": limits}
	top.set("source", p.Source)
	top.set("license", w.license())
	if w.Legacy {
		w.describeLegacy(top, limits)
	} else {
		w.describeCurrent(top, limits)
	}
	return w.addYAML("problem.yaml", top)
}

func (w *writer) license() string {
	switch p := w.problem; {
	case p.License == "" || p.License == "unknown" || p.License == "public domain":
	case !slices.Contains(problem.Licenses(), p.License):
		w.Omit("the license "+p.License, "the format has no name for it")
		return ""
	case len(p.Authors) == 0 && p.Source == "":
		w.Omit("the license "+p.License, "the format needs its owner; give the problem authors or a source")
		return ""
	}
	return w.problem.License
}

func (w *writer) sizeLimits() (keys, error) {
	memory, output, err := w.job.SizeLimits(w.Package, 0)
	if err != nil {
		return nil, err
	}
	limits := keys{"memory": memory, "output": output}
	if size := (w.largestSolution + 1023) / 1024; size > usualCodeLimit {
		limits["code"] = size
		w.Warnf("the limit on a solution's size is raised to %d KiB, to admit the jury's", size)
	}
	return limits, nil
}

func (w *writer) describeLegacy(top, limits keys) {
	p := w.problem
	top["name"] = p.Title()
	top.set("author", strings.Join(p.Authors, ", "))
	var keywords []string
	for _, keyword := range p.Keywords {
		keywords = append(keywords, strings.Join(strings.Fields(keyword), "-"))
	}
	top.set("keywords", strings.Join(keywords, " "))
	validation := "default"
	if w.custom {
		validation = "custom"
	}
	if p.Interactor != nil {
		validation += " interactive"
	}
	if w.scoresEveryTest() {
		validation += " score"
	}
	top["validation"] = validation
	if p.Scored() {
		top["type"], top["grading"] = "scoring", keys{"show_test_data_groups": true}
	}

	// The margin is the largest multiplier that is known, without timing anything,
	// to keep the derived limit from passing the stated one.
	margins := p.Limits.Margins
	limits["time_multiplier"], limits["time_safety_margin"] = number(margins.Accepted), number(margins.TooSlow)
	w.Add(".timelimit", []byte(number(p.Limits.Time.Seconds()).String()+"\n"))
	if p.Limits.Time != time.Second {
		w.Warnf("the legacy format has no time limit: Kattis takes %v times the slowest accepted run, rounded up to a second, which need not be the %v in .timelimit",
			number(margins.Accepted), p.Limits.Time)
	}
}

func (w *writer) describeCurrent(top, limits keys) {
	p := w.problem
	top["problem_format_version"] = "2025-09"
	// There must be a name for each statement, and no other.
	names := keys{}
	for language, path := range p.Statements {
		if !isHTML(path) {
			names[language] = cmp.Or(p.Names[language], p.Title())
		}
	}
	if top["name"] = names; len(names) == 0 {
		top["name"] = p.Title()
	}
	if len(p.Authors) > 0 {
		top["credits"] = keys{"authors": p.Authors}
	}
	if len(p.Keywords) > 0 {
		top["keywords"] = p.Keywords
	}
	types := []string{"pass-fail"}
	if p.Scored() {
		types[0] = "scoring"
	}
	if p.Interactor != nil {
		types = append(types, "interactive")
	}
	if p.Limits.Passes > 1 {
		types, limits["validation_passes"] = append(types, "multi-pass"), p.Limits.Passes
	}
	top["type"] = types

	margins := p.Limits.Margins
	// The limit must be a multiple of the resolution, so take a common divisor.
	resolution := p.Limits.Time
	for rest := margins.Resolution; rest != 0; {
		resolution, rest = rest, resolution%rest
	}
	limits["time_limit"], limits["time_resolution"] = number(p.Limits.Time.Seconds()), number(resolution.Seconds())
	limits["time_multipliers"] = keys{"ac_to_time_limit": number(margins.Accepted), "time_limit_to_tle": number(margins.TooSlow)}
}
