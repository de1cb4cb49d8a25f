package report

import (
	"encoding/xml"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/verify"
)

// JUnit collects verifications: a suite for each problem, and in it a case for
// each solution and for each of the other checks.
type JUnit struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string     `xml:"classname,attr"`
	Name    string     `xml:"name,attr"`
	Time    float64    `xml:"time,attr"`
	Failure *junitText `xml:"failure"`
	Error   *junitText `xml:"error"`
	Skipped *junitText `xml:"skipped"`
	Output  string     `xml:"system-out,omitempty"`
}

type junitText struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func newJUnitText(text string) *junitText {
	headline, _, _ := strings.Cut(text, "\n")
	return &junitText{headline, text}
}

// AddFailure records a problem that ptool could not verify.
func (j *JUnit) AddFailure(id string, err error) {
	j.add(id, []junitCase{{Name: "verify", Error: newJUnitText(err.Error())}})
}

// Add records a verified problem. If strict, a warning is a failure too.
func (j *JUnit) Add(verified *verify.Report, strict bool) {
	var cases []junitCase
	for _, check := range verify.Checks() {
		c := junitCase{Name: check}
		if slices.Contains(verified.Skipped, check) {
			c.Skipped = newJUnitText("an earlier check failed")
		}
		cases = append(cases, c)
	}
	for _, s := range verified.Standings {
		cases = append(cases, solutionCase(s))
	}
	for _, finding := range verified.Findings {
		i := slices.IndexFunc(cases, func(c junitCase) bool { return c.Name == "solution "+finding.Solution })
		if i < 0 {
			i = slices.Index(verify.Checks(), finding.Check)
		}
		switch c := &cases[i]; {
		case finding.Severity != verify.Error && !strict:
			c.Output += "warning: " + finding.Message + "\n"
		case c.Failure == nil:
			c.Failure, c.Skipped = newJUnitText(finding.Message), nil
		default:
			c.Failure.Text += "\n" + finding.Message
		}
	}
	j.add(verified.Problem.ID, cases)
}

func solutionCase(s *judge.Standing) junitCase {
	c := junitCase{Name: "solution " + s.Solution.Name}
	var milliseconds int64
	for _, outcome := range s.Outcomes {
		milliseconds += outcome.CPU.Milliseconds()
	}
	if c.Time = float64(milliseconds) / 1000; s.Skipped != nil {
		c.Skipped = newJUnitText(s.Skipped.Error())
	}
	return c
}

func (j *JUnit) add(id string, cases []junitCase) {
	suite := junitSuite{Name: id, Cases: cases}
	for i, c := range cases {
		cases[i].Class = id
		for _, counts := range []*junitCounts{&suite.junitCounts, &j.junitCounts} {
			switch counts.Tests++; {
			case c.Failure != nil:
				counts.Failures++
			case c.Error != nil:
				counts.Errors++
			case c.Skipped != nil:
				counts.Skipped++
			}
		}
	}
	j.Suites = append(j.Suites, suite)
}

// XML returns the document.
func (j *JUnit) XML() ([]byte, error) {
	text, err := xml.MarshalIndent(j, "", "  ")
	return slices.Concat([]byte(xml.Header), text, []byte("\n")), err
}
