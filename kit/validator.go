package kit

import (
	"bufio"
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// MaxTokenLength is the most bytes that a validator reads as one token or line.
const MaxTokenLength = 32 << 20

// A Validator reads a test input strictly: every space and newline must be
// asked for, and the file must end where the reads do. The first departure
// makes the input invalid, with its line, column and variable.
type Validator struct {
	constantTable
	argumentList
	in       scanner
	patterns map[string]textPattern
	sums     map[string]uint64
	last     variable // the latest value read
	lastAt   position
	shapes   map[string]*textShape
	trace    *bufio.Writer // nil unless ptool asked for a trace
	draft    *draft        // nil unless the validator runs backwards
}

// ValidatorProgram makes a program of a validator. It reads standard input
// and exits with 42 if it is valid, 43 if it is not, and 1 if the validator
// itself is at fault. The reason is one line on standard error.
func ValidatorProgram(validate func(*Validator)) Program {
	return func(p Process) int {
		p = p.withDefaults()
		end := guard(func() {
			mode, args := cutReservedArguments(p.Args)
			p.Args = args
			if len(mode.named) > 0 {
				runReservedMode(mode, p, validate)
				return
			}
			newValidator(p).run(validate)
		})
		if end.outcome == outcomeAccepted {
			return exitKattisAccept
		}
		fmt.Fprintln(p.Stderr, end.message)
		if end.outcome == outcomeFailed {
			return exitFault
		}
		return exitKattisReject
	}
}

func newValidator(p Process) *Validator {
	return &Validator{
		constantTable: constantTable{p.Constants},
		argumentList:  parseArguments(p.Args),
		in:            scanner{source: p.Stdin, name: "input"},
		patterns:      map[string]textPattern{},
		sums:          map[string]uint64{},
		lastAt:        position{1, 1},
	}
}

func (v *Validator) run(validate func(*Validator)) {
	if fault := v.in.encodingFault(); fault != "" {
		v.Failf("%s", fault)
	}
	validate(v)
	v.refuseUnasked()
	v.expect(endOfFile, "the end of the file")
}

// Int reads an integer in [lo, hi], with no plus sign, leading zero or -0.
func (v *Validator) Int(name string, lo, hi int) int {
	return int(v.readInteger(variable{name: name}, int64(lo), int64(hi)))
}

// Int64 is [Validator.Int] for an int64.
func (v *Validator) Int64(name string, lo, hi int64) int64 {
	return v.readInteger(variable{name: name}, lo, hi)
}

// Ints reads n integers with single spaces between them, and no newline.
// Messages call them name[1] to name[n].
func (v *Validator) Ints(name string, n, lo, hi int) []int {
	values := newList[int](name, n)
	for len(values) < n {
		item := variable{name, len(values) + 1}
		v.spaceBefore(item)
		values = append(withRoom(values, n), int(v.readInteger(item, int64(lo), int64(hi))))
		// The last is read alone, since later messages speak of it.
		if v.trace == nil && v.draft == nil {
			values = v.in.takeSpacedInts(values, min(n-1, cap(values)), int64(lo), int64(hi))
		}
	}
	return values
}

// Real reads a decimal such as -12.50 in [lo, hi], with minDecimals to
// maxDecimals digits after the point. It allows no exponent, plus sign,
// leading zero, bare point or negative zero.
func (v *Validator) Real(name string, lo, hi float64, minDecimals, maxDecimals int) float64 {
	return v.readReal(variable{name: name}, lo, hi, minDecimals, maxDecimals)
}

// Reals reads n reals as [Validator.Ints] reads integers.
func (v *Validator) Reals(name string, n int, lo, hi float64, minDecimals, maxDecimals int) []float64 {
	return readList(name, n, func(item variable) float64 {
		v.spaceBefore(item)
		return v.readReal(item, lo, hi, minDecimals, maxDecimals)
	})
}

// Token reads up to the next blank. The whole token must match the pattern,
// which has the syntax of package regexp. A final count may exceed 1000 in a
// row of single characters, such as [a-z]{1,1000000} or [1-9][0-9]{0,5000}.
// Control characters and broken UTF-8 are invalid whatever the pattern says.
func (v *Validator) Token(name, pattern string) string {
	if v.draft != nil {
		v.draft.text(name, pattern, false)
	}
	token := v.matchText(v.readWord(variable{name: name}, MaxTokenLength), pattern)
	if v.trace != nil {
		v.traceText("token", token, pattern)
	}
	return token
}

// Line reads the rest of the line, which must match the pattern as for
// [Validator.Token], and then its newline. The pattern alone decides whether
// the line may be empty, hold tabs or end in a space.
func (v *Validator) Line(name, pattern string) string {
	if v.draft != nil {
		v.draft.text(name, pattern, true)
	}
	v.beginValue(variable{name: name})
	if v.in.peek() == endOfFile {
		v.unexpected(name)
	}
	line := v.matchText(v.in.takeUntil(lineBreaks, MaxTokenLength), pattern)
	if v.trace != nil {
		v.traceText("line", line, pattern)
	}
	v.Newline()
	return line
}

// OneOf reads a token that must be one of the choices, and returns it.
func (v *Validator) OneOf(name string, choices ...string) string {
	if v.draft != nil {
		v.draft.choice(name, choices)
	}
	word := v.readWord(variable{name: name}, MaxTokenLength)
	for i, choice := range choices {
		if string(word) == choice {
			if v.trace != nil {
				v.traceRead("choice", i, 0, len(choices)-1)
			}
			return choice
		}
	}
	v.Failf("%s is %s, but must be one of: %s", name, quoteBytes(word), listOrNone(choices))
	return ""
}

// Space reads one space.
func (v *Validator) Space() { v.expect(' ', "a space") }

// Newline reads one line feed.
func (v *Validator) Newline() { v.expect('\n', "a newline") }

// AtEnd reports whether the whole file has been read, for inputs that do not
// state their length.
func (v *Validator) AtEnd() bool {
	if v.draft != nil {
		return v.draft.atEnd()
	}
	return v.in.peek() == endOfFile
}

// Require calls [Validator.Failf] unless the condition holds.
func (v *Validator) Require(condition bool, format string, args ...any) {
	if !condition {
		v.Failf(format, args...)
	}
}

// Failf declares the input invalid, at the place of the latest value read.
// It does not return.
func (v *Validator) Failf(format string, args ...any) {
	endWith(outcomeWrong, "%v: %s", v.lastAt, fmt.Sprintf(format, args...))
}

// beginValue is the start of every read of a value.
func (v *Validator) beginValue(item variable) {
	v.last, v.lastAt = item, v.in.position()
}

func (v *Validator) readWord(item variable, limit int) []byte {
	v.beginValue(item)
	word := v.in.takeUntil(allBlanks, limit)
	if len(word) == 0 {
		v.unexpected(item.String())
	}
	return word
}

func (v *Validator) readInteger(item variable, lo, hi int64) int64 {
	if v.draft != nil {
		v.draft.integer(item, lo, hi)
	}
	v.beginValue(item)
	value, ok := v.in.takePlainInt(lo, hi)
	if !ok {
		var o outcome
		var complaint string
		if value, o, complaint = parseInteger(v.readWord(item, MaxNumberLength), lo, hi); o != outcomeAccepted {
			v.Failf("%v %s", item, complaint)
		}
	}
	if v.trace != nil {
		v.traceRead("int", value, lo, hi)
	}
	return value
}

func (v *Validator) readReal(item variable, lo, hi float64, minDecimals, maxDecimals int) float64 {
	if v.draft != nil {
		v.draft.real(item, lo, hi, minDecimals, maxDecimals)
	}
	word := v.readWord(item, MaxNumberLength)
	if fault := decimalFault(word, true); fault != "" {
		v.Failf("%v is %s, which %s", item, quoteBytes(word), fault)
	}
	if _, decimals, _ := bytes.Cut(word, []byte(".")); len(decimals) < minDecimals || len(decimals) > maxDecimals {
		v.Failf("%v is %s, but its number of decimals must be in [%d, %d]", item, quoteBytes(word), minDecimals, maxDecimals)
	}
	value, err := strconv.ParseFloat(string(word), 64)
	if err != nil || compareToBound(word, value, lo) < 0 || compareToBound(word, value, hi) > 0 {
		v.Failf("%v is %s, but must be in [%v, %v]", item, quoteBytes(word), lo, hi)
	}
	if v.trace != nil {
		v.traceRead("real", value, lo, hi)
	}
	return value
}

// matchText checks the token or line just read.
func (v *Validator) matchText(text []byte, pattern string) string {
	mismatch, compiled := v.patterns[pattern]
	if !compiled {
		var err error
		if mismatch, err = compilePattern(pattern); err != nil {
			endWith(outcomeFailed, "bad pattern for %v: %v", v.last, err)
		}
		v.patterns[pattern] = mismatch
	}
	if len(text) > MaxTokenLength {
		v.Failf("%v is %s, which is longer than the limit of %d bytes", v.last, quoteBytes(text), MaxTokenLength)
	}
	if offset, what := findUnprintable(text); what != "" {
		v.lastAt.column += int64(offset)
		v.Failf("%v is %s, which holds %s", v.last, quoteBytes(text), what)
	}
	if why := mismatch(text); why != "" {
		if bytes.HasSuffix(text, []byte(" ")) {
			why += "; the line has a trailing space"
		}
		v.Failf("%v is %s, which %s", v.last, quoteBytes(text), why)
	}
	return string(text)
}

// findUnprintable finds what no test input should hold, but a loose pattern
// such as \S+ would let in.
func findUnprintable(text []byte) (offset int, what string) {
	for offset < len(text) {
		if c := text[offset]; ' ' <= c && c <= '~' || c == '\t' {
			offset++
			continue
		}
		r, size := utf8.DecodeRune(text[offset:])
		switch {
		case r == 0:
			return offset, "a NUL byte"
		case r < utf8.RuneSelf:
			return offset, "a control character"
		case r == '\ufeff':
			return offset, "a byte order mark (BOM)"
		case size == 1:
			return offset, "a byte that is not UTF-8"
		}
		offset += size
	}
	return 0, ""
}

func (v *Validator) spaceBefore(item variable) {
	if item.index == 1 {
		return
	}
	if v.in.peek() != ' ' && !v.draft.layout(' ') {
		v.unexpected("a space and " + item.String())
	}
	v.in.advance()
}

// expect reads one byte of layout, or the end of the file.
func (v *Validator) expect(want int, description string) {
	if v.in.peek() != want && !v.draft.layout(want) {
		if v.last.name != "" {
			description += " after " + v.last.String()
		}
		if want == '\n' && v.AtEnd() {
			endWith(outcomeWrong, "%v: expected %s, but the final newline is missing", v.in.position(), description)
		}
		v.unexpected(description)
	}
	if want != endOfFile {
		v.in.advance()
	}
}

// unexpected rejects whatever comes next, naming the likely cause.
func (v *Validator) unexpected(wanted string) {
	at := v.in.position()
	var found string
	switch v.in.peek() {
	case endOfFile:
		found = "the end of the file"
	case '\t':
		found = "a tab"
	case '\r':
		found = "a carriage return (CR); save the file with LF line endings"
		if string(v.in.ahead(2)) == "\r\n" {
			found = "a Windows line ending (CRLF); save the file with LF line endings"
		}
	case '\n':
		found = "the end of the line"
		if at.column == 1 {
			found = "an empty line"
		}
	case ' ':
		found = "a trailing space"
		if c := v.in.skip(inlineBlanks); c != '\n' && c != endOfFile {
			found = "an extra space and " + quoteBytes(v.in.takeUntil(allBlanks, maxQuotedBytes))
		}
	default:
		found = quoteBytes(v.in.takeUntil(allBlanks, maxQuotedBytes))
	}
	endWith(outcomeWrong, "%v: expected %s, but found %s", at, wanted, found)
}
