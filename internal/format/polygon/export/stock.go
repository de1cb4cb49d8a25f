package polygonexport

import (
	"bufio"
	"os"

	"github.com/ptoolkit/ptool/checkers/standard"
	"github.com/ptoolkit/ptool/internal/lazy"
)

// stockName returns the stock checker that gives the comparison's verdicts, or "".
// Judges put their own in place of the source, and the replay does not see theirs,
// so the name is given only to comparisons with no further option.
func (w *writer) stockName(c standard.Comparison) string {
	if c.IgnoreCase || c.StrictSpace {
		return ""
	}
	switch c.Kind {
	case standard.Tokens:
		return "std::wcmp.cpp"
	case standard.Lines:
		return "std::lcmp.cpp"
	case standard.YesNo:
		return "std::nyesno.cpp"
	case standard.Float:
		if c.Absolute != nil && c.Relative != nil && *c.Absolute == *c.Relative && w.onlyNumbers() {
			return map[float64]string{1e-4: "std::rcmp4.cpp", 1e-6: "std::rcmp6.cpp", 1e-9: "std::rcmp9.cpp"}[*c.Absolute]
		}
	}
	return ""
}

var plainDecimal = lazy.Regexp(`^-?\d{1,200}(\.\d+)?$`)

// onlyNumbers reports whether the stock checkers of reals could read every answer:
// unlike ptool's, they fail on a word.
func (w *writer) onlyNumbers() bool {
	for _, probe := range w.Probes {
		if !holdsOnlyNumbers(probe.Test.Answer.Path) {
			return false
		}
	}
	return true
}

func holdsOnlyNumbers(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	words := bufio.NewScanner(file)
	for words.Split(bufio.ScanWords); words.Scan(); {
		if !plainDecimal().Match(words.Bytes()) {
			return false
		}
	}
	return words.Err() == nil
}
