package kit

import (
	"bytes"
	"fmt"
	"io"
)

const (
	bufferSize = 64 << 10
	endOfFile  = -1
)

// A position is a place in a file. Both parts count from 1; columns are bytes.
type position struct{ line, column int64 }

func (p position) String() string { return fmt.Sprintf("line %d, column %d", p.line, p.column) }

// A scanner is a window on a file. The window grows only to hold one token or
// line, and the slices that it returns last until its next call.
type scanner struct {
	source    io.Reader
	name      string
	window    []byte
	next      int   // index in window of the first byte not consumed
	dropped   int64 // bytes of the file that lie before window
	newlines  int64
	lineStart int64 // offset in the file of the current line
	exhausted bool
	live      bool // the source is a program, which may be waiting for our reply
}

func (s *scanner) position() position {
	return position{s.newlines + 1, s.dropped + int64(s.next) - s.lineStart + 1}
}

// fill reads at least one more byte, unless the file has ended.
func (s *scanner) fill() bool {
	if s.exhausted {
		return false
	}
	if s.next > 0 {
		s.window = s.window[:copy(s.window, s.window[s.next:])]
		s.dropped += int64(s.next)
		s.next = 0
	}
	have := len(s.window)
	if have == cap(s.window) {
		s.window = append(make([]byte, 0, max(2*have, bufferSize)), s.window...)
	}
	for {
		n, err := s.source.Read(s.window[have:cap(s.window)])
		s.window = s.window[:have+n]
		if err == io.EOF {
			s.exhausted = true
		} else if err != nil {
			endWith(outcomeFailed, "cannot read the %s: %v", s.name, err)
		}
		if n > 0 || s.exhausted {
			return n > 0
		}
	}
}

// peek returns the next byte, or endOfFile.
func (s *scanner) peek() int {
	if s.next == len(s.window) && !s.fill() {
		return endOfFile
	}
	return int(s.window[s.next])
}

// ahead returns the next n bytes, or all that are left.
func (s *scanner) ahead(n int) []byte {
	for len(s.window)-s.next < n {
		if !s.fill() {
			return s.window[s.next:]
		}
	}
	return s.window[s.next : s.next+n]
}

// advance consumes the byte that peek returned.
func (s *scanner) advance() {
	s.next++
	if s.window[s.next-1] == '\n' {
		s.newlines++
		s.lineStart = s.dropped + int64(s.next)
	}
}

// A byteSet is a set of bytes below 64, one bit each.
type byteSet uint64

const (
	lineFeed     byteSet = 1 << '\n'
	lineBreaks           = lineFeed | 1<<'\r'
	inlineBlanks byteSet = 1<<' ' | 1<<'\t' | 1<<'\r'
	allBlanks            = inlineBlanks | lineFeed
)

func (set byteSet) has(c byte) bool { return set>>c&1 != 0 }

// skip consumes bytes of the set, and returns what peek would then return.
func (s *scanner) skip(set byteSet) int {
	for {
		c := s.peek()
		if c == endOfFile || !set.has(byte(c)) {
			return c
		}
		s.advance()
	}
}

// takeUntil consumes the bytes before the next one in stop, which must hold
// the line feed. If there are more than limit, it gives up at limit+1.
func (s *scanner) takeUntil(stop byteSet, limit int) []byte {
	n := 0
	for {
		rest := s.window[s.next:]
		for n < len(rest) && n <= limit && !stop.has(rest[n]) {
			n++
		}
		if n < len(rest) || n > limit || !s.fill() {
			s.next += n
			return s.window[s.next-n : s.next]
		}
	}
}

// takePlainInt is the fast path for integers. It consumes one only if it is
// canonical, short, within bounds and followed by a blank in the window;
// everything else is left to takeUntil and parseInteger.
func (s *scanner) takePlainInt(lo, hi int64) (int64, bool) {
	if len(s.window)-s.next < plainIntRoom {
		return 0, false
	}
	value, length := plainInt(s.window[s.next:])
	if length == 0 || value < lo || value > hi {
		return 0, false
	}
	s.next += length
	return value, true
}

// takeSpacedInts appends what takePlainInt would take, each after one space,
// until there are most values, for which the list must have room.
func (s *scanner) takeSpacedInts(values []int, most int, lo, hi int64) []int {
	rest := s.window[s.next:]
	for len(values) < most {
		if len(rest) > 1 && rest[1] != '-' {
			var more []int
			more, rest = appendPositives(values[:len(values):most], rest, lo, hi)
			values = values[:len(more)]
		}
		if len(values) == most || len(rest) <= plainIntRoom || rest[0] != ' ' {
			break
		}
		value, length := plainInt(rest[1:])
		if length == 0 || value < lo || value > hi {
			break
		}
		values, rest = append(values, int(value)), rest[1+length:]
	}
	s.next = len(s.window) - len(rest)
	return values
}

// opening is ahead, but never waits for a live source beyond its first blank.
func (s *scanner) opening(n int) []byte {
	for i := 1; s.live && i < n; i++ {
		if start := s.ahead(i); len(start) < i || allBlanks.has(start[i-1]) {
			return start
		}
	}
	return s.ahead(n)
}

// encodingFault says what is wrong with the start of the file, if anything.
func (s *scanner) encodingFault() string {
	start := s.opening(4)
	switch {
	case bytes.HasPrefix(start, []byte("\xef\xbb\xbf")):
		return "the file starts with a byte order mark (BOM); write it as UTF-8 without one"
	case bytes.HasPrefix(start, []byte("\xff\xfe")), bytes.HasPrefix(start, []byte("\xfe\xff")):
		return "the file starts with a UTF-16 byte order mark (BOM); write it as UTF-8 without one"
	case len(start) == 4 && (start[0] == 0) == (start[2] == 0) && (start[1] == 0) == (start[3] == 0) && (start[0] == 0) != (start[1] == 0):
		return "every other byte is NUL, as in UTF-16; write the file as UTF-8"
	}
	return ""
}
