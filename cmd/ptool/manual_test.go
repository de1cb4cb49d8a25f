package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ptoolkit/ptool/internal/cli"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/testenv"
	"github.com/ptoolkit/ptool/internal/upload/uploadtest"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)(?: file=(\\S+))?\n(.*?)^```$")
	// measured matches what differs from run to run.
	measured = regexp.MustCompile(`\d+\.\d+s +(\S+ +)?\d+MiB +(ran|cached)|\d+\.\d+ s|\(\S+ on \S+\)|http\S+|shrunk from \d+|\d+ a second`)
	link     = regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`)
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func steady(line string) string {
	return strings.Join(strings.Fields(measured.ReplaceAllString(line, "_")), " ")
}

// follow does what a page says. It saves each block marked file=NAME, and runs
// each command of a console block, which must print the lines shown, in order.
func follow(t *testing.T, page string, env ...string) {
	dir, commands := t.TempDir(), 0
	env = append(env, "PATH="+filepath.Dir(installed())+":"+os.Getenv("PATH"), "PTOOL_CACHE="+filepath.Join(scratch, "cache"), "XDG_CONFIG_HOME="+dir)
	for _, block := range fencedBlock.FindAllStringSubmatch(read(t, page), -1) {
		if block[2] != "" {
			if err := fsx.WriteFile(filepath.Join(dir, block[2]), []byte(block[3])); err != nil {
				t.Fatal(err)
			}
		}
		if block[1] != "console" {
			continue
		}
		for _, exchange := range strings.Split("\n"+block[3], "\n$ ")[1:] {
			line, shown, _ := strings.Cut(exchange, "\n")
			if folder, ok := strings.CutPrefix(line, "cd "); ok {
				dir = filepath.Join(dir, folder)
				continue
			}
			var output bytes.Buffer
			command := exec.Command("sh", "-c", line)
			command.Dir, command.Env, command.Stdout, command.Stderr = dir, append(os.Environ(), env...), &output, &output
			if err := command.Run(); (err != nil) != strings.Contains(line, "# exits with 1") || command.ProcessState.ExitCode() > 1 {
				t.Fatalf("%s: %v\n%s", line, err, &output)
			}
			rest := strings.Split(output.String(), "\n")
			for want := range strings.Lines(shown) {
				at := slices.IndexFunc(rest, func(got string) bool { return steady(got) == steady(want) })
				if want = steady(want); want == "…" || want == "" {
					continue
				} else if at < 0 {
					t.Fatalf("%s does not print %q, but:\n%s", line, want, &output)
				}
				rest = rest[at+1:]
			}
			commands++
		}
	}
	if commands < 3 {
		t.Errorf("%s has only %d commands", page, commands)
	}
}

func TestReadmeShowsRealOutput(t *testing.T) {
	testenv.Need(t, "g++")
	testenv.Need(t, "python3")
	t.Parallel()
	follow(t, "../../README.md")
}

func TestTutorialEndsInAnUpload(t *testing.T) {
	testenv.Need(t, "g++")
	t.Parallel()
	server := uploadtest.NewDOMjudge(t)
	follow(t, "../../docs/tutorial.md", "DOMJUDGE_URL="+server.URL, "DOMJUDGE_USER="+uploadtest.Login, "DOMJUDGE_PASSWORD="+uploadtest.Password)
	if !slices.Equal(server.Problems, []string{"harvest"}) {
		t.Errorf("the judge has %q", server.Problems)
	}
}

func TestManualListsEveryCommandAndItsLinksLeadSomewhere(t *testing.T) {
	for _, command := range cli.Commands().Commands() {
		if !strings.Contains(read(t, "../../docs/commands.md"), "| `"+command.Name()) {
			t.Errorf("docs/commands.md lacks %s", command.Name())
		}
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		prose := regexp.MustCompile("`[^`\n]*`").ReplaceAllString(fencedBlock.ReplaceAllString(read(t, page), ""), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			heading := `(?mi)^#+ ` + strings.ReplaceAll(strings.TrimPrefix(match[2], "#"), "-", `\W+`) + `$`
			if _, err := os.Stat(target); err != nil || match[2] != "" && !regexp.MustCompile(heading).MatchString(strings.ReplaceAll(read(t, target), "`", "")) {
				t.Errorf("%s: the link %s%s leads nowhere", page, match[1], match[2])
			}
		}
	}
}
