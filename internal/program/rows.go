package program

import "slices"

const (
	goName      = "go"
	javaName    = "java"
	kotlinName  = "kotlin"
	python2Name = "python2"
	scriptName  = "script"
)

// pythonSyntaxCheck is py_compile without the files that it leaves behind.
const pythonSyntaxCheck = `import sys, traceback
for name in sys.argv[1:]:
    try:
        compile(open(name, "rb").read(), name, "exec")
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
`

// pythonLauncher gives a program what the site module would, exit() and the
// installed packages, without running the packages' .pth hooks, which can take
// several times as long as the rest of start-up.
const pythonLauncher = `def start() -> object:
    import os, site, sys
    site.setquit(); site.setcopyright(); site.sethelper()
    libraries, sys.argv = sys.argv[1], sys.argv[2:]
    sys.path[:] = [os.path.dirname(sys.argv[0])] + libraries.split(":")
    del globals()["start"]
    globals()["__file__"] = sys.argv[0]
    with open(sys.argv[0], "rb") as file:
        return compile(file.read(), sys.argv[0], "exec")
exec(start())
`

const (
	pythonOutOfMemory = `[\w.]*MemoryError\b`
	jvmOutOfMemory    = `(.*Terminating due to |Exception in thread ".*" |Caused by: )java\.lang\.OutOfMemoryError`
	jvmAllowance      = 128 << 20
)

var (
	pythonCompile = []string{"{tool}", "-E", "-S", "-B", "-c", "import sys; del sys.path[0]\n" + pythonSyntaxCheck, "{sources}"}
	pythonEntries = []string{"__main__.py", "main.py"}
	// Without a fixed seed, a set of strings has a new order in each run.
	pythonEnv = []string{"PYTHONHASHSEED=0"}

	// A compiler's run is too short for the optimizing JIT to pay.
	jvmCompilerFlags = []string{"-J-Xmx2g", "-J-Xss64m", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-Djava.io.tmpdir=../" + scratchDir}
	// One array must fit in the old generation, by default two thirds of the
	// heap. Running out in a second thread would by default still exit with 0.
	jvmRun = []string{
		"{runner}", "-Xmx{memory}m", "-Xms{memory}m", "-Xss{stack}m", "-XX:NewRatio=9", "-XX:+UseSerialGC", "-XX:-UsePerfData",
		"-XX:+ExitOnOutOfMemoryError", "-XX:+DisplayVMOutputToStderr", "-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=.",
	}
)

var languages = Table{
	{
		Name: "c", Title: "C", Extensions: []string{".c"},
		Tool: "gcc", Package: "gcc", Install: "or on macOS `xcode-select --install`",
		Version: []string{"--version"},
		Compile: []string{"{tool}", "-O2", "-std=gnu11", "-pipe", "{includes}", "-o", "{program}", "-x", "c", "{sources}", "-lm"},
		Run:     []string{"{program}"},
		scan:    scanIncludes,
	},
	{
		Name: "cpp", Title: "C++", Extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"},
		Tool: "g++", Package: "g++", Install: "or on macOS `xcode-select --install`",
		Version:     []string{"--version"},
		Compile:     []string{"{tool}", "-O2", "-std=gnu++20", "-pipe", "{includes}", "-o", "{program}", "-x", "c++", "{sources}"},
		Run:         []string{"{program}"},
		OutOfMemory: `.*(terminate called after|libc\+\+abi).*std::bad_alloc`,
		scan:        scanIncludes,
	},
	{
		Name: "python", Title: "Python", Aliases: []string{"python3", "python3numpy", "cpython"}, Extensions: []string{".py", ".py3"},
		Tool: "python3", Package: "python3", Install: "or on macOS `brew install python`",
		Compile: pythonCompile,
		Run:     []string{"{tool}", "-B", "-S", "-c", pythonLauncher, "{libraries}", "{main}"},
		Env:     pythonEnv, Entries: pythonEntries, WholeFolder: true, OutOfMemory: pythonOutOfMemory,
		scan: scanImports, probe: probePython,
	},
	{
		Name: "pypy", Title: "PyPy", Aliases: []string{"pypy3"}, Extensions: []string{".py", ".py3"},
		Tool: "pypy3", Package: "pypy3", Install: "or on macOS `brew install pypy3`",
		Compile: pythonCompile,
		Run:     []string{"{tool}", "-B", "-s", "{main}"},
		// By default the nursery, and so peak memory, depends on the processor's cache.
		Env:     append([]string{"PYPY_GC_NURSERY=8MB"}, pythonEnv...),
		Entries: pythonEntries, WholeFolder: true, OutOfMemory: pythonOutOfMemory,
		scan: scanImports, probe: probePython,
	},
	{
		Name: python2Name, Title: "Python 2", Extensions: []string{".py2", ".py"},
		Tool: "python2", Install: "port the program to Python 3, or install Python 2.7",
		Compile: pythonCompile,
		Run:     []string{"{tool}", "-B", "-s", "{main}"},
		Entries: pythonEntries, WholeFolder: true, OutOfMemory: pythonOutOfMemory,
		scan: scanImports, probe: probePython,
	},
	{
		Name: javaName, Title: "Java", Extensions: []string{".java"},
		Tool: "javac", Package: "default-jdk-headless", Install: "or on macOS `brew install openjdk`",
		Compile:     slices.Concat([]string{"{tool}"}, jvmCompilerFlags, []string{"-encoding", "UTF-8", "-proc:none", "-d", "{program}", "{sources}"}),
		Run:         slices.Concat(jvmRun, []string{"-cp", "{program}", "{class}"}),
		OutOfMemory: jvmOutOfMemory, Allowance: jvmAllowance,
		scan: constantsClass("Constants.java", javaConstants), probe: probeJDK, probeRunner: probeJDK, nested: true,
	},
	{
		Name: kotlinName, Title: "Kotlin", Extensions: []string{".kt"},
		Tool: "kotlinc", Runner: "java", Package: "kotlin", Install: "or on macOS `brew install kotlin`",
		Compile:     slices.Concat([]string{"{tool}"}, jvmCompilerFlags, []string{"-nowarn", "-d", "{program}", "{sources}"}),
		Run:         slices.Concat(jvmRun, []string{"-cp", "{program}:{libraries}", "{class}"}),
		OutOfMemory: jvmOutOfMemory, Allowance: jvmAllowance,
		scan: constantsClass("Constants.kt", kotlinConstants), probe: probeKotlin, probeRunner: probeJDK, nested: true,
	},
	{
		Name: "csharp", Title: "C#", Extensions: []string{".cs"},
		Tool: "mcs", Runner: "mono", Package: "mono-mcs", Install: "or on macOS `brew install mono`",
		Version:     []string{"--version"},
		Compile:     []string{"{tool}", "-optimize+", "-unsafe", "-codepage:utf8", "-r:System.Numerics", "-out:{program}", "{sources}"},
		Run:         []string{"{runner}", "{program}"},
		Read:        []string{"/etc/mono"},
		OutOfMemory: `(\[ERROR\] FATAL UNHANDLED EXCEPTION: )?(System\.)?OutOfMemoryException|Error: Garbage collector could not allocate`, Allowance: 32 << 20,
		scan: constantsClass("Constants.cs", csharpConstants), nested: true,
	},
	{
		Name: "rust", Title: "Rust", Extensions: []string{".rs"},
		Tool: "rustc", Package: "rustc", Install: "or from https://rustup.rs",
		Compile: []string{"{tool}", "-O", "--edition=2021", "--crate-name=program", "--crate-type=bin", "-o", "{program}", "{main}"},
		Run:     []string{"{program}"},
		Entries: []string{"main.rs", "src/main.rs"}, WholeFolder: true, OutOfMemory: `.*memory allocation of \d+ bytes failed`,
		scan: scanModules, probe: probeRust, nested: true,
	},
	{
		Name: goName, Title: "Go", Extensions: []string{".go"},
		Tool: "go", Install: "install it from https://go.dev/dl/",
		Compile:     []string{"{tool}", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", "{program}", "{sources}"},
		Run:         []string{"{program}"},
		OutOfMemory: `fatal error: (runtime: )?(out of memory|cannot allocate memory)`,
		scan:        scanGo, probe: probeGo,
	},
	{Name: scriptName, Title: "Script", Entries: []string{runScript, buildScript}, WholeFolder: true},
}
