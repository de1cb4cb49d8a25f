package config

import (
	"regexp"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/yamlx"
)

var languageKeys = yamlx.Keys{
	"title", "aliases", "extensions", "tool", "runner", "install", "version", "compile", "run",
	"env", "read", "entries", "whole_folder", "out_of_memory", "allowance",
}

// language changes or adds one row.
func (r reader) language(entry yamlx.Pair) {
	columns := entry.Value.Mapping(languageKeys)
	row := program.Language{Name: strings.ToLower(entry.Name), Title: entry.Name, Install: "install it, or correct `tool` in " + Path()}
	old, unknown := r.Languages.Named(entry.Name)
	if old != nil {
		row = *old
	} else if !columns.Has("extensions") || !columns.Has("tool") || !columns.Has("run") {
		entry.Key.Fail(hint.With(unknown, "to add a language, give at least `extensions`, `tool` and `run`"))
	}
	for _, column := range entry.Value.Pairs() {
		r.column(&row, column.Name, column.Value)
	}
	at := slices.Index(r.Languages, old)
	switch {
	case at >= 0 && !columns.Has("extensions"):
		r.Languages[at] = &row
	case at >= 0:
		r.Languages = slices.Delete(r.Languages, at, at+1)
		fallthrough
	default:
		// At the front, it takes its extensions from any row that had them.
		r.Languages = slices.Insert(r.Languages, 0, &row)
	}
}

func (r reader) column(row *program.Language, key string, value yamlx.Node) {
	switch key {
	case "title":
		row.Title = value.Text()
	case "aliases":
		row.Aliases = value.Texts()
	case "extensions":
		row.Extensions = nil
		for _, extension := range value.Texts() {
			row.Extensions = append(row.Extensions, "."+strings.TrimPrefix(extension, "."))
		}
	case "tool":
		row.Tool = r.tool(value)
	case "runner":
		row.Runner = r.tool(value)
	case "install":
		row.Package, row.Install = "", value.Text()
	case "version":
		row.Version = words(value)
	case "compile":
		row.Compile = command(value, false)
	case "run":
		if row.Run = command(value, true); len(row.Run) == 0 {
			value.Reject("is empty", `write a command, such as "{program}"`)
		}
	case "env":
		row.Env = withSettings(row.Env, value)
	case "read":
		row.Read = r.paths(value)
	case "entries":
		row.Entries = value.Texts()
	case "whole_folder":
		row.WholeFolder = value.Bool()
	case "out_of_memory":
		row.OutOfMemory = value.Text()
		_, err := regexp.Compile(row.OutOfMemory)
		value.Fail(err)
	case "allowance":
		row.Allowance = size(value)
	}
}

// tool reads a name to find on PATH, or a path.
func (r reader) tool(node yamlx.Node) string {
	if node.Text() == "" {
		node.Reject("is empty", "name a program")
	}
	if strings.Contains(node.Text(), "/") {
		return r.path(node)
	}
	return node.Text()
}

// words reads a list of arguments, or one line that is split as a shell would.
func words(node yamlx.Node) []string {
	if node.IsList() || node.IsNull() {
		return node.Texts()
	}
	split, err := shlex.Split(node.Text())
	if err != nil {
		node.Reject("has an unclosed quote", "close it, or write the arguments as a list")
	}
	return split
}

func command(node yamlx.Node, running bool) []string {
	args := words(node)
	for _, word := range args {
		node.Fail(program.CheckTemplate(word, running))
	}
	if len(args) > 0 && !strings.HasPrefix(args[0], "{") && !strings.HasPrefix(args[0], "/") {
		node.Reject("must start with {tool}, {runner}, {program} or an absolute path", "name the program under `tool`, and write {tool} here")
	}
	return args
}

// withSettings lays a mapping of variables over those that a row has.
func withSettings(env []string, node yamlx.Node) []string {
	env = slices.Clone(env)
	for _, variable := range node.Pairs() {
		prefix := variable.Name + "="
		variable.Value.Fail(program.CheckTemplate(variable.Value.Text(), true))
		env = slices.DeleteFunc(env, func(setting string) bool { return strings.HasPrefix(setting, prefix) })
		env = append(env, prefix+variable.Value.Text())
	}
	return env
}
