package polygonexport

import (
	"bufio"
	"os"

	"github.com/ptoolkit/ptool/internal/lazy"
)

func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() == 0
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
