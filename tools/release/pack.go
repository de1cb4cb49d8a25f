package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/version"
)

const control = `Package: ptool
Version: %s
Architecture: %s
Maintainer: The ptool project
Section: devel
Priority: optional
Recommends: g++, python3
Suggests: default-jdk-headless, golang-go, pypy3, texlive-latex-extra
Description: toolkit for setting programming contest problems
 ptool generates tests, validates inputs, judges solutions, looks for weak
 tests, and packs problems for DOMjudge, Polygon and Kattis.
`

// pack returns the paths of the packages that it made of one binary.
func pack(scratch, binary string, b version.Build) ([]string, error) {
	number := strings.TrimPrefix(b.Version, "v")
	name := fmt.Sprintf("ptool_%s_%s_%s", number, b.OS, b.Arch)
	root, archive := filepath.Join(scratch, name), filepath.Join(scratch, name+".tar.gz")
	if err := errors.Join(layOut(filepath.Join(root, name), binary, b), settle(root, commitTime(b))); err != nil {
		return nil, err
	}
	if err := writeArchive(archive, root); err != nil || b.OS != "linux" {
		return []string{archive}, err
	}
	// For Debian a tilde sorts a prerelease first, and a hyphen starts its own revision.
	number = strings.ReplaceAll(strings.Replace(number, "-", "~", 1), "-", ".")
	deb := filepath.Join(scratch, fmt.Sprintf("ptool_%s_%s.deb", number, b.Arch))
	err := errors.Join(
		os.Rename(filepath.Join(root, name), filepath.Join(root, "usr")),
		os.Rename(filepath.Join(root, "usr/share/zsh/site-functions"), filepath.Join(root, "usr/share/zsh/vendor-completions")),
		fsx.Stage(filepath.Join(root, "DEBIAN/control"), strings.NewReader(fmt.Sprintf(control, number, b.Arch)), 0o644),
		settle(root, commitTime(b)),
	)
	if err != nil {
		return nil, err
	}
	command := exec.Command("dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", root, deb)
	command.Env, command.Stderr = append(os.Environ(), fmt.Sprint("SOURCE_DATE_EPOCH=", commitTime(b).Unix())), os.Stderr
	return []string{archive, deb}, command.Run()
}

func writeArchive(path, root string) error {
	var content bytes.Buffer
	packed := gzip.NewWriter(&content)
	writer := tar.NewWriter(packed)
	// AddFS would record the owner, whom unpacking as root then makes the owner of /usr/local/bin.
	err := filepath.Walk(root, func(file string, info os.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		}
		name, _ := filepath.Rel(root, file)
		data, err := os.ReadFile(file)
		if err == nil {
			err = writer.WriteHeader(&tar.Header{Name: name, Size: info.Size(), Mode: int64(info.Mode().Perm()), ModTime: info.ModTime()})
		}
		if err == nil {
			_, err = writer.Write(data)
		}
		return err
	})
	return errors.Join(err, writer.Close(), packed.Close(), os.WriteFile(path, content.Bytes(), 0o644))
}
