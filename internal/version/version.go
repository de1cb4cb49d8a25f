// Package version says which build of ptool a binary is, from what Go records in it.
package version

import (
	"cmp"
	"runtime/debug"
)

// A Build describes a binary. Commit and Time are empty if it was not built in a Git checkout.
type Build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit,omitempty"`
	Time     string `json:"commit_time,omitempty"`
	Modified bool   `json:"modified"`
	Go       string `json:"go"`
	OS       string `json:"os"`
	Arch     string `json:"arch"`
}

// Own describes the running binary.
func Own() Build {
	info, _ := debug.ReadBuildInfo()
	return Of(cmp.Or(info, &debug.BuildInfo{}))
}

// Of describes any binary.
func Of(info *debug.BuildInfo) Build {
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	b := Build{info.Main.Version, settings["vcs.revision"], settings["vcs.time"], settings["vcs.modified"] == "true", info.GoVersion, settings["GOOS"], settings["GOARCH"]}
	if b.Version == "" || b.Version == "(devel)" {
		b.Version = "v0.0.0-devel"
	}
	return b
}

func (b Build) String() string {
	text := b.Version + " ("
	if b.Commit != "" {
		text += "commit " + b.Commit[:min(len(b.Commit), 12)] + ", "
	}
	return text + b.Go + ", " + b.OS + "/" + b.Arch + ")"
}
