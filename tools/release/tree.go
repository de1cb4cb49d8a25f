package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"github.com/ptoolkit/ptool/internal/cli"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/version"
)

// layOut fills a folder that can be copied over /usr or /usr/local.
func layOut(prefix, binary string, b version.Build) error {
	root, share := cli.Commands(), filepath.Join(prefix, "share")
	write := func(name string, generate func(io.Writer) error) error {
		var text bytes.Buffer
		return errors.Join(generate(&text), fsx.Stage(filepath.Join(share, name), &text, 0o644))
	}
	date := commitTime(b)
	var manPages func(*cobra.Command) error
	manPages = func(cmd *cobra.Command) error {
		cmd.DisableAutoGenTag = true
		err := write("man/man1/"+strings.ReplaceAll(cmd.CommandPath(), " ", "-")+".1.gz", func(to io.Writer) error {
			packed := gzip.NewWriter(to)
			return errors.Join(doc.GenMan(cmd, &doc.GenManHeader{Section: "1", Date: &date, Source: "ptool " + b.Version, Manual: "ptool"}, packed), packed.Close())
		})
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				err = errors.Join(err, manPages(sub))
			}
		}
		return err
	}
	err := errors.Join(
		fsx.StageCopy(filepath.Join(prefix, "bin", "ptool"), binary, 0o755),
		manPages(root),
		write("bash-completion/completions/ptool", func(to io.Writer) error { return root.GenBashCompletionV2(to, true) }),
		write("zsh/site-functions/_ptool", root.GenZshCompletion),
		write("fish/vendor_completions.d/ptool.fish", func(to io.Writer) error { return root.GenFishCompletion(to, true) }),
		fsx.StageCopy(filepath.Join(share, "doc/ptool/README.md"), "README.md", 0o644),
		os.CopyFS(filepath.Join(share, "doc/ptool/docs"), os.DirFS("docs")),
	)
	for _, name := range []string{"problem.schema.json", "contest.schema.json"} {
		err = errors.Join(err, fsx.StageCopy(filepath.Join(share, "ptool", name), filepath.Join("schemas", name), 0o644))
	}
	return err
}

// commitTime dates every file, so that one commit gives the same packages twice.
func commitTime(b version.Build) time.Time {
	if at, err := time.Parse(time.RFC3339, b.Time); err == nil {
		return at
	}
	return time.Now()
}

// settle undoes the umask and the clock.
func settle(root string, at time.Time) error {
	return filepath.Walk(root, func(path string, info os.FileInfo, err error) error {
		if err != nil {
			return err
		}
		mode := os.FileMode(0o644)
		if info.Mode()&0o100 != 0 {
			mode = 0o755
		}
		return errors.Join(os.Chmod(path, mode), os.Chtimes(path, at, at))
	})
}
