package statement

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// ErrNoEngine is wrapped by the error for a machine without the TeX that a PDF needs.
var ErrNoEngine = errors.New("no TeX engine is on PATH")

const installTeX = "install TeX Live: on Debian or Ubuntu, `apt install texlive-latex-extra texlive-luatex lmodern`; on macOS, MacTeX"

// PDF typesets what [TeX] returns. The engine is confined and has no shell, as
// the LaTeX may be a stranger's. A character that the fonts lack is an error.
func PDF(ctx context.Context, runner *sandbox.Pool, docs ...Document) ([]byte, error) {
	source, err := TeX(docs...)
	if err != nil {
		return nil, err
	}
	engine, err := findEngine(source.Unicode)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "ptool-statement-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = fsx.RemoveAll(dir) }()
	if err := source.Write(filepath.Join(dir, "statement.tex")); err != nil {
		return nil, err
	}
	// References and the widths of tables take a second run, and can change in it.
	for range 3 {
		result, err := runner.Run(ctx, engineCommand(engine, dir))
		if err != nil {
			return nil, err
		}
		log, _ := os.ReadFile(filepath.Join(dir, "statement.log")) // an engine that cannot start leaves none
		if err := texFailure(string(log), result); err != nil {
			return nil, fmt.Errorf("%s: %s %w", culprit(docs, string(log)), filepath.Base(engine), err)
		}
		if !strings.Contains(string(log), "Rerun") {
			break
		}
	}
	return os.ReadFile(filepath.Join(dir, "statement.pdf"))
}

// Engines lists the TeX engines in order of preference. The first knows no Unicode fonts.
func Engines() []string { return []string{"pdflatex", "lualatex", "xelatex"} }

func findEngine(unicode bool) (string, error) {
	names := Engines()
	if unicode {
		names = names[1:]
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", hint.With(fmt.Errorf("%w: this PDF needs %s", ErrNoEngine, strings.Join(names, " or ")), installTeX)
}

func engineCommand(engine, dir string) sandbox.Command {
	readable := []string{
		"/usr/share", "/usr/local/share", "/usr/local/texlive", "/opt/texlive", "/var/lib/texmf", "/etc/texmf",
		"/etc/fonts", "/var/cache/fontconfig", "/etc/papersize",
	}
	// An installation of TeX Live's own has its engines in ROOT/bin/PLATFORM.
	if target, err := filepath.EvalSymlinks(engine); err == nil {
		readable = append(readable, filepath.Dir(target))
		if root := filepath.Join(target, "..", "..", ".."); fsx.IsDir(filepath.Join(root, "texmf-dist")) {
			readable = append(readable, root)
		}
	}
	return sandbox.Command{
		Args: []string{engine, "-no-shell-escape", "-interaction=batchmode", "-halt-on-error", "statement.tex"},
		Env: []string{
			"PATH=" + filepath.Dir(engine) + ":/usr/bin:/bin", "HOME=" + dir, "TMPDIR=" + dir, "TEXMFVAR=" + filepath.Join(dir, "var"),
			"LC_ALL=C.UTF-8", "SOURCE_DATE_EPOCH=946684800", "FORCE_SOURCE_DATE=1", "max_print_line=1000", "openout_any=p",
		},
		Dir:    dir,
		Limits: sandbox.Limits{CPU: 2 * time.Minute, Wall: 10 * time.Minute, Memory: 4 << 30, Output: 256 << 20},
		Access: sandbox.Access{Read: slices.DeleteFunc(readable, func(path string) bool { return !fsx.IsDir(path) && !fsx.IsFile(path) })},
	}
}

var (
	texError     = lazy.Regexp(`(?m)^! ?(.*)$`)
	texContext   = lazy.Regexp(`(?m)^l\.\d+ (.*)$`)
	missingGlyph = lazy.Regexp(`Missing character: There is no (.+?) in font`)
	problemMark  = lazy.Regexp(`(?m)^ptool problem (\d+)$`)
)

// texFailure cuts an engine's log to the cause, or returns nil for a good run.
func texFailure(log string, result sandbox.Result) error {
	if at := texError().FindStringSubmatchIndex(log); at != nil && !result.ExitedWith(0) {
		cause := log[at[2]:at[3]]
		if strings.Contains(cause, ".sty' not found") || strings.Contains(cause, "not loadable") {
			return hint.With(fmt.Errorf("lacks a package: %s", cause), installTeX)
		}
		if context := texContext().FindStringSubmatch(log[at[1]:]); context != nil {
			cause += "\n  at: " + context[1]
		}
		return hint.With(fmt.Errorf("stopped: %s", strings.ToValidUTF8(cause, "")), "--format tex writes the document that it was given")
	}
	if !result.ExitedWith(0) {
		return fmt.Errorf("%s: %s", result.Ending(), strings.TrimSpace(result.Log))
	}
	var missing []string
	for _, match := range missingGlyph().FindAllStringSubmatch(log, -1) {
		// TikZ drops stray characters on purpose, in a font that has none.
		if len(missing) < 5 && !slices.Contains(missing, match[1]) && !strings.Contains(log, match[0]+" nullfont") {
			missing = append(missing, match[1])
		}
	}
	if missing != nil {
		return hint.With(fmt.Errorf("has no glyph for %s", strings.Join(missing, ", ")),
			"install fonts-cmu for Cyrillic and Greek or fonts-noto-cjk for Chinese, Japanese and Korean; or use --format html")
	}
	return nil
}

// culprit names the source that the engine was reading at its first complaint.
func culprit(docs []Document, log string) string {
	for _, complaint := range [][]int{texError().FindStringIndex(log), missingGlyph().FindStringIndex(log)} {
		if complaint != nil {
			log = log[:complaint[0]]
			break
		}
	}
	begun := len(problemMark().FindAllString(log, len(docs)))
	return fsx.Display(docs[max(begun-1, 0)].Path)
}
