package probe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/ptoolkit/ptool/internal/suite"
	"github.com/ptoolkit/ptool/internal/trace"
)

// lengthOf precedes the name of a string, whose bounds are those of its length.
const lengthOf = "the length of "

// tracerFor returns nil if no validator uses kit.
func (p *prober) tracerFor(ctx context.Context, test suite.Test) (*trace.Tracer, error) {
	key := fmt.Sprintf("%q %q %q", test.Group, test.Args.Validator, test.Args.ByValidator)
	if tracer, ok := p.tracers[key]; ok {
		return tracer, nil
	}
	tracer, err := trace.Open(ctx, p.jury, test.Test)
	if err == nil {
		p.tracers[key] = tracer
	}
	return tracer, err
}

// traceOf returns nothing without a kit validator, or if that rejects the test.
func (p *prober) traceOf(ctx context.Context, test suite.Test) (trace.Trace, error) {
	tracer, err := p.tracerFor(ctx, test)
	if tracer == nil || err != nil {
		return nil, err
	}
	input, err := os.ReadFile(test.Input.Path)
	if err != nil {
		return nil, err
	}
	reads, err := tracer.Read(ctx, input)
	if errors.Is(err, trace.ErrInvalid) {
		return nil, nil
	}
	return reads, err
}

func boundsOf(reads trace.Trace) []Bound {
	var all reach
	for _, read := range reads {
		b := Bound{
			Name: read.Name, Min: strconv.FormatInt(read.Low, 10), Max: strconv.FormatInt(read.High, 10),
			MinReached: read.Value == read.Low, MaxReached: read.Value == read.High,
		}
		switch read.Kind {
		case trace.Int:
		case trace.Real:
			b.Min, b.Max = fmt.Sprint(read.RealLow), fmt.Sprint(read.RealHigh)
			b.MinReached, b.MaxReached = read.RealValue == read.RealLow, read.RealValue == read.RealHigh
		case trace.Token, trace.Line:
			if b.Name = lengthOf + read.Name; read.High < 0 {
				b.Max = ""
			}
		case trace.Choice:
			continue
		}
		all.add(b)
	}
	return all.bounds
}

// inputAt returns a valid input of the test's group that reaches an end of b, or nil.
func (p *prober) inputAt(ctx context.Context, test suite.Test, b Bound, high bool) ([]byte, error) {
	const tries = 4
	tracer, err := p.tracerFor(ctx, test)
	if err != nil {
		return nil, err
	}
	if tracer == nil {
		return p.guessInputAt(ctx, test, b, high)
	}
	for seed := range int64(tries) {
		input, err := tracer.DrawAt(ctx, seed+1, strings.TrimPrefix(b.Name, lengthOf), high)
		if input == nil || err != nil {
			return nil, err
		}
		if reached, err := p.reaches(ctx, test, string(input), b, high); err != nil {
			return nil, err
		} else if reached {
			return input, nil
		}
	}
	return nil, nil
}

// reaches reports whether the input, in the test's place, is valid and reaches an end of b.
func (p *prober) reaches(ctx context.Context, test suite.Test, input string, b Bound, high bool) (_ bool, err error) {
	if test.Input, err = p.scratch(input); err != nil {
		return false, err
	}
	if validation, err := p.jury.Validate(ctx, test.Test); err != nil || !validation.Valid {
		return false, err
	}
	bounds, err := p.boundsIn(ctx, test)
	return slices.ContainsFunc(bounds, func(got Bound) bool {
		if high {
			return got.Name == b.Name && got.Max == b.Max && got.MaxReached
		}
		return got.Name == b.Name && got.Min == b.Min && got.MinReached
	}), err
}

// spoilReads steps just outside the range of each integer variable's first read.
func spoilReads(text string, reads trace.Trace) (spoilings []spoiling) {
	seen := map[string]bool{}
	for _, read := range reads {
		if seen[read.Name] || read.Kind != trace.Int {
			continue
		}
		seen[read.Name] = true
		at := span{read.Start, read.End}
		spoilings = append(spoilings,
			spoiling{"low " + read.Name, read.Name + " just below its minimum", at.replace(text, plus(fmt.Sprint(read.Low), -1)), true},
			spoiling{"high " + read.Name, read.Name + " just above its maximum", at.replace(text, plus(fmt.Sprint(read.High), 1)), true},
			spoiling{"zero", "a leading zero", at.replace(text, withLeadingZero(at.of(text))), true})
	}
	return spoilings
}
