package program

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
)

var (
	// inertPattern matches the comments and literals of Java, Kotlin and C#.
	inertPattern      = lazy.Regexp(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	publicTypePattern = lazy.Regexp(`[{}]|\bpublic\s+(?:(?:final|abstract|strictfp|sealed|non-sealed)\s+)*(?:class|interface|enum|record)\s+([\pL\w$]+)`)
)

func codeOnly(content []byte) []byte { return inertPattern().ReplaceAll(content, []byte(" ")) }

// publicType returns the name of a Java file's top-level public type, or "".
func publicType(content []byte) string {
	depth := 0
	for _, match := range publicTypePattern().FindAllSubmatch(codeOnly(content), -1) {
		switch {
		case match[0][0] == '{':
			depth++
		case match[0][0] == '}':
			depth--
		case depth == 0:
			return string(match[1])
		}
	}
	return ""
}

// nameForJavac moves a.java to a.java/Main.java if its public class is Main,
// since javac accepts it under no other name. Nor does it accept a BOM.
func (r *recipe) nameForJavac() {
	r.files, r.sources = slices.Clone(r.files), slices.Clone(r.sources)
	for i := range r.files {
		file := &r.files[i]
		at := slices.Index(r.sources, file.Name)
		if at < 0 {
			continue
		}
		file.Content = withoutBOM(file.Content)
		if name := publicType(file.Content); name != "" && name+".java" != path.Base(file.Name) {
			file.Name += "/" + name + ".java"
		} else if path.Ext(file.Name) != ".java" {
			file.Name += "/Main.java"
		}
		r.sources[at] = file.Name
	}
}

// mainClass chooses among the compiled classes that have a main method. If it
// cannot, complaint says why.
func mainClass(classes string, s *Snapshot) (name, complaint string, err error) {
	var found []string
	err = filepath.WalkDir(classes, func(file string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".class" {
			return err
		}
		content, err := os.ReadFile(file)
		if hasMain(content) {
			found = append(found, strings.ReplaceAll(strings.TrimSuffix(file[len(classes)+1:], ".class"), "/", "."))
		}
		return err
	})
	if err != nil && !os.IsNotExist(err) {
		return "", "", err
	}
	switch len(found) {
	case 0:
		return "", "no class has a `public static void main(String[])`\n", nil
	case 1:
		return found[0], "", nil
	}
	preferred := []string{"Main", "MainKt"}
	if len(s.written()) == 1 {
		stem := strings.TrimSuffix(path.Base(s.Main), path.Ext(s.Main))
		preferred = append([]string{publicType(s.written()[0].Content), stem, stem + "Kt"}, preferred...)
	}
	for _, want := range preferred {
		for _, class := range found {
			if strings.EqualFold(class[strings.LastIndex(class, ".")+1:], want) {
				return class, "", nil
			}
		}
	}
	return "", fmt.Sprintf("the classes %s each have a main method\n  hint: name the one to run Main\n", strings.Join(found, ", ")), nil
}

// A classReader reads a class file (JVM specification, chapter 4). Past the
// end, it gives zeros.
type classReader struct{ *bytes.Buffer }

func (r classReader) number(size int) int {
	var padded [4]byte
	copy(padded[4-size:], r.Next(size))
	return int(binary.BigEndian.Uint32(padded[:]) & (1<<31 - 1))
}

// texts reads the constant pool, and returns its strings by index.
func (r classReader) texts() map[int]string {
	texts := map[int]string{}
	for i, count := 1, r.number(2); i < count; i++ {
		switch r.number(1) {
		case 1: // Utf8
			texts[i] = string(r.Next(r.number(2)))
		case 5, 6: // Long and Double take two places.
			r.Next(8)
			i++
		case 7, 8, 16, 19, 20: // Class, String, MethodType, Module, Package
			r.Next(2)
		case 15: // MethodHandle
			r.Next(3)
		default:
			r.Next(4)
		}
	}
	return texts
}

func hasMain(class []byte) bool {
	const publicStatic = 0x0009
	r := classReader{bytes.NewBuffer(class)}
	r.Next(8) // magic and version
	texts := r.texts()
	r.Next(6)               // flags, this class and its superclass
	r.Next(2 * r.number(2)) // interfaces
	for range 2 {           // Fields and methods have the same layout.
		for range r.number(2) {
			flags, name, descriptor := r.number(2), texts[r.number(2)], texts[r.number(2)]
			if flags&publicStatic == publicStatic && name == "main" && descriptor == "([Ljava/lang/String;)V" {
				return true
			}
			for range r.number(2) { // attributes
				r.Next(2)
				r.Next(r.number(4))
			}
		}
	}
	return false
}
