package kit

import (
	"bufio"
	"fmt"
	"reflect"
	"strconv"
)

// A Generator writes one test. Its random stream is seeded from all of its
// arguments, so the same command line always gives the same bytes, and
// "--seed S" gives other bytes without the program asking for it.
type Generator struct {
	*Rand
	constantTable
	argumentList
	out    *bufio.Writer
	inLine bool // whether the current Line has a value yet
}

// GeneratorProgram makes a program of a generator. It exits with 0, or with 1
// and a line on standard error. An argument that the generator never asked
// for is such a failure.
func GeneratorProgram(generate func(*Generator)) Program {
	return func(p Process) int {
		p = p.withDefaults()
		return guard(func() {
			g := &Generator{
				Rand:          randFromArguments(p.Args),
				constantTable: constantTable{p.Constants},
				argumentList:  parseArguments(p.Args),
				out:           bufio.NewWriterSize(p.Stdout, bufferSize),
			}
			g.askValue("seed")
			generate(g)
			g.refuseUnasked()
			mustWrite(g.out.Flush())
		}).exitCode(p.Stderr)
	}
}

// Line writes the values with single spaces between them, and a newline.
// Slices and arrays are expanded, except that a []byte is text. A float has
// no exponent and as few digits as identify it; for a fixed number of
// decimals use [Generator.Printf].
func (g *Generator) Line(values ...any) {
	for _, value := range values {
		g.writeValue(value)
	}
	g.endLine()
}

// Ints is [Generator.Line] for integers alone, and allocates nothing.
func (g *Generator) Ints(values ...int) {
	g.writeInts(values)
	g.endLine()
}

// Printf writes as [fmt.Printf] does.
func (g *Generator) Printf(format string, args ...any) { fmt.Fprintf(g, format, args...) }

// Write makes the generator an [io.Writer]. It never returns an error: a
// failed write ends the program.
func (g *Generator) Write(text []byte) (int, error) {
	n, err := g.out.Write(text)
	mustWrite(err)
	return n, nil
}

// Failf gives up, as when the arguments ask for the impossible. It does not
// return.
func (g *Generator) Failf(format string, args ...any) { endWith(outcomeFailed, format, args...) }

// field returns scratch space that holds the separator for the next value.
func (g *Generator) field() []byte {
	scratch := g.out.AvailableBuffer()
	if g.inLine {
		return append(scratch, ' ')
	}
	g.inLine = true
	return scratch
}

func (g *Generator) put(text []byte) {
	_, err := g.out.Write(text)
	mustWrite(err)
}

func (g *Generator) endLine() {
	g.inLine = false
	mustWrite(g.out.WriteByte('\n'))
}

func (g *Generator) writeInts(values []int) {
	for len(values) > 0 {
		text := appendInt(g.field(), values[0])
		for values = values[1:]; len(values) > 0 && cap(text)-len(text) > intRoom; values = values[1:] {
			text = appendInt(append(text, ' '), values[0])
		}
		g.put(text)
	}
}

func (g *Generator) writeValue(value any) {
	switch value := value.(type) {
	case int:
		g.put(appendInt(g.field(), value))
	case []int:
		g.writeInts(value)
	case string:
		g.put(append(g.field(), value...))
	case []byte:
		g.put(append(g.field(), value...))
	case fmt.Stringer:
		g.put(append(g.field(), value.String()...))
	default:
		g.writeReflected(reflect.ValueOf(value))
	}
}

func (g *Generator) writeReflected(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Slice || kind == reflect.Array:
		for i := 0; i < value.Len(); i++ {
			g.writeValue(value.Index(i).Interface())
		}
	case value.CanFloat():
		// Adding zero turns a negative zero, which validators refuse, into 0.
		g.put(strconv.AppendFloat(g.field(), value.Float()+0, 'f', -1, value.Type().Bits()))
	case value.CanInt() || value.CanUint() || kind == reflect.String || kind == reflect.Bool:
		g.put(fmt.Append(g.field(), value.Interface()))
	default:
		panic(fmt.Sprintf("Line cannot write a value of kind %v", kind))
	}
}
