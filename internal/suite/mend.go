package suite

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/textfile"
)

// A Mending is a pasted file without what pasting did to it.
type Mending struct {
	Content []byte
	// Causes says what was wrong, as in "CRLF line ends".
	Causes []string
}

func (m *Mending) String() string { return strings.Join(m.Causes, ", ") }

// A remedy undoes one kind of harm.
type remedy struct {
	cause string
	apply func([]byte) []byte
}

// Encoding comes first, as it is harm in any file. The rest may be a part of the format.
const encodingRemedies = 2

var remedies = []remedy{
	{"a byte order mark (BOM)", textfile.Decode},
	{"Windows line ends (CRLF)", func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }},
	{"no final newline", func(text []byte) []byte {
		if len(text) == 0 || bytes.HasSuffix(text, []byte("\n")) {
			return text
		}
		return append(bytes.Clone(text), '\n')
	}},
	{"blanks at the ends of lines", func(text []byte) []byte {
		trimmed := make([]byte, 0, len(text))
		for line := range bytes.Lines(text) {
			trimmed = append(append(trimmed, bytes.TrimRight(line, " \t\r\n\u00a0")...), '\n')
		}
		return trimmed
	}},
	{"empty lines at the end", func(text []byte) []byte {
		for bytes.HasSuffix(text, []byte("\n\n")) {
			text = text[:len(text)-1]
		}
		return text
	}},
}

// largestMended is far more than anyone pastes.
const largestMended = 32 << 20

// mendings applies one more remedy at each step that changes anything.
func mendings(path string, remedies []remedy) (steps []Mending, err error) {
	if info, err := os.Stat(path); err != nil || info.Size() > largestMended {
		return nil, err
	}
	var last Mending
	if last.Content, err = os.ReadFile(path); err != nil {
		return nil, err
	}
	for i, r := range remedies {
		if content := r.apply(last.Content); !bytes.Equal(content, last.Content) {
			last = Mending{content, append(last.Causes[:len(last.Causes):len(last.Causes)], r.cause)}
			if i < encodingRemedies {
				steps = nil
			}
			steps = append(steps, last)
		}
	}
	return steps, nil
}

// leastMending returns the least mending of an invalid input that the validators accept,
// or nil if there is none. It changes no file of the problem.
func leastMending(ctx context.Context, jury *judge.Jury, test judge.Test) (*Mending, error) {
	steps, err := mendings(test.Input.Path, remedies)
	if len(steps) == 0 || err != nil {
		return nil, err
	}
	dir, err := jury.Engine.Cache.TempDir()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	test.Input = judge.File{Path: filepath.Join(dir, "input")}
	for _, step := range steps {
		if err := fsx.Rewrite(test.Input.Path, step.Content); err != nil {
			return nil, err
		}
		if reason, err := rejection(ctx, jury, test); err != nil {
			return nil, err
		} else if reason == "" {
			return &step, nil
		}
	}
	return nil, nil
}

// MendInput returns nil if the input is valid as it is, or if no mending makes it so.
func MendInput(ctx context.Context, jury *judge.Jury, test judge.Test) (*Mending, error) {
	if reason, err := rejection(ctx, jury, test); reason == "" || err != nil {
		return nil, err
	}
	return leastMending(ctx, jury, test)
}

// MendAnswer returns nil if the answer's encoding and line ends are as they should be.
func MendAnswer(path string) (*Mending, error) {
	steps, err := mendings(path, remedies[:encodingRemedies])
	if len(steps) == 0 {
		return nil, err
	}
	return &steps[0], nil
}

func rejection(ctx context.Context, jury *judge.Jury, test judge.Test) (string, error) {
	validation, err := jury.Validate(ctx, test)
	if err != nil || !validation.Valid {
		return validation.Reason, err
	}
	fault, err := EncodingFault(jury, test.Input)
	if fault != "" {
		fault = "the file " + fault
	}
	return fault, err
}

// Rejection says why an input is invalid, or returns "". It names the harm of
// pasting, which few validators do.
func Rejection(ctx context.Context, jury *judge.Jury, test judge.Test) (string, error) {
	reason, err := rejection(ctx, jury, test)
	if reason == "" || err != nil {
		return "", err
	}
	advice, err := MendingAdvice(ctx, jury, test)
	return reason + advice, err
}

// MendingAdvice returns a line to add to the rejection of an input, or "".
func MendingAdvice(ctx context.Context, jury *judge.Jury, test judge.Test) (string, error) {
	mending, err := leastMending(ctx, jury, test)
	if mending == nil {
		return "", err
	}
	return "\n  hint: it has " + mending.String() + "; `ptool validate --fix` mends that", nil
}
