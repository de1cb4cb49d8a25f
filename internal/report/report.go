// Package report turns verifications into documents: one HTML page for a jury, and
// JUnit XML for a CI system.
//
// The page loads nothing, and whatever a problem or its programs wrote stays text
// in it. Its size is bounded: the more runs it shows, the shorter their excerpts.
// The package judges nothing.
package report

import (
	"context"
	"errors"
	"time"

	"github.com/ptoolkit/ptool/internal/audit"
	"github.com/ptoolkit/ptool/internal/audit/probe"
	"github.com/ptoolkit/ptool/internal/judge"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/verify"
)

// A Section is all that the page shows of one problem. It needs no file.
type Section struct {
	ID string
	// Failure is what kept ptool from verifying it. Then the rest is empty.
	Failure string

	Problem          *problem.Problem
	Summary          string
	Findings         []verify.Finding
	Errors, Warnings int
	// Solutions is how many were listed, of which AsDeclared got what they declare.
	Tests, Solutions, AsDeclared int
	Time                         *verify.TimeAnalysis

	Grid      *grid
	Plot      *plot
	Bounds    []probe.Bound
	NoBounds  string
	Audit     *audit.Record
	Outdated  bool
	Statement shownStatement
}

const (
	// pageBudget is how many bytes of excerpts a page may hold.
	pageBudget = 12 << 20
	boundsTime = time.Minute
)

// Gather reads what the page shows of a verified problem, which is one of so many.
func Gather(ctx context.Context, jury *judge.Jury, verified *verify.Report, problems int) (s *Section, err error) {
	p := jury.Problem
	s = &Section{
		ID: p.ID, Problem: p, Summary: verified.Summary, Findings: verified.Findings, Time: verified.Time,
		Errors: verified.Count(verify.Error), Warnings: verified.Count(verify.Warning), Solutions: len(p.Solutions),
		Statement: showStatement(verified), NoBounds: "The tests could not be made.",
	}
	for _, standing := range verified.Standings {
		if standing.Unmet == nil && standing.Skipped == nil {
			s.AsDeclared++
		}
	}
	if s.Audit, err = audit.Latest(p); err != nil {
		return nil, err
	}
	if verified.Set == nil {
		s.Outdated = true
		return s, nil
	}
	s.Tests = len(verified.Set.Tests)
	s.Outdated = s.Audit != nil && s.Audit.Content != jury.Fingerprint(verified.Set.JudgeTests())
	if len(verified.Standings) > 0 {
		s.Grid, s.Plot = newGrid(jury, verified, pageBudget/problems), newPlot(verified)
	}
	return s, s.readBounds(ctx, jury, verified)
}

func (s *Section) readBounds(ctx context.Context, jury *judge.Jury, verified *verify.Report) (err error) {
	limited, cancel := context.WithTimeout(ctx, boundsTime)
	defer cancel()
	s.NoBounds = "No validator tells them. Those built on kit or testlib.h do, for the values that they name."
	switch s.Bounds, err = probe.Bounds(limited, jury, verified.Set); {
	case problem.IsFault(err):
		s.NoBounds = "A validator does not work."
	case errors.Is(limited.Err(), context.DeadlineExceeded):
		s.NoBounds = "Reading them took over a minute. ptool audit can be given longer."
	default:
		return err
	}
	return nil
}

// A Readiness is how near a problem is to the contest.
type Readiness string

// The kinds of readiness.
const (
	Ready    Readiness = "ready"
	Doubtful Readiness = "needs a look"
	NotReady Readiness = "not ready"
)

// Readiness is doubtful after a warning, a missed bound or an open audit finding.
func (s *Section) Readiness() Readiness {
	switch {
	case s.Failure != "" || s.Errors > 0:
		return NotReady
	case s.Warnings > 0 || s.MissedBounds() > 0 || s.OpenAuditFaults() > 0:
		return Doubtful
	}
	return Ready
}

// MissedBounds counts the ends of ranges that are owed, but that no test reaches.
func (s *Section) MissedBounds() (missed int) {
	for _, b := range s.Bounds {
		missed += len(b.Missed())
	}
	return missed
}

// OpenAuditFaults is 0 once the problem has changed, since they may be mended.
func (s *Section) OpenAuditFaults() int {
	if s.Audit == nil || s.Outdated {
		return 0
	}
	return s.Audit.Report.Faults()
}

// Title is the problem's label and name.
func (s *Section) Title() string {
	switch {
	case s.Problem == nil:
		return s.ID
	case s.Problem.Placement.Label != "":
		return s.Problem.Placement.Label + ". " + s.Problem.Title()
	}
	return s.Problem.Title()
}
