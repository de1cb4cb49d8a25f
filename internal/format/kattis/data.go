package kattis

import (
	"context"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
)

func (w *writer) addData(context.Context) error {
	w.planData()
	return w.addFolder(w.data)
}

func (w *writer) addFolder(f *folder) error {
	shared := len(runs(f.tests, func(a, b slot) bool { return reflect.DeepEqual(w.slotArguments(a), w.slotArguments(b)) })) == 1
	if shared {
		maps.Copy(f.settings, w.slotArguments(f.tests[0]))
	}
	// From 2025-09 on, it is the file that makes a folder a group.
	isGroup := !w.Legacy && strings.HasPrefix(f.place, "data/secret/")
	if isGroup || len(f.settings) > 0 && len(f.slots()) > 0 {
		if err := w.addYAML(f.place+w.either("/testdata.yaml", "/test_group.yaml"), f.settings); err != nil {
			return err
		}
	}
	for _, s := range f.tests {
		own := keys{}
		if !shared {
			own = w.slotArguments(s)
		}
		if err := w.addTest(s, own); err != nil {
			return err
		}
	}
	for _, child := range f.children {
		if err := w.addFolder(child); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) addTest(s slot, settings keys) error {
	test := w.job.Tests[s.index]
	w.Copy(s.name+".in", test.Input.Path)
	w.Copy(s.name+".ans", test.Answer.Path)
	description := pack.Description(test)
	if test.Sample && !s.repeat {
		w.addShown(s.name, test)
	}
	if w.Legacy && description != "" {
		w.Add(s.name+".desc", []byte(description+"\n"))
	}
	if settings.set("description", description); w.Legacy || len(settings) == 0 {
		return nil
	}
	return w.addYAML(s.name+".yaml", settings)
}

// addShown adds what the statement shows in place of a sample.
func (w *writer) addShown(name string, test suite.Test) {
	shown := pack.Shown(test)
	if shown.Interaction != "" {
		w.Copy(name+".interaction", shown.Interaction)
	} else if w.job.Jury.IsDialogue() && shown == (problem.Shown{}) {
		w.Warnf("%s has no .interaction file, so the statement will show the jury's input and answer", test.Name)
	}
	if w.Legacy && shown.Input+shown.Output != "" {
		w.Omit("what the statement shows for "+test.Name, "the legacy format shows a sample's own input and answer")
		return
	}
	if shown.Input != "" {
		w.Copy(name+".in.statement", shown.Input)
	}
	if shown.Output != "" {
		w.Copy(name+".ans.statement", shown.Output)
	}
}

func (w *writer) addSelfTests(ctx context.Context) error {
	if w.Legacy && len(w.problem.SelfTests) > 0 {
		w.Omit("the self-tests", "the legacy format has no place for them")
		return nil
	}
	names, omitted := map[string]pack.Names{}, []string{}
	for _, selfTest := range w.problem.SelfTests {
		kind, rest, _ := strings.Cut(selfTest.Name, "/")
		if kind = strings.TrimSuffix(kind, "s"); kind == "valid_input" || selfTest.Output != "" && w.problem.Interactor != nil {
			if !slices.Contains(omitted, kind) {
				omitted = append(omitted, kind)
				w.Omit("the self-tests in "+kind, "the 2025-09 format has no place for them")
			}
			continue
		}
		if names[kind] == nil {
			names[kind] = pack.Names{"test_group": true}
		}
		test, err := w.job.Jury.SelfTest(ctx, selfTest)
		if err != nil {
			return err
		}
		name, settings := path.Join("data", kind, names[kind].Take(rest)), w.arguments(test)
		w.Copy(name+".in", selfTest.Input)
		if selfTest.Output == "" {
			delete(settings, "output_validator_args")
		} else {
			w.Copy(name+".ans", test.Answer.Path)
			w.Copy(name+".out", selfTest.Output)
		}
		if len(settings) > 0 {
			if err := w.addYAML(name+".yaml", settings); err != nil {
				return err
			}
		}
	}
	return nil
}
