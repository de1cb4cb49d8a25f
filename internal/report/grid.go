package report

import (
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/verify"
)

// A grid is the data from which the page's script draws solutions by tests.
type grid struct {
	Dialogue bool       `json:"dialogue"`
	Tests    []gridTest `json:"tests"`
	Rows     []gridRow  `json:"rows"`
	// Texts holds each excerpt once. The numbers of inputs, answers, outputs and
	// messages are places in it, and 0 is none.
	Texts []excerpt `json:"texts"`

	places map[cache.Digest]int
}

type gridTest struct {
	Name   string `json:"name"`
	Group  string `json:"group"`
	Origin string `json:"origin"`
	Input  int    `json:"input"`
	Answer int    `json:"answer"`
}

// A gridRow has a list for each property of its runs, which is far smaller than an object for each run.
type gridRow struct {
	Name     string          `json:"name"`
	Verdict  problem.Verdict `json:"verdict"`
	Declared string          `json:"declared"`
	Score    string          `json:"score"`
	// Unmet says why it is not as declared, or was not judged.
	Unmet     string            `json:"unmet"`
	Verdicts  []problem.Verdict `json:"verdicts"`
	CPUMS     []int64           `json:"cpu"`
	MemoryMiB []int64           `json:"memory"`
	Outputs   []int             `json:"outputs"`
	Messages  []int             `json:"messages"`
}

// An excerpt is the start of a text of Size bytes.
type excerpt struct {
	Text string `json:"t"`
	Size int64  `json:"n"`
	Cut  bool   `json:"c,omitempty"`

	open func() (io.ReadCloser, bool)
}

func newGrid(jury *judge.Jury, verified *verify.Report, budget int) *grid {
	g := &grid{Dialogue: jury.IsDialogue(), Texts: []excerpt{{}}, places: map[cache.Digest]int{}}
	for _, test := range verified.Set.Tests {
		origin := test.Command
		if test.Case.File != "" {
			origin = jury.Label(problem.Program{Path: jury.Problem.Original(test.Case.File)})
		}
		g.Tests = append(g.Tests, gridTest{test.Name, test.Part(), origin, g.file(test.Input), g.file(test.Answer)})
	}
	for _, s := range verified.Standings {
		g.Rows = append(g.Rows, g.row(jury.Engine.Cache, s))
	}
	const shortest, longest = 80, 4000
	for i := range g.Texts[1:] {
		g.Texts[1+i].read(min(max(budget/len(g.Texts), shortest), longest))
	}
	return g
}

// LongestName is the length of a solution's name that the page makes room for.
func (g *grid) LongestName() (longest int) {
	for _, row := range g.Rows {
		longest = max(longest, utf8.RuneCountInString(row.Name))
	}
	return longest
}

func (g *grid) row(store *cache.Cache, s *judge.Standing) gridRow {
	row := gridRow{Name: s.Solution.Name, Verdict: s.Verdict, Declared: s.Solution.Expect.Brief(), Verdicts: []problem.Verdict{}}
	if s.Score != nil {
		row.Score = judge.FormatScore(*s.Score)
	}
	if s.Skipped != nil {
		row.Unmet = "was not judged: " + s.Skipped.Error()
	} else if s.Unmet != nil {
		row.Unmet = s.Unmet.Reason
	}
	for _, o := range s.Outcomes {
		row.Verdicts, row.CPUMS, row.MemoryMiB = append(row.Verdicts, o.Verdict), append(row.CPUMS, o.CPU.Milliseconds()), append(row.MemoryMiB, (o.Memory+1<<20-1)>>20)
		row.Outputs = append(row.Outputs, g.place(o.Output.Digest, o.Output.Size, func() (io.ReadCloser, bool) { return store.OpenBlob(o.Output) }))
		row.Messages = append(row.Messages, g.message(o.Message))
	}
	return row
}

func (g *grid) file(file judge.File) int {
	info, err := os.Stat(file.Path)
	if err != nil {
		return 0
	}
	return g.place(file.Digest, info.Size(), func() (io.ReadCloser, bool) {
		opened, err := os.Open(file.Path)
		return opened, err == nil
	})
}

func (g *grid) message(text string) int {
	if text == "" {
		return 0
	}
	return g.place(cache.Sum([]byte(text)), int64(len(text)), func() (io.ReadCloser, bool) { return io.NopCloser(strings.NewReader(text)), true })
}

func (g *grid) place(digest cache.Digest, size int64, open func() (io.ReadCloser, bool)) int {
	if g.places[digest] == 0 && digest != (cache.Digest{}) {
		g.places[digest], g.Texts = len(g.Texts), append(g.Texts, excerpt{Size: size, open: open})
	}
	return g.places[digest]
}

// read leaves the text empty, and cut, if the cache has lost it.
func (e *excerpt) read(most int) {
	var start []byte
	if content, ok := e.open(); ok {
		defer content.Close()
		start, _ = io.ReadAll(io.LimitReader(content, int64(most)))
	}
	if e.Cut = int64(len(start)) < e.Size; e.Cut {
		for i := 1; i < utf8.UTFMax && len(start) > 0 && !utf8.Valid(start); i++ {
			start = start[:len(start)-1]
		}
	}
	e.Text, e.open = visible(string(start)), nil
}

// visible shows the control characters, a stray CR above all, that a browser would hide.
func visible(text string) string {
	const controlPictures = 0x2400
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
		case r < ' ':
			return controlPictures + r
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
