package program

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/sandbox"
)

// Options configure a [Builder].
type Options struct {
	Cache   *cache.Cache
	Sandbox *sandbox.Pool
	// Files holds kit/*.go and the sources of the linked programs.
	Files  fs.FS
	Linked []Linked
	// Languages is the table of languages; by default, the built-in one.
	Languages Table
	// Include lists folders searched for headers after a source's own.
	Include []string
	// Jobs is how many compilers run at once; by default, one for each core.
	Jobs int
	// Precompile spends some seconds once on the C++ library's headers, to
	// speed up all later builds. Without it they are used only if they exist.
	Precompile bool
	// Busy, if not nil, is told when a compiler starts, and what it returns when that ends.
	Busy func(label string) (done func())
}

// A Builder builds programs, and is safe for concurrent use. It builds each
// source once, so only a new Builder sees later edits.
type Builder struct {
	options      Options
	compilers    chan struct{}
	built, ready memo[cache.Digest, *Executable]
	folders      memo[cache.Digest, string]
	kitModule    func() ([]File, error)
}

// NewBuilder returns a builder. It does no work until it is asked.
func NewBuilder(options Options) *Builder {
	if options.Jobs <= 0 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	if options.Languages == nil {
		options.Languages = Languages()
	}
	return &Builder{
		options:   options,
		compilers: make(chan struct{}, options.Jobs),
		kitModule: sync.OnceValues(func() ([]File, error) { return KitModule(options.Files) }),
	}
}

// Languages returns the builder's table, whose rows must not be changed.
func (b *Builder) Languages() Table { return slices.Clone(b.options.Languages) }

// Probe finds a language's compiler or interpreter, and one line that gives its
// version. Both are empty for scripts. Its error may be a [*MissingToolError].
func (b *Builder) Probe(ctx context.Context, language *Language) (path, version string, err error) {
	found, err := findTool(ctx, language)
	version, _, _ = strings.Cut(found.version, "\n")
	return found.path, strings.TrimSpace(version), err
}

// Build returns a real build of the source. Its error may be a [*CompileError]
// or a [*MissingToolError].
func (b *Builder) Build(ctx context.Context, source Source) (*Executable, error) {
	return b.built.get(ctx, source.identity(), func() (*Executable, error) {
		snapshot, err := b.Inspect(source)
		if err != nil {
			return nil, err
		}
		return b.BuildSnapshot(ctx, snapshot, source.Role)
	})
}

// Ready is [Builder.Build], except that it returns the linked program, which
// needs no compiler, while the source is byte for byte the embedded one.
func (b *Builder) Ready(ctx context.Context, source Source) (*Executable, error) {
	return b.ready.get(ctx, source.identity(), func() (*Executable, error) {
		if linked := b.findLinked(source); linked != nil {
			return linked, nil
		}
		return b.Build(ctx, source)
	})
}

// BuildSnapshot builds sources that are held in memory.
func (b *Builder) BuildSnapshot(ctx context.Context, snapshot *Snapshot, role Role) (*Executable, error) {
	r, err := b.plan(ctx, snapshot, role, "")
	if err != nil {
		return nil, err
	}
	key := r.key()
	dir, err := b.build(ctx, key, r)
	if err != nil {
		return nil, err
	}
	language := snapshot.Language
	e := &Executable{
		Key: key, Language: language.Name, Allowance: language.Allowance, pool: b.options.Sandbox, role: role,
		args: language.Run, env: language.Env, values: r.placeholders(dir), outOfMemory: language.OutOfMemory, data: snapshot.Data,
	}
	if language.Name == scriptName {
		e.values["{script}"] = scriptCommand(filepath.Join(dir, sourceDir, runScript))
		e.args, e.env = []string{"{script}"}, slices.Concat(scriptEnv(), language.Env)
	}
	if r.needsClass() {
		class, err := os.ReadFile(filepath.Join(dir, classFile))
		if err != nil {
			return nil, err
		}
		e.values["{class}"] = []string{string(class)}
	}
	if role == Solution {
		e.access.Read = slices.Concat([]string{dir}, r.tool.runtime, existing(language.Read...))
	} else {
		e.access.ReadAll = true
	}
	return e, nil
}

// BuildStatic builds a Go program for Linux on goarch, to be shipped in a
// package. The same source and Go version always give the same bytes.
func (b *Builder) BuildStatic(ctx context.Context, source Source, goarch string) (path string, err error) {
	snapshot, err := b.Inspect(source)
	if err != nil {
		return "", err
	}
	if snapshot.Language.Name != goName || goarch == "" {
		return "", fmt.Errorf("%s: a static build needs a Go program and an architecture", source.Path)
	}
	r, err := b.plan(ctx, snapshot, source.Role, goarch)
	if err != nil {
		return "", err
	}
	dir, err := b.build(ctx, r.key(), r)
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, programFile), nil
}

func (s Source) identity() cache.Digest {
	parts := append([]string{s.Path, s.Language, string(s.Role), strconv.Itoa(len(s.Include))}, s.Include...)
	parts = append(parts, strconv.FormatBool(s.Substitute), strconv.Itoa(len(s.Constants)))
	for _, pairs := range []map[string]string{s.Constants, s.Extra} {
		for _, name := range slices.Sorted(maps.Keys(pairs)) {
			parts = append(parts, name, pairs[name])
		}
	}
	return cache.Key(parts...)
}
