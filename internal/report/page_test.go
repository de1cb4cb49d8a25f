package report

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ptoolkit/ptool/internal/audit"
	"github.com/ptoolkit/ptool/internal/audit/mutate"
	"github.com/ptoolkit/ptool/internal/audit/probe"
	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/judge/judgetest"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/testenv"
	"github.com/ptoolkit/ptool/internal/verify"
)

const markup = `</script></pre>"'><img id=injected src=x onerror="document.title='owned'"><!--`

// section makes up a problem in which solution r fails test 7r, and all texts are markup.
func section(t testing.TB, solutions, tests int) *Section {
	t.Helper()
	dir := t.TempDir()
	input := judge.File{Path: filepath.Join(dir, "statement.md"), Digest: cache.Sum([]byte(markup))}
	if err := os.WriteFile(input.Path, []byte(markup), 0o666); err != nil {
		t.Fatal(err)
	}
	p := &problem.Problem{
		ID: markup, Names: map[string]string{"en": markup}, Limits: problem.DefaultLimits(), BuildDir: dir,
		Statements: map[string]string{"en": input.Path}, Placement: problem.Placement{Color: "#ff8800"},
	}
	jury := judge.NewJury(judgetest.Engine(t), p)
	verified := &verify.Report{
		Problem: p, Set: &suite.Set{Problem: p}, Batch: judge.Batch{Timing: jury.Timing(time.Second)},
		Findings: []verify.Finding{{Severity: verify.Error, Message: markup}},
	}
	for i := range tests {
		test := judge.Test{Name: fmt.Sprintf("secret/%04d", i), Input: input, Answer: input}
		verified.Set.Tests = append(verified.Set.Tests, suite.Test{Test: test, Case: &problem.Case{}, Command: markup})
	}
	verified.Batch.Tests = verified.Set.JudgeTests()
	for r := range solutions {
		s := &judge.Standing{Solution: problem.Solution{Name: fmt.Sprint(r, markup)}, Verdict: problem.WA}
		for i := range tests {
			output := []byte(fmt.Sprintf("%d %d\r\n%s", r, i, strings.Repeat("9", 900)))
			o := judge.Outcome{CPU: time.Duration(r*i) * 10 * time.Microsecond, Output: cache.Blob{Digest: cache.Sum(output), Size: int64(len(output)), Inline: output}}
			if o.Verdict = problem.AC; i == 7*r {
				o.Verdict, o.Message = problem.WA, markup
			}
			s.Outcomes = append(s.Outcomes, o)
		}
		verified.Standings = append(verified.Standings, s)
	}
	record := audit.Record{Report: audit.Report{Notes: []string{markup}, Gaps: []*audit.Gap{{Mutant: &audit.Mutant{File: markup, Diff: mutate.Diff{Before: markup, After: markup}}, Input: markup}}}}
	if err := record.Save(p); err != nil {
		t.Fatal(err)
	}
	s, err := Gather(t.Context(), jury, verified, 1)
	if err != nil {
		t.Fatal(err)
	}
	s.Bounds = []probe.Bound{{Name: markup, Min: "1", Max: "9", MinReached: true}}
	return s
}

type browser struct {
	testing.TB
	ctx  context.Context
	size int
}

// show opens the page, and fails the test if it ever throws or asks for another file.
func show(t testing.TB, sections ...*Section) browser {
	t.Helper()
	testenv.Need(t, "chromium")
	page, err := Page{Sections: sections}.HTML()
	path := filepath.Join(t.TempDir(), "report.html")
	if err != nil || os.WriteFile(path, page, 0o666) != nil {
		t.Fatalf("cannot write the page: %v", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.NoSandbox, chromedp.WindowSize(1280, 900),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := browser{t, ctx, len(page)}
	var mutex sync.Mutex
	var faults []string
	b.do(chromedp.Navigate("about:blank"))
	b.must(chromedp.Listen(ctx, func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, (&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error())
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(event.Request.URL, "data:") {
				faults = append(faults, event.Request.URL)
			}
		}
	}))
	t.Cleanup(func() {
		closeTab()
		stop()
		mutex.Lock()
		defer mutex.Unlock()
		if len(faults) == 0 || slices.ContainsFunc(faults, func(fault string) bool { return fault != "file://"+path }) {
			t.Errorf("requests and exceptions: %q; want the page alone", faults)
		}
	})
	b.do(chromedp.Navigate("file://" + path))
	return b
}

func (b browser) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.must(chromedp.Do(b.ctx, steps...))
}

func (b browser) want(expression, want string) {
	b.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if b.must(err); got != want {
		b.Errorf("%s = %.300q, want %q", expression, got, want)
	}
}

const (
	runTitle = `document.querySelector("dialog[open] h2")?.textContent`
	runTexts = `[...document.querySelectorAll("dialog pre")].map(e => e.textContent)`
)

func TestNamesOutputsAndMessagesStayText(t *testing.T) {
	b := show(t, section(t, 2, 3), &Section{ID: markup, Failure: markup}, &Section{ID: "own", Problem: &problem.Problem{}, Statement: shownStatement{Page: markup + `--><script>top.document.title='owned'</script>`}})
	b.do(chromedp.Click(chromedp.CSS(".row .cell.WA")))
	b.want(runTitle, "0"+markup+" on secret/0000")
	b.want(runTexts+".join('|')", markup+"|"+markup+"|0 0␍\n"+strings.Repeat("9", 900)+"|"+markup)
	b.want(`[document.title, document.querySelectorAll("#injected").length]`, "3 problems: jury report,0")
	b.want(`[".problem h2", ".finding pre", ".diff ins", ".gap .text", ".plot tbody th", ".plain code"].map(s => document.querySelector(s).textContent.endsWith("<!--"))`, "true,true,true,true,true,true")
	b.want(`[...document.querySelectorAll(".overview .state")].map(e => e.textContent)`, "✗ Not ready,✗ Not ready,✓ Ready")
}

func TestLargeGridIsSmallInThePageAndWorksByKeyboard(t *testing.T) {
	b := show(t, section(t, 50, 1000))
	if b.size > pageBudget+4<<20 {
		t.Errorf("the page has %d bytes", b.size)
	}
	b.do(chromedp.Focus(chromedp.CSS(".tools [type=checkbox]")), chromedp.KeyEvent(kb.Tab+kb.End+kb.ArrowDown+kb.ArrowLeft+kb.Enter))
	b.want(runTitle, "1"+markup+" on secret/0998")
	b.want(runTexts+`[1].slice(0, 6) + document.querySelectorAll("dialog h3")[1].textContent`, "1 998␍Output the start of 907 bytes")
	b.do(chromedp.KeyEvent("nn"))
	b.want(runTitle, "3"+markup+" on secret/0021")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.want(`[`+runTitle+`, document.activeElement.role]`, ",grid")
	b.want(`(c => document.elementFromPoint(c.getBoundingClientRect().x + 9, c.getBoundingClientRect().y + 9) === c && c.textContent)(document.getElementById(document.activeElement.getAttribute("aria-activedescendant")))`, "W")
	b.want(`document.querySelectorAll("*").length < 6000`, "true")
	b.do(chromedp.Focus(chromedp.CSS(".tools [type=checkbox]")), chromedp.KeyEvent(" "))
	b.want(`document.querySelector(".shown").textContent`, "50 of 1000 tests, more to the right →")
}

// lowContrast lists the texts below WCAG's ratio of 4.5 to the nearest opaque background.
const lowContrast = `[...document.querySelectorAll("main *, header *")].filter(e => [...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()) && e.offsetParent).filter(e => {
	const light = c => c.match(/[\d.]+/g).slice(0, 3).map(v => v / 255).map(v => v <= .04045 ? v / 12.92 : ((v + .055) / 1.055) ** 2.4).reduce((s, v, i) => s + v * [.2126, .7152, .0722][i], .05);
	let under = e;
	while (getComputedStyle(under).backgroundColor.startsWith("rgba")) under = under.parentElement;
	const ratio = light(getComputedStyle(e).color) / light(getComputedStyle(under).backgroundColor);
	return Math.max(ratio, 1 / ratio) < 4.5;
}).map(e => e.outerHTML)`

func TestTextIsLegibleInLightAndDarkAndFitsAPhone(t *testing.T) {
	b := show(t, section(t, 3, 30))
	for scheme, background := range map[string]string{"light": "rgb(246, 247, 249)", "dark": "rgb(16, 19, 23)"} {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		b.must(err)
		b.want(`getComputedStyle(document.body).backgroundColor`, background)
		b.want(lowContrast, "")
	}
	b.do(chromedp.EmulateViewport(400, 800))
	b.want(`document.documentElement.scrollWidth <= 400`, "true")
}

func TestPlotPlacesMarksByRatio(t *testing.T) {
	p := section(t, 1, 1).Plot
	if half, double := p.Limit.At-p.Accepted.At, p.mark(2*time.Second).At-p.Limit.At; half <= 0 || half-double > 0.2 || double-half > 0.2 || p.TooSlow.At <= p.Limit.At {
		t.Errorf("halving moves %v and doubling %v; the marks are %+v", half, double, p)
	}
}

// BenchmarkLargePage times loading a page of 50 solutions by 1,000 tests, and drawing it at the other end.
func BenchmarkLargePage(b *testing.B) {
	page := show(b, section(b, 50, 1000))
	const drawn = `document.querySelector(".row:last-child .cell").getBoundingClientRect().width`
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			page.do(chromedp.Reload())
			page.want(drawn, "24")
		}
		b.ReportMetric(float64(page.size)/1e6, "MB")
	})
	page.do(chromedp.Focus(chromedp.CSS(".viewport")))
	b.Run("jump", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			page.do(chromedp.KeyEvent([]string{kb.End, kb.Home}[i%2]))
			page.want(drawn, "24")
		}
	})
}
