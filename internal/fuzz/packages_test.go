package fuzz

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/ptoolkit/ptool/internal/config"
	"github.com/ptoolkit/ptool/internal/contest"
	"github.com/ptoolkit/ptool/internal/format/archive"
	"github.com/ptoolkit/ptool/internal/format/icpc"
	"github.com/ptoolkit/ptool/internal/format/polygon"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/statement"
	"github.com/ptoolkit/ptool/internal/verify"
)

func write(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		_ = os.Remove(path)
		if err := fsx.Stage(path, bytes.NewReader([]byte(text)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// wantSound demands what the rest of ptool relies on. JSON refuses numbers that are not finite.
func wantSound(t *testing.T, p *problem.Problem) {
	l := p.Limits
	_, err := json.Marshal([]any{p.Points(), l})
	if err != nil || l.Time < 0 || l.Memory <= 0 || l.Output <= 0 || l.Passes < 1 || l.Margins.Resolution <= 0 || len(p.Groups) == 0 {
		t.Errorf("unsound problem with %v points, %d groups and the limits %+v", p.Points(), len(p.Groups), l)
	}
}

func FuzzICPCPackage(f *testing.F) {
	f.Add("name: A\ntype: scoring\nvalidation: default\nvalidator_flags: float_tolerance 1e-6\nlimits: {memory: 64, time_multiplier: 2}\n",
		"accept_score: 10\ngrader_flags: min\nrange: 0 10\non_reject: break\n", "", "timelimit = 1.5\n")
	f.Add("problem_format_version: 2025-09\nname: {en: A}\ntype: [scoring]\nconstants: {n: 5}\nlimits: {time_limit: 2, time_resolution: 0.5}\n",
		"max_score: 100\nscore_aggregation: sum\nrequire_pass: [sample]\n", "accepted/*.py: {permitted: [AC], score: [0, 100]}\n", "")
	dir := write(f, f.TempDir(), map[string]string{"data/secret/g/1.in": "1\n", "data/secret/g/1.ans": "1\n", "submissions/accepted/a.py": "print(1)\n"})
	f.Fuzz(func(t *testing.T, metadata, group, submissions, ini string) {
		write(t, dir, map[string]string{
			"problem.yaml": metadata, "data/secret/g/testdata.yaml": group, "data/secret/g/test_group.yaml": group,
			"submissions/submissions.yaml": submissions, "domjudge-problem.ini": ini,
		})
		if p, err := icpc.Read(dir); err == nil {
			wantSound(t, p)
		}
	})
}

func FuzzPolygonPackage(f *testing.F) {
	f.Add(`<problem short-name="a"><names><name language="english" value="A"/></names><judging input-file="" output-file=""><testset name="tests">
<time-limit>1000</time-limit><memory-limit>268435456</memory-limit><test-count>1</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" group="1" points="5.0"/></tests><groups><group name="1" points="5" points-policy="complete-group"/></groups></testset></judging>
<assets><checker name="std::wcmp.cpp" type="testlib"><source path="a.cpp" type="cpp.g++17"/></checker>
<solutions><solution tag="main"><source path="a.cpp" type="cpp.g++17"/></solution></solutions></assets></problem>`)
	dir := write(f, f.TempDir(), map[string]string{"tests/01": "1\n", "tests/01.a": "1\n", "a.cpp": "int main() {}\n"})
	f.Fuzz(func(t *testing.T, descriptor string) {
		if p, err := polygon.Read(write(t, dir, map[string]string{"problem.xml": descriptor})); err == nil {
			wantSound(t, p)
		}
	})
}

func FuzzSettings(f *testing.F) {
	f.Add("ptool: 1\nname: C\nproblems: [a, {problem: b, label: X, color: red}]\n")
	f.Add("cache_size: 1GiB\nlanguages: {d: {extensions: [.d], tool: gdc, compile: '{tool} {sources} -o {program}', run: '{program}'}}\n")
	dir := f.TempDir()
	f.Setenv("XDG_CONFIG_HOME", dir)
	f.Fuzz(func(t *testing.T, text string) {
		write(t, dir, map[string]string{"contest.yaml": text, "ptool/config.yaml": text})
		entries, err := contest.Read(filepath.Join(dir, "contest.yaml"), "contest.yaml")
		for _, entry := range entries {
			if err == nil && entry.Placement.Label == "" {
				t.Errorf("%+v has no label", entry)
			}
		}
		if settings, err := config.Load(); err == nil && settings.CacheSize <= 0 {
			t.Errorf("the cache's size is %d", settings.CacheSize)
		}
	})
}

func FuzzZipStaysInItsFolder(f *testing.F) {
	f.Add("a/b", "a/c", uint32(0o644), "text")
	f.Add("link", "link/x", uint32(os.ModeSymlink), "..")
	f.Fuzz(func(t *testing.T, first, second string, mode uint32, content string) {
		var packed bytes.Buffer
		writer := zip.NewWriter(&packed)
		for i, name := range []string{first, second} {
			header := &zip.FileHeader{Name: name}
			header.SetMode([]os.FileMode{os.FileMode(mode), 0o644}[i])
			if entry, err := writer.CreateHeader(header); err == nil {
				_, _ = entry.Write([]byte(content))
			}
		}
		_ = writer.Close()
		dir := write(t, t.TempDir(), map[string]string{"a.zip": packed.String(), "inside/keep": ""})
		_, _ = archive.UnpackForeign(t.Context(), filepath.Join(dir, "a.zip"), filepath.Join(dir, "inside"))
		if entries, _ := os.ReadDir(dir); len(entries) != 2 {
			t.Errorf("the folder around now holds %v", entries)
		}
	})
}

func FuzzLaTeXStatement(f *testing.F) {
	f.Add("\\problemname{A}\nAt most \\constant{n}. % note\n\\illustration{0.3}{a.png}{x}\n\\section*{Input}\n$n$\n\\begin{Output}x\\end{Output}\n")
	f.Add("\\begin{problem}{A}{in}{out}{1 s}{2 MB}\nText\n\\InputFile\nx\n\\Examples\n\\begin{example}\\exmp{1}{2}\\end{example}\n\\Note\n\\end{problem}\n")
	dir := write(f, f.TempDir(), map[string]string{"a.png": ""})
	f.Fuzz(func(t *testing.T, text string) {
		doc := statement.Document{Path: filepath.Join(write(t, dir, map[string]string{"problem.tex": text}), "problem.tex"), Title: "A", Constants: map[string]string{"n": "5"}}
		files, err := statement.Kattis(doc, true)
		for name := range files {
			if err == nil && !filepath.IsLocal(name) {
				t.Errorf("the statement would write %q", name)
			}
		}
		_, _ = statement.Polygon(doc)
	})
}

func FuzzShardResult(f *testing.F) {
	f.Add(`{"Shard":{"Index":1,"Count":1},"Limit":1000,"Basis":{"Summary":"s","Given":[""],"Tests":[{"Name":"secret/1","Worth":1}],
"Problem":{"Groups":[{"Points":1}],"Solutions":[{"Name":"a","Reference":true,"Expect":{"Verdicts":["AC"]}}]}},"Rows":[{"Outcomes":{"0":{"Verdict":"WA","CPU":5}}}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		var part verify.Part
		if json.Unmarshal([]byte(text), &part) != nil {
			return
		}
		report, err := verify.Merge(t.Context(), []*verify.Part{&part})
		if err == nil && len(report.Standings) > 0 && len(report.Standings) != len(report.Problem.Solutions) {
			t.Errorf("%d standings for %d solutions", len(report.Standings), len(report.Problem.Solutions))
		}
	})
}
