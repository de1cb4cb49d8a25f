package standard

import (
	"fmt"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

// A trickle yields at most size bytes a read.
type trickle struct {
	io.Reader
	size int
}

func (t trickle) Read(p []byte) (int, error) { return t.Reader.Read(p[:min(len(p), t.size)]) }

// checkAgainstOracle also requires one message however the files are cut up.
func checkAgainstOracle(t *testing.T, c Comparison, answer, output string, answerRead, outputRead int) Outcome {
	t.Helper()
	whole := compare(t, c, answer, output)
	if want := oracle(c, answer, output); whole.Outcome != want {
		t.Fatalf("%v: answer %q, output %q: got %v, want %v", c, answer, output, whole, want)
	}
	cut, err := c.Compare(trickle{strings.NewReader(answer), answerRead}, trickle{strings.NewReader(output), outputRead})
	if err != nil || cut != whole {
		t.Fatalf("%v: answer %q, output %q: reads of %d and %d give %v, %v; whole reads give %v",
			c, answer, output, answerRead, outputRead, cut, err, whole)
	}
	if len(whole.Message) > 500 || strings.ContainsFunc(whole.Message, func(r rune) bool { return r < ' ' || r > '~' }) {
		t.Fatalf("message %q is not a short line of ASCII", whole.Message)
	}
	return whole.Outcome
}

func TestVerdictsMatchTheOracle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, c := range comparisons() {
		seen := map[Outcome]int{}
		for range 800 {
			answer, output := randomFiles(r, c)
			seen[checkAgainstOracle(t, c, answer, output, 1+r.IntN(20), 1+r.IntN(20))]++
		}
		if seen[Accepted] < 100 || seen[Wrong] < 50 {
			t.Errorf("%v: the cases are lopsided: %v", c, seen)
		}
	}
}

func TestDifferencesAtBufferBorders(t *testing.T) {
	padding := strings.Repeat("no ", (smallBuffer+largeBuffer)/3+1)
	r := rand.New(rand.NewPCG(2, 2))
	for _, c := range comparisons() {
		for _, border := range append(make([]int, 12), largeBuffer) {
			answer, output := randomFiles(r, c)
			start := padding[:smallBuffer+border-r.IntN(12)]
			checkAgainstOracle(t, c, start+answer, start+output, 509, 1021)
		}
	}
}

func TestMessageLocatesTheWrongToken(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		var start strings.Builder
		lineLength := 1 << r.IntN(16)
		for range r.IntN(20000) {
			start.WriteByte(byte(r.IntN(256)) | 0x80*byte(r.IntN(2)))
			start.WriteString([]string{"", " ", "\t\r"}[r.IntN(3)])
			if r.IntN(lineLength) == 0 {
				start.WriteByte('\n')
			}
		}
		text := start.String()
		if lineLength > 1000 {
			text = strings.ReplaceAll(text, "\n", " ")
		}
		lines := strings.Split(text, "\n")
		want := fmt.Sprintf(`line %d, token %d: expected "a", found "b"`, len(lines), len(fields(lines[len(lines)-1]))+1)
		if got := compare(t, Comparison{Kind: Tokens}, text+" a", text+" b"); got.Message != want {
			t.Fatalf("message = %q, want %q", got.Message, want)
		}
	}
}

// Halfway between two floats, a digit past those that are kept decides.
func TestLongDecimalsRoundExactly(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 200 {
		low := math.Float64frombits(r.Uint64N(0x7fe << 52))
		half := new(big.Rat).SetFloat64(low)
		half.Add(half, new(big.Rat).SetFloat64(math.Nextafter(low, math.MaxFloat64))).Mul(half, big.NewRat(1, 2))
		for _, tail := range []string{"0", "10"} {
			token := half.FloatString(1100) + zeros + tail
			var d decimal
			d.add([]byte(token))
			want, _ := oracleNumber(token)
			if got, ok := d.value(); !ok || got != want {
				t.Fatalf("%s = %v, %v; want %v", token, got, ok, want)
			}
		}
	}
}

func TestPlainDecimalsRoundAsParseFloatDoes(t *testing.T) {
	r, taken := rand.New(rand.NewPCG(5, 5)), 0
	for range 100_000 {
		digits := fmt.Sprintf("%0*d", r.IntN(24), r.Uint64()>>r.IntN(64))
		point := r.IntN(len(digits) + 1)
		token := []string{"", "-", "+"}[r.IntN(3)] + digits[:point] + []string{".", ".", "", "e", ".."}[r.IntN(5)] + digits[point:]
		if got, end := plainDecimal([]byte(token+" "), 0); end > 0 {
			taken++
			if want, ok := oracleNumber(token); !ok || got != want || end != len(token) {
				t.Fatalf("%s = %v, ending at %d; want %v, %v", token, got, end, want, ok)
			}
		}
	}
	if taken < 10_000 {
		t.Errorf("only %d tokens were plain", taken)
	}
}

func TestRunsOfCloseNumbersMatchTheOracle(t *testing.T) {
	r, seen := rand.New(rand.NewPCG(6, 6)), map[Outcome]int{}
	tolerance := 1e-3
	for range 1500 {
		var answer, output strings.Builder
		for range r.IntN(30) {
			value := r.NormFloat64() * 100
			fmt.Fprintf(&answer, "%.4f%s", value, []string{" ", "\n"}[r.IntN(2)])
			fmt.Fprintf(&output, "%.*f%s", 3+r.IntN(15), value+tolerance*float64(r.IntN(40)/39), []string{" ", "\r\n", "  ", "x ", ""}[r.IntN(3)+r.IntN(90)/89*2])
		}
		seen[checkAgainstOracle(t, Comparison{Kind: Float, Absolute: &tolerance}, answer.String(), output.String(), 1+r.IntN(90), 1+r.IntN(90))]++
	}
	if seen[Accepted] < 300 || seen[Wrong] < 100 {
		t.Errorf("the cases are lopsided: %v", seen)
	}
}

func FuzzCompare(f *testing.F) {
	all := comparisons()
	for i := range all {
		f.Add(uint8(i), uint8(i), "yes 1.5\n\n-2e3\n", "YES  1.50\r\n\n-2000")
	}
	f.Fuzz(func(t *testing.T, which, read uint8, answer, output string) {
		checkAgainstOracle(t, all[int(which)%len(all)], answer, output, 1+int(read%16), 1+int(read/16))
	})
}
