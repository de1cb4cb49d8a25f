package program

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/lazy"
)

// probeAny knows a tool by what it prints or, with no arguments to ask it by,
// by its bytes.
func probeAny(ctx context.Context, path string, args []string) (tool, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return tool{}, err
	}
	var version string
	if len(args) > 0 {
		version, err = askAloud(ctx, path, args...)
	} else {
		var content []byte
		content, err = os.ReadFile(target)
		version = "\n" + cache.Sum(content).String()
	}
	prefix := prefixOf(target)
	runtime := append(librariesUnder(prefix), existing(target, filepath.Join(prefix, "etc", "mono"))...)
	// It is still called by the link's name, which tells clang++ from clang.
	return tool{path: path, version: version + "\n" + target, runtime: runtime}, err
}

// prefixOf returns PREFIX for PREFIX/bin/tool.
func prefixOf(path string) string { return filepath.Dir(filepath.Dir(path)) }

// probePython asks the interpreter where it is, since path may be a shim.
func probePython(ctx context.Context, path string) (tool, error) {
	const script = `import sys; sys.stdout.write("\0".join([sys.executable, sys.prefix, getattr(sys, "base_prefix", sys.prefix), ":".join(sys.path[1:]), sys.version]))`
	output, err := ask(ctx, path, "-E", "-s", "-B", "-c", script)
	if err != nil {
		return tool{}, err
	}
	fields := strings.Split(output, "\x00")
	if len(fields) != 5 {
		return tool{}, fmt.Errorf("asked for its version, it printed %.80q", output)
	}
	executable, prefix, base := fields[0], fields[1], fields[2]
	target, err := filepath.EvalSymlinks(executable)
	runtime := append(librariesUnder(prefix, base), existing(target, filepath.Join(prefix, "pyvenv.cfg"))...)
	return tool{path: executable, version: fields[4], libraries: fields[3], runtime: runtime}, err
}

func probeGo(ctx context.Context, path string) (tool, error) {
	output, err := ask(ctx, path, "env", "-json", "GOROOT", "GOVERSION", "GOCACHE")
	if err != nil {
		return tool{}, err
	}
	var env map[string]string
	err = json.Unmarshal([]byte(output), &env)
	return tool{path: filepath.Join(env["GOROOT"], "bin", "go"), version: env["GOVERSION"], goCache: env["GOCACHE"]}, err
}

// probeRust looks behind rustup's proxy, which needs the home folder.
func probeRust(ctx context.Context, path string) (tool, error) {
	command := question(ctx, path, "--print", "sysroot")
	// A rust-toolchain.toml in a stranger's package could name any program.
	command.Dir = "/"
	root, err := answer(command.Output())
	if err != nil {
		return tool{}, err
	}
	path = existing(filepath.Join(root, "bin", "rustc"), path)[0]
	version, err := ask(ctx, path, "-vV")
	return tool{path: path, version: version}, err
}

var (
	javaHomePattern    = lazy.Regexp(`(?m)^\s*java\.home = (.*)$`)
	jarVersionPattern  = lazy.Regexp(`Implementation-Version: (\S*)`)
	javaVersionPattern = lazy.Regexp(`JAVA_VERSION="(.*)"`)
)

// probeJDK takes java or javac. It starts no JVM unless path is a shim.
func probeJDK(ctx context.Context, path string) (tool, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return tool{}, err
	}
	name, home := filepath.Base(path), prefixOf(target)
	release, err := os.ReadFile(filepath.Join(home, "release"))
	if err != nil {
		flag := "-XshowSettings:properties"
		if strings.HasPrefix(name, "javac") {
			flag = "-J" + flag
		}
		settings, err := askAloud(ctx, path, flag, "-version")
		match := javaHomePattern().FindStringSubmatch(settings)
		if err != nil || match == nil {
			return tool{}, errors.Join(err, errors.New("it does not say where Java is"))
		}
		home, target = match[1], filepath.Join(match[1], "bin", name)
		if release, err = os.ReadFile(filepath.Join(home, "release")); err != nil {
			return tool{}, err
		}
	}
	version := "\n" + string(release)
	if match := javaVersionPattern().FindSubmatch(release); match != nil {
		version = string(match[1]) + version
	}
	// Distributions move the JDK's settings here, and leave links.
	settings, err := filepath.Glob("/etc/java*")
	return tool{path: target, runner: filepath.Join(home, "bin", "java"), version: version, runtime: append(settings, home)}, err
}

// probeKotlin reads the installation, since kotlinc takes seconds to start.
func probeKotlin(_ context.Context, path string) (tool, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return tool{}, err
	}
	// Homebrew keeps the real installation in libexec.
	for _, home := range []string{prefixOf(target), filepath.Join(prefixOf(target), "libexec")} {
		var jars []string
		for _, name := range []string{"kotlin-stdlib.jar", "kotlin-stdlib-jdk7.jar", "kotlin-stdlib-jdk8.jar"} {
			if jar, err := filepath.EvalSymlinks(filepath.Join(home, "lib", name)); err == nil {
				jars = append(jars, jar)
			}
		}
		if len(jars) > 0 {
			version, err := jarVersion(filepath.Join(home, "lib", "kotlin-compiler.jar"))
			return tool{path: target, version: version, libraries: strings.Join(jars, ":"), runtime: jars}, err
		}
	}
	return tool{}, errors.New("no lib/kotlin-stdlib.jar lies beside it; set `tool` in config.yaml to the real kotlinc")
}

// jarVersion adds the jar's size and real name, since a distribution's build
// may state no release.
func jarVersion(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	jar, err := zip.OpenReader(target)
	if err != nil {
		return "", err
	}
	defer jar.Close()
	version, size := filepath.Base(target), uint64(0)
	for _, file := range jar.File {
		size += file.UncompressedSize64
		if file.Name != "META-INF/MANIFEST.MF" {
			continue
		}
		manifest, err := file.Open()
		if err != nil {
			return "", err
		}
		text, err := io.ReadAll(manifest)
		if err != nil {
			return "", err
		}
		if match := jarVersionPattern().FindSubmatch(text); match != nil {
			version = string(match[1])
		}
	}
	return fmt.Sprintf("%s\n%s %d", version, target, size), nil
}
