// Package flatten joins a program's files into one source, for judges that take
// no more.
//
// The result behaves as the program does. What cannot be joined is an error, or
// at worst a source that does not compile. The package knows no judge.
package flatten

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/program"
)

// GoVersion is the release that a flattened Go program keeps to.
const GoVersion = "go1.22"

// A unit is one parsed and resolved package.
type unit struct {
	files []*ast.File
	texts [][]byte
	types *types.Package
	info  types.Info
}

// A merger joins the program's own package and kit.
type merger struct {
	positions *token.FileSet
	own, kit  *unit
	// spelled holds every identifier, so that a new name captures none.
	spelled map[string]bool
	// respelled renames every identifier of that spelling in the own package.
	respelled map[string]string
	// renamed holds kit's exported names and the imports that had to give way.
	renamed map[types.Object]string
	imports map[string]bool
}

// Go joins a main package, and what it needs of kit, into one file that imports
// only the standard library.
func Go(own, kit []program.File) ([]byte, error) {
	m := &merger{
		positions: token.NewFileSet(), spelled: map[string]bool{}, respelled: map[string]string{},
		renamed: map[types.Object]string{}, imports: map[string]bool{},
	}
	var err error
	if m.kit, err = m.load(program.KitImport, kit); err != nil {
		return nil, err
	}
	if m.own, err = m.load("main", own); err != nil {
		return nil, err
	}
	m.respellUnexported()
	m.renameExported()
	m.renameImports()
	if err := m.checkEmbedded(); err != nil {
		return nil, err
	}
	var body bytes.Buffer
	if needed := m.neededOfKit(); len(needed) > 0 {
		body.WriteString("// The program follows the parts of ptool's kit that it needs.\n\n")
		m.write(&body, m.kit, func(d ast.Decl) bool { return needed[d] })
	}
	m.write(&body, m.own, func(ast.Decl) bool { return true })
	imports := strings.Join(slices.Sorted(maps.Keys(m.imports)), "\n")
	return format.Source(fmt.Appendf(nil, "// Joined into one file by ptool.\n\npackage main\n\nimport (\n%s\n)\n\n%s", imports, &body))
}

var (
	embedDirective = lazy.Regexp(`(?m)^\s*//go:embed\s`)
	majorVersion   = lazy.Regexp(`/v\d+$`)
)

func (m *merger) load(importPath string, files []program.File) (*unit, error) {
	u := &unit{info: types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{}}}
	for _, file := range slices.SortedFunc(slices.Values(files), func(a, b program.File) int { return strings.Compare(a.Name, b.Name) }) {
		if embedDirective().Match(file.Content) {
			return nil, fmt.Errorf("%s embeds other files", file.Name)
		}
		// Go drops them from raw strings, whose ends they would then misplace.
		file.Content = bytes.ReplaceAll(file.Content, []byte("\r\n"), []byte("\n"))
		parsed, err := parser.ParseFile(m.positions, file.Name, file.Content, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		eachName(parsed, func(name *ast.Ident) { m.spelled[name.Name] = true })
		u.files, u.texts = append(u.files, parsed), append(u.texts, file.Content)
	}
	var tooNew error
	// Other errors come from the standard library, which is not loaded.
	config := types.Config{Importer: m, GoVersion: GoVersion, Error: func(err error) {
		if tooNew == nil && strings.Contains(err.Error(), "requires go1.") {
			tooNew = errors.New(err.Error() + ", and the file must build with " + GoVersion)
		}
	}}
	u.types, _ = config.Check(importPath, m.positions, u.files, &u.info)
	return u, tooNew
}

// Import gives kit, or else an empty package: names resolve without its content.
func (m *merger) Import(importPath string) (*types.Package, error) {
	if importPath == program.KitImport && m.kit != nil {
		return m.kit.types, nil
	}
	empty := types.NewPackage(importPath, path.Base(majorVersion().ReplaceAllString(importPath, "")))
	empty.MarkComplete()
	return empty, nil
}

func eachName(root ast.Node, visit func(*ast.Ident)) {
	for node := range ast.Preorder(root) {
		if name, ok := node.(*ast.Ident); ok {
			visit(name)
		}
	}
}

// neededOfKit returns the declarations that the program can reach. A type brings
// all its methods, since any may satisfy an interface.
func (m *merger) neededOfKit() map[ast.Decl]bool {
	byName := map[string][]ast.Decl{}
	for _, file := range m.kit.files {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
				eachName(function.Recv.List[0].Type, func(name *ast.Ident) { byName[name.Name] = append(byName[name.Name], declaration) })
				continue
			}
			eachName(declaration, func(name *ast.Ident) {
				if m.isKits(m.kit.info.Defs[name]) || name.Name == "init" {
					byName[name.Name] = append(byName[name.Name], declaration)
				}
			})
		}
	}
	needed := map[ast.Decl]bool{}
	var need func(name string)
	need = func(name string) {
		declarations := byName[name]
		delete(byName, name)
		for _, declaration := range declarations {
			needed[declaration] = true
			eachName(declaration, func(used *ast.Ident) {
				if m.isKits(m.kit.info.Uses[used]) {
					need(used.Name)
				}
			})
		}
	}
	for _, object := range m.own.info.Uses {
		if m.isKits(object) {
			need(object.Name())
			need("init")
		}
	}
	return needed
}

// write copies the wanted declarations with their comments, under the new names.
func (m *merger) write(out *bytes.Buffer, u *unit, wanted func(ast.Decl) bool) {
	for i, file := range u.files {
		for _, spec := range file.Imports {
			if spec.Name != nil && (spec.Name.Name == "." || spec.Name.Name == "_") && spec.Path.Value != strconv.Quote(program.KitImport) {
				m.imports[spec.Name.Name+" "+spec.Path.Value] = true
			}
		}
		for _, declaration := range file.Decls {
			if general, ok := declaration.(*ast.GenDecl); wanted(declaration) && (!ok || general.Tok != token.IMPORT) {
				m.writeDeclaration(out, u, u.texts[i], declaration)
			}
		}
	}
}

func (m *merger) writeDeclaration(out *bytes.Buffer, u *unit, text []byte, declaration ast.Decl) {
	offset := m.positions.File(declaration.Pos()).Offset
	at := offset(declaration.Pos())
	replace := func(from, to token.Pos, with string) {
		out.Write(text[at:offset(from)])
		out.WriteString(with)
		at = offset(to)
	}
	ast.Inspect(declaration, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CommentGroup:
			at = min(at, offset(node.Pos()))
		case *ast.SelectorExpr:
			qualifier, _ := node.X.(*ast.Ident)
			if imported, ok := u.info.Uses[qualifier].(*types.PkgName); ok && imported.Imported() == m.kit.types {
				replace(node.Pos(), node.End(), m.nameOf(u, node.Sel))
				return false
			}
		case *ast.Ident:
			name := m.nameOf(u, node)
			if imported, ok := u.info.Uses[node].(*types.PkgName); ok {
				m.addImport(name, imported.Imported())
			}
			replace(node.Pos(), node.End(), name)
		}
		return true
	})
	out.Write(text[at:offset(declaration.End())])
	out.WriteString("\n\n")
}

func (m *merger) addImport(name string, imported *types.Package) {
	if name == imported.Name() {
		name = ""
	}
	m.imports[name+" "+strconv.Quote(imported.Path())] = true
}
