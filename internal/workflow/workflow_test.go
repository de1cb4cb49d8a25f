package workflow

import (
	"os/exec"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// The script of GitLab's shard is run by a real shell, with a ptool that prints its arguments.
func TestNamesReachPtoolAsTheyAre(t *testing.T) {
	names := []string{"a b", "it's", "$HOME", "x: y #z", "`date`", "Ünï"}
	text, err := Render("gitlab", Plan{Shards: 2, Problems: names, Source: "s", Ref: "r"})
	var parsed struct{ Shard struct{ Script []string } }
	if err != nil || yaml.Unmarshal([]byte(text), &parsed) != nil || len(parsed.Shard.Script) != 1 {
		t.Fatalf("%v\n%s", err, text)
	}
	shell := exec.Command("sh", "-ec", `mkdir .ptool-ci; printf '#!/bin/sh\nprintf "%%s\\n" "$@"; exit 1' >.ptool-ci/ptool; chmod +x .ptool-ci/ptool; SHARD=2; `+
		parsed.Shard.Script[0]+"cat .ptool-ci/shard-2.json")
	shell.Dir = t.TempDir()
	got, err := shell.Output()
	if want := "verify\n--shard\n2/2\n--json\n--\n" + strings.Join(names, "\n") + "\n"; err != nil || string(got) != want {
		t.Errorf("ptool got %q, want %q; error = %v", got, want, err)
	}
}
