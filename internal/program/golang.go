package program

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/version"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/lazy"
)

const kitModulePath = "github.com/ptoolkit/ptool"

// KitImport is the import path of kit.
const KitImport = kitModulePath + "/kit"

// goEntries gives each role's function, and the kit.Program made of it.
var goEntries = map[Role]struct{ function, program string }{
	Generator:  {"Generate", "GeneratorProgram(Generate)"},
	Validator:  {"Validate", "ValidatorProgram(Validate)"},
	Checker:    {"Check", "CheckerProgram(Check)"},
	Interactor: {"Interact", "InteractorProgram(Interact)"},
	Solution:   {"Solve", "SolutionProgram(func(r *ptoolBufio.Reader, w *ptoolBufio.Writer) { Solve(r, w) })"},
}

var plainGoNamePattern = lazy.Regexp(`^[A-Za-z0-9][\w.-]*\.go$`)

func isLeftOutOfGo(name string) bool {
	return strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "_") && strings.HasSuffix(name, ".go")
}

func scanGo(c *collection, m *member) error {
	// The build reports syntax errors.
	parsed, _ := parser.ParseFile(token.NewFileSet(), "", m.Content, parser.ImportsOnly)
	for _, spec := range parsed.Imports {
		if name, _ := strconv.Unquote(spec.Path.Value); name == KitImport && len(c.constants) > 0 {
			place := filepath.Join(m.dir, "ptool.constants.go")
			c.sources = appendNew(c.sources, place)
			return c.generate(place, goConstants)
		}
	}
	return nil
}

// planGo makes a module of the program, with kit as its one dependency.
func (b *Builder) planGo(ctx context.Context, r *recipe, role Role, goarch string) error {
	target := build.Default
	target.GOOS, target.GOARCH, target.CgoEnabled = runtime.GOOS, runtime.GOARCH, false
	if goarch != "" {
		target.GOOS, target.GOARCH = "linux", goarch
	}
	if err := r.makeMainPackage(role, target); err != nil {
		return err
	}
	module, err := b.kitModule()
	if err != nil {
		return err
	}
	kitDir := "./ptool"
	if goarch == "" {
		// Go's own cache knows a package by its folder, so kit keeps to one.
		key := cache.Key("kit", digestFiles(module).String())
		if kitDir, err = b.folder(ctx, key, func(dir string) error { return stage(dir, module) }); err != nil {
			return err
		}
	} else {
		// The replacement's path is written into the binary, even with -trimpath.
		for _, file := range module {
			r.files = append(r.files, File{Name: path.Join(kitDir, file.Name), Content: file.Content})
		}
		// Of two -ldflags the later counts.
		r.command = slices.Insert(slices.Clone(r.command), max(2, slices.Index(r.command, "-o")), "-trimpath", "-ldflags=-s -w -buildid=")
	}
	release := strings.TrimPrefix(version.Lang(strings.Split(r.tool.version, " ")[0]), "go")
	if release == "" {
		release = "1.22"
	}
	const layout = "module program\n\ngo %s\n\nrequire %s v0.0.0\n\nreplace %[2]s => %q\n"
	r.files = append(r.files, File{Name: "go.mod", Content: fmt.Appendf(nil, layout, release, kitModulePath, kitDir)})
	// With no home folder, go starts no telemetry process.
	r.env = []string{
		"HOME=", "GOENV=off", "GOFLAGS=-mod=mod", "GOWORK=off", "GOPROXY=off", "GOTOOLCHAIN=local",
		"CGO_ENABLED=0", "GOOS=" + target.GOOS, "GOARCH=" + target.GOARCH,
	}
	if r.goCache = r.tool.goCache; filepath.IsAbs(r.goCache) && os.MkdirAll(r.goCache, 0o777) == nil {
		return nil
	}
	r.goCache = filepath.Join(b.options.Cache.Dir(), "go-build")
	return os.MkdirAll(r.goCache, 0o700)
}

// makeMainPackage renames the package in place and adds a main if it has none.
func (r *recipe) makeMainPackage(role Role, target build.Context) error {
	s, sources := r.snapshot, r.sources
	r.files, r.sources = nil, nil
	functions := map[string]*ast.FuncDecl{}
	for i, file := range s.Files {
		if !slices.Contains(sources, file.Name) {
			r.files = append(r.files, file)
			continue
		}
		content := withoutBOM(file.Content)
		// As with go run, build constraints do not apply to a file named alone.
		if len(s.written()) > 1 && path.Ext(file.Name) == ".go" {
			target.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(string(content))), nil }
			if wanted, err := target.MatchFile("", file.Name); err == nil && !wanted {
				continue
			}
		}
		positions := token.NewFileSet()
		parsed, err := parser.ParseFile(positions, "./"+file.Name, content, parser.SkipObjectResolution)
		if err != nil {
			var log strings.Builder
			scanner.PrintError(&log, err)
			return s.compileError(log.String())
		}
		for _, declaration := range parsed.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil {
				functions[function.Name.Name] = function
			}
		}
		start := positions.Position(parsed.Name.Pos()).Offset
		content = slices.Concat(content[:start], []byte("main"), content[start+len(parsed.Name.Name):])
		if !plainGoNamePattern().MatchString(file.Name) || isLeftOutOfGo(file.Name) {
			// go refuses or skips such a name; the directive keeps it for messages.
			content = append(fmt.Appendf(nil, "//line ./%s:1:1\n", strings.ReplaceAll(file.Name, "\n", " ")), content...)
			file.Name = fmt.Sprintf("ptool.source%d.go", i)
		}
		r.addGoSource(file.Name, content)
	}
	if functions["main"] != nil {
		return nil
	}
	entry, ok := goEntries[role]
	if !ok {
		return fmt.Errorf("unknown role %q", role)
	}
	if function := functions[entry.function]; function == nil || function.Type.Results.NumFields() > 0 {
		return s.compileError(fmt.Sprintf("a Go %s needs func main, or a func %s that returns nothing", role, entry.function))
	}
	const layout = "package main\n\nimport ptoolBufio \"bufio\"\nimport ptoolKit %q\n\nvar _ ptoolBufio.Reader\n\nfunc main() { ptoolKit.%s.Main() }\n"
	r.addGoSource("ptool.main.go", fmt.Appendf(nil, layout, KitImport, entry.program))
	return nil
}

func (r *recipe) addGoSource(name string, content []byte) {
	r.files, r.sources = append(r.files, File{Name: name, Content: content}), append(r.sources, name)
}

// readGoFolder returns the non-test Go files of an embedded folder, by name.
func readGoFolder(files fs.FS, dir string) ([]File, error) {
	if files == nil {
		return nil, errors.New("this ptool was built without its embedded files")
	}
	entries, err := fs.ReadDir(files, dir)
	if err != nil {
		return nil, err
	}
	var found []File
	for _, entry := range entries {
		if name := entry.Name(); path.Ext(name) == ".go" && !entry.IsDir() && !isLeftOutOfGo(name) && !isClutter(name) {
			content, err := fs.ReadFile(files, path.Join(dir, name))
			if err != nil {
				return nil, err
			}
			found = append(found, File{Name: name, Content: content})
		}
	}
	return found, nil
}

// KitModule returns the files of a module that holds kit alone.
func KitModule(files fs.FS) ([]File, error) {
	module, err := readGoFolder(files, "kit")
	for i := range module {
		module[i].Name = "kit/" + module[i].Name
	}
	return append(module, File{Name: "go.mod", Content: []byte("module " + kitModulePath + "\n\ngo 1.22\n")}), err
}
