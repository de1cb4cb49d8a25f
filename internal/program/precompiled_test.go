package program

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ptoolkit/ptool/internal/testenv"
)

func TestLibraryIsPrecompiledOnlyWhereItComesFirst(t *testing.T) {
	const include = "#include <bits/stdc++.h>\n"
	for source, want := range map[string]bool{
		include: true,
		"\ufeff// a\r\n/* b * c **/ #include<bits/stdc++.h>\r\n": true,
		"#include \"bits/stdc++.h\"\n":                           true,
		"#define _GLIBCXX_DEBUG\n" + include:                     false,
		"#pragma GCC optimize(\"O3\")\n" + include:               false,
		"/* a */ int x; /* b */\n" + include:                     false,
		"// a \\\n" + include:                                    false,
		"#include <cstdio>\n":                                    false,
	} {
		language := LanguageOf("a.cpp")
		r := recipe{
			snapshot: &Snapshot{Language: language, Files: []File{{Name: "a.cpp", Content: []byte(source)}}},
			tool:     tool{version: "Free Software Foundation"}, sources: []string{"a.cpp"}, command: language.Compile,
		}
		if got := r.canUsePrecompiled(); got != want {
			t.Errorf("%q: %v, want %v", source, got, want)
		}
	}
}

// The library here is a small stand-in, whose change shows which build has read it anew.
func TestPrecompiledLibraryIsMadeOnRequestAndThenShared(t *testing.T) {
	testenv.Need(t, "g++")
	const include = "#include <bits/stdc++.h>\n"
	const library = "#ifndef EDITION\n#define EDITION %q\n#include <stdio.h>\ntemplate <class T> void use(T x) { x.y; }\n#endif\n"
	options := setUpCache(t)
	t.Chdir(t.TempDir())
	system, _ := filepath.Abs("system")
	row := *LanguageOf("a.cpp")
	row.Compile = append(slices.Clone(row.Compile), "-isystem", system)
	options.Languages = Table{&row}
	for _, step := range []struct {
		edition, start, want string
		precompile           bool
	}{
		{"1", include, "1", false},
		{"2", include, "2", true},
		{"3", include + include, "2", false},
		{"3", include + "#if __has_include(\"" + headerEntry + "\")\n#define EDITION \"leaked\"\n#endif\n", "2", false},
		{"4", "#define PLAIN\n" + include, "4", true},
	} {
		write(t, files{
			"system/bits/stdc++.h": fmt.Sprintf(library, step.edition),
			"a.cpp":                step.start + "int main() { printf(EDITION); } // " + step.edition,
		})
		options.Precompile = step.precompile
		wantOutput(t, options, Source{Path: "a.cpp", Role: Solution}, step.want)
	}
	write(t, files{"bad.cpp": include + "int main() { use(1); }\n"})
	_, err := NewBuilder(options).Build(t.Context(), Source{Path: "bad.cpp", Role: Solution})
	if err == nil || !strings.Contains(err.Error(), "bad.cpp") || strings.Contains(err.Error(), "library.h") {
		t.Errorf("the log is not the plain build's: %v", err)
	}
}
