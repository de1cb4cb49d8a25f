package kattis

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/format/pack"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/statement"
	"github.com/ptoolkit/ptool/internal/suite"
)

func isHTML(path string) bool { return statement.FormatOf(path) == statement.FormatHTML }

func (w *writer) addStatements(context.Context) error {
	folder, shipped := w.either("problem_statement/", "statement/"), 0
	files := statement.Files{}
	for _, language := range slices.Sorted(maps.Keys(w.problem.Statements)) {
		path := w.problem.Statements[language]
		if isHTML(path) {
			w.Omit(filepath.Base(path), "the format takes no statement in HTML")
			continue
		}
		shipped++
		if statement.FormatOf(path) == statement.FormatPDF {
			w.Copy(folder+pack.SafeName("problem."+language+".pdf"), path)
			if w.Legacy {
				w.Warnf("the statement in %q is a PDF, which the format allows but verifyproblem does not", language)
			}
			continue
		}
		doc, err := suite.Document(w.problem, w.job.Tests, language)
		if err != nil {
			return err
		}
		own, err := statement.Kattis(doc, w.Legacy)
		if err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(own)) {
			if other, taken := files[name]; taken && !bytes.Equal(other, own[name]) {
				return hint.With(w.cannotExport(w.problem, "two statements use different files named %s", name), "rename the one that %s uses", filepath.Base(path))
			}
			files[name] = own[name]
		}
	}
	for name, content := range files {
		w.Add(folder+name, content)
	}
	if shipped == 0 {
		w.Warnf("the format requires a statement, and the package has none")
	}
	return nil
}

func (w *writer) addAttachments(context.Context) error {
	names := pack.Names{}
	for _, path := range w.problem.Attachments {
		if fsx.IsDir(path) {
			w.Omit(filepath.Base(path), "an attachment cannot be a folder")
		} else {
			w.Attach("attachments/", names, path)
		}
	}
	return nil
}

// addIncluded ships the drivers and other files that every solution is given.
func (w *writer) addIncluded(context.Context) error {
	folders := map[string]string{}
	for _, language := range slices.Sorted(maps.Keys(w.problem.Included)) {
		code, ok := languageCodes[language]
		if _, own := w.problem.Included[code]; !ok || own {
			code = language
		}
		folders[code] = w.problem.Included[language]
	}
	if fallback, ok := folders["default"]; ok && w.Legacy {
		delete(folders, "default")
		for _, code := range languageCodes {
			if folders[code] == "" {
				folders[code] = fallback
			}
		}
		w.Warnf("the legacy format has no include/default, so only solutions in %s get the included files", strings.Join(slices.Sorted(maps.Keys(folders)), ", "))
	}
	constants := w.problem.Substituter()
	for code, dir := range folders {
		err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || slices.ContainsFunc(strings.Split(name, "/"), problem.IsLitter) {
				return err
			}
			content, err := os.ReadFile(filepath.Join(dir, name))
			w.Add("include/"+code+"/"+name, []byte(constants.Replace(string(content))))
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
