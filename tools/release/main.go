// Command release builds ptool's archives for Linux and macOS, and its Debian
// packages, each with man pages, shell completions, the manual and the schemas.
//
// It is run from the repository's root, and needs dpkg-deb beside Go. The version
// is the one that Go takes from Git, so tag a commit to name a release.
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/version"
)

func main() {
	out := flag.String("out", "dist", "write into `DIR`")
	targets := flag.String("targets", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64", "build for the `PLATFORMS`")
	from := flag.String("from", "", "pack the binary at `PATH`, and build none")
	flag.Parse()
	if err := release(*out, strings.Split(*targets, ","), *from); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(out string, targets []string, from string) error {
	if _, err := exec.LookPath("dpkg-deb"); err != nil {
		return fmt.Errorf("%w; install it with `apt install dpkg` or `brew install dpkg`", err)
	}
	scratch, err := os.MkdirTemp("", "ptool-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	binaries := []string{from}
	if from == "" {
		if binaries, err = build(scratch, targets); err != nil {
			return err
		}
	}
	var sums strings.Builder
	for _, binary := range binaries {
		info, err := buildinfo.ReadFile(binary)
		if err != nil {
			return err
		}
		packages, err := pack(scratch, binary, version.Of(info))
		if err != nil {
			return err
		}
		for _, path := range packages {
			content, err := os.ReadFile(path)
			if err == nil {
				err = fsx.WriteFile(filepath.Join(out, filepath.Base(path)), content)
			}
			if err != nil {
				return err
			}
			fmt.Println(filepath.Join(out, filepath.Base(path)))
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), filepath.Base(path))
		}
	}
	return fsx.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()))
}

func build(dir string, targets []string) (binaries []string, err error) {
	for _, target := range targets {
		goos, goarch, _ := strings.Cut(target, "/")
		binary := filepath.Join(dir, goos+"-"+goarch)
		command := exec.Command("go", "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", binary, "./cmd/ptool")
		command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch), os.Stderr
		if err := command.Run(); err != nil {
			return nil, fmt.Errorf("building for %s: %w", target, err)
		}
		binaries = append(binaries, binary)
	}
	return binaries, nil
}
