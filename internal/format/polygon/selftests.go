package polygon

import (
	"path"

	"github.com/ptoolkit/ptool/internal/problem"
)

func (r *reader) readSelfTests() {
	assets := r.descriptor.Assets
	if assets.Checker != nil {
		r.readSelfTestsOf(assets.Checker.Testset, "output", map[string]bool{"ok": true, "wrong-answer": false, "presentation-error": false})
	}
	for _, validator := range assets.Validators {
		r.readSelfTestsOf(validator.Testset, "input", map[string]bool{"valid": true, "invalid": false})
	}
}

// readSelfTestsOf pairs the verdicts with the files in order, since deleting a
// self-test in Polygon leaves a gap in the files' numbers.
func (r *reader) readSelfTestsOf(testset *Testset, subject string, validity map[string]bool) {
	if testset == nil || len(testset.Tests) == 0 {
		return
	}
	var numbers []int
	for number := 1; number <= max(MostTests, len(testset.Tests)) && r.err == nil; number++ {
		if r.file(r.numbered(testset.InputPattern, number)) != "" {
			numbers = append(numbers, number)
		}
	}
	if len(numbers) != len(testset.Tests) {
		r.warnf("%s: the self-tests are left out, since %d are declared but %d are there", path.Dir(testset.InputPattern), len(testset.Tests), len(numbers))
		return
	}
	for i, declared := range testset.Tests {
		place := r.numbered(testset.InputPattern, numbers[i])
		valid, known := validity[declared.Verdict]
		if !known {
			r.warnf("%s: left out, since ptool has no self-test with the verdict %.40q", place, declared.Verdict)
			continue
		}
		test := problem.SelfTest{Name: "valid_" + subject + "/" + path.Base(place), Valid: valid, Input: r.file(place)}
		if !valid {
			test.Name = "in" + test.Name
		}
		if r.validatorSeesGroups {
			test.Group = declared.Group
		}
		// Among tests with LF, a CRLF may be the very fault that is to be found.
		if valid || subject == "output" || r.converter != nil && r.converter.sawCRLF {
			test.Input = r.data(place)
		}
		if subject == "output" {
			test.Output, test.Answer = r.data(r.numbered(testset.OutputPattern, numbers[i])), r.data(r.numbered(testset.AnswerPattern, numbers[i]))
			if test.Output == "" || test.Answer == "" {
				r.warnf("%s: left out, since its output or answer is absent", place)
				continue
			}
		}
		r.SelfTests = append(r.SelfTests, test)
	}
}
