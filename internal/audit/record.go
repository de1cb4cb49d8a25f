package audit

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/fsx"
	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/textfile"
)

// A Record is an audit as it is kept for the jury's report.
type Record struct {
	Time time.Time `json:"time"`
	// Content is the fingerprint of the tests and programs that were audited.
	Content cache.Digest `json:"content"`
	Report  Report       `json:"report"`
}

func recordPath(p *problem.Problem) string { return filepath.Join(p.BuildDir, "audit.json") }

// Save makes the record the problem's latest.
func (r Record) Save(p *problem.Problem) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return fsx.WriteFile(recordPath(p), text)
}

// Latest returns nil if the problem was never audited.
func Latest(p *problem.Problem) (*Record, error) {
	var record Record
	err := textfile.ReadJSON(recordPath(p), &record)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil || slices.ContainsFunc(record.Report.Gaps, func(g *Gap) bool { return g == nil || g.Mutant == nil }):
		return nil, hint.With(fmt.Errorf("%s is damaged", fsx.Display(recordPath(p))), "delete it, or run `ptool audit` again")
	}
	return &record, nil
}
