package judge

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/ptoolkit/ptool/internal/problem"
)

// A GroupStanding is how a solution did on one group.
type GroupStanding struct {
	Name    string          `json:"name"`
	Verdict problem.Verdict `json:"verdict"`
	Score   float64         `json:"score"`
	Points  float64         `json:"points"`
}

// Unmet says how a solution differs from what it declares.
type Unmet struct {
	// Reason completes the sentence "the solution …".
	Reason string
	// Test is the index of the test that shows it, or -1.
	Test int
}

// Tally derives a standing's verdict, score and expectation from its outcomes.
func (j *Jury) Tally(batch Batch, s *Standing) {
	s.Unmet, s.Groups = nil, nil
	if s.Skipped != nil {
		return
	}
	if s.Verdict == problem.CE {
		if !slices.Contains(s.Solution.Expect.Verdicts, problem.CE) {
			s.Unmet = &Unmet{"does not compile", -1}
		}
		return
	}
	if batch.FailFast {
		j.dropAfterFailure(batch.Tests, s)
	}
	all := make([]int, len(batch.Tests))
	parts := map[string][]int{}
	for i, test := range batch.Tests {
		all[i], parts[test.Part()] = i, append(parts[test.Part()], i)
	}
	s.Verdict = s.verdictOver(all)
	scores := j.scoreGroups(batch, s, parts)
	s.Unmet = s.compare(batch, s.Solution.Expect, all, s.Score, "")
	for _, name := range append([]string{problem.SampleGroup}, groupNames(j.Problem)...) {
		if expect, ok := s.Solution.ByGroup[name]; ok && s.Unmet == nil && len(parts[name]) > 0 {
			s.Unmet = s.compare(batch, expect, parts[name], scores[name], " in group "+name)
		}
	}
}

func groupNames(p *problem.Problem) (names []string) {
	for _, group := range p.Groups {
		names = append(names, group.Name)
	}
	return names
}

func (s *Standing) verdictOver(tests []int) problem.Verdict {
	verdict := problem.AC
	for _, i := range tests {
		if outcome := s.Outcomes[i]; outcome.Verdict == problem.FAIL || verdict == problem.AC && outcome.Failed() {
			verdict = outcome.Verdict
		}
	}
	return verdict
}

func (j *Jury) scoreGroups(batch Batch, s *Standing, parts map[string][]int) map[string]*float64 {
	scores := map[string]*float64{}
	// A group is lost if it or anything that it depends on has a failed test.
	lost := map[string]bool{problem.SampleGroup: s.verdictOver(parts[problem.SampleGroup]) != problem.AC}
	total := 0.0
	for _, group := range j.Problem.Groups {
		tests := parts[group.Name]
		standing := GroupStanding{Name: group.Name, Verdict: s.verdictOver(tests), Points: group.Points}
		barred := slices.ContainsFunc(group.DependsOn, func(name string) bool { return lost[name] })
		lost[group.Name] = barred || standing.Verdict != problem.AC
		if len(tests) == 0 {
			continue
		}
		if !barred {
			standing.Score = roundScore(s.scoreOver(batch, group, tests))
		}
		total += standing.Score
		scores[group.Name] = &standing.Score
		if group.Name != "" {
			s.Groups = append(s.Groups, standing)
		}
	}
	if j.Problem.Scored() {
		total = roundScore(total)
		s.Score = &total
	}
	return scores
}

func (s *Standing) scoreOver(batch Batch, group problem.Group, tests []int) float64 {
	var scores []float64
	sum := 0.0
	for _, i := range tests {
		score, outcome := batch.Tests[i].Worth, s.Outcomes[i]
		if outcome.Verdict != problem.AC {
			score = 0
		} else if outcome.Score != nil {
			score = *outcome.Score
		}
		scores, sum = append(scores, score), sum+score
		if group.StopAtFailure && outcome.Failed() {
			break
		}
	}
	switch group.Scoring {
	case problem.Sum:
		return sum
	case problem.Average:
		return sum / float64(len(scores))
	case problem.Max:
		return slices.Max(scores)
	}
	return slices.Min(scores)
}

// roundScore removes the error of adding up shares such as thirds.
func roundScore(score float64) float64 { return math.Round(score*1e6) / 1e6 }

// FormatScore writes a score without needless digits.
func FormatScore(score float64) string { return strconv.FormatFloat(roundScore(score), 'f', -1, 64) }

func (s *Standing) compare(batch Batch, expect problem.Expectation, tests []int, score *float64, where string) *Unmet {
	met := slices.Contains(expect.Verdicts, problem.AC) || len(expect.Verdicts) == 0
	for _, i := range tests {
		verdict := s.Outcomes[i].Verdict
		if verdict != "" && !expect.Permits(verdict) {
			return &Unmet{fmt.Sprintf("gets %s on %s, but declares %s%s", verdict, batch.Tests[i].Name, expect, where), i}
		}
		// After a tolerated failure, the declared one may lie in a skipped test.
		met = met || slices.Contains(expect.Verdicts, verdict) || verdict == "" && batch.FailFast
	}
	switch {
	case batch.Partial:
		return nil
	case !met:
		return &Unmet{fmt.Sprintf("declares %s%s, but no test gives it that", expect, where), -1}
	case expect.Score == nil || score == nil:
		return nil
	case roundScore(expect.Score.Low) <= *score && *score <= roundScore(expect.Score.High):
		return nil
	}
	declared := FormatScore(expect.Score.Low)
	if expect.Score.High != expect.Score.Low {
		declared += " to " + FormatScore(expect.Score.High)
	}
	return &Unmet{fmt.Sprintf("scores %s%s, but declares %s", FormatScore(*score), where, declared), -1}
}
