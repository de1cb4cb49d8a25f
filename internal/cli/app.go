package cli

import (
	"context"
	"runtime"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/config"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/locate"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/program"
	"github.com/ptoolkit/ptool/internal/sandbox"
	"github.com/ptoolkit/ptool/internal/ui"
)

// An app holds the global flags, and what a command opens on first use.
type app struct {
	world   World
	console *ui.Console
	json    bool
	// spare is [judge.Engine.Spare].
	jobs, spare int
	noCache     bool
	noSandbox   bool
	// buildsOften is set by the commands for which precompiling headers pays.
	buildsOften bool
	// faultCode is the exit code for a fault of the problem.
	faultCode int

	config *config.Config
	engine *judge.Engine
	finder *locate.Finder
	// problemNames holds the argument by which each problem can be named again.
	problemNames map[*problem.Problem]string
}

func (a *app) open(ctx context.Context) error {
	if a.engine != nil {
		return nil
	}
	// Each job waits for its program in a system call. With a processor to spare,
	// the runtime does not take theirs away and wake threads to hand them on.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), min(a.jobs, runtime.NumCPU())+a.spare+2))
	settings, err := config.Load()
	if err != nil {
		return err
	}
	a.config = settings
	dir, err := cache.DefaultDir()
	if err != nil {
		return err
	}
	store, err := cache.Open(ctx, dir)
	if err != nil {
		return err
	}
	pool := &sandbox.Pool{Unconfined: a.noSandbox, OnUnconfined: func(reason string) {
		a.console.Warnf("programs run unconfined, though within their limits: %s", reason)
	}}
	builder := program.NewBuilder(program.Options{
		Cache: store, Sandbox: pool, Files: a.world.Files, Linked: a.world.Linked, Jobs: a.jobs,
		Languages: settings.Languages, Include: settings.Include, Precompile: a.buildsOften, Busy: a.console.Busy,
	})
	a.engine = &judge.Engine{Cache: store, Builder: builder, Sandbox: pool, Jobs: a.jobs, Spare: a.spare, Fresh: a.noCache}
	a.finder = &locate.Finder{Bundled: a.world.Files, Cache: store}
	return nil
}

func (a *app) close() {
	if a.engine != nil {
		a.engine.Sandbox.Close()
		a.engine.Cache.Close(a.config.CacheSize)
		a.engine = nil
		clear(a.problemNames)
	}
}

// jury finds the problem that name denotes, or the enclosing one for "".
func (a *app) jury(ctx context.Context, name string) (*judge.Jury, error) {
	if err := a.open(ctx); err != nil {
		return nil, err
	}
	p, err := a.finder.Find(ctx, name)
	if err != nil {
		return nil, err
	}
	a.problemNames[p] = name
	return judge.NewJury(a.engine, p), nil
}

// juryAndFiles reads arguments of the form [PROBLEM] FILE...
func (a *app) juryAndFiles(ctx context.Context, args []string) (*judge.Jury, []string, error) {
	if err := a.open(ctx); err != nil {
		return nil, nil, err
	}
	name := ""
	if len(args) > 0 && (a.finder.Names(args[0]) || !a.finder.Names("")) && args[0] != "-" {
		name, args = args[0], args[1:]
	}
	jury, err := a.jury(ctx, name)
	return jury, args, err
}

// findAll reads arguments that each denote a problem or a folder of them.
func (a *app) findAll(ctx context.Context, args []string) (all []locate.Entry, err error) {
	if err := a.open(ctx); err != nil {
		return nil, err
	}
	if len(args) == 0 {
		args = []string{""}
	}
	for _, arg := range args {
		entries, err := a.finder.FindAll(ctx, arg)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if a.problemNames[entry.Problem] = arg; !a.finder.Names(arg) {
				a.problemNames[entry.Problem] = fsx.Display(entry.Path)
			}
		}
		all = append(all, entries...)
	}
	return all, nil
}

// isCached reports whether a path is ptool's own copy, of a bundled problem, a zip or standard input.
func (a *app) isCached(path string) bool { return fsx.Within(a.engine.Cache.Dir(), path) }

// isEditable reports whether the problem has a manifest that is the user's.
func (a *app) isEditable(p *problem.Problem) bool {
	return p.Format == problem.Native && !a.isCached(p.Dir)
}

// optional returns the first argument, or "".
func optional(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}
