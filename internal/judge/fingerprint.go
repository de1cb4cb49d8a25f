package judge

import (
	"github.com/ptoolkit/ptool/internal/cache"
	"github.com/ptoolkit/ptool/internal/program"
)

// Sources reads the files of each of the problem's programs. It passes over one
// that cannot be read, which is reported when it is built.
func (j *Jury) Sources() (snapshots []*program.Snapshot) {
	for _, p := range j.Problem.Programs() {
		// The role decides only whether the files for solutions are laid over it.
		if snapshot, err := j.Engine.Builder.Inspect(j.Source(p, program.Solution)); err == nil {
			snapshots = append(snapshots, snapshot)
		}
	}
	return snapshots
}

// Fingerprint covers the tests' bytes and the programs' sources, and is the same
// on every machine.
func (j *Jury) Fingerprint(tests []Test) cache.Digest {
	var parts []string
	for _, test := range tests {
		parts = append(parts, test.Input.Digest.String(), test.Answer.Digest.String())
	}
	for _, snapshot := range j.Sources() {
		for _, file := range snapshot.Files {
			parts = append(parts, cache.Sum(file.Content).String())
		}
	}
	return cache.Key(parts...)
}
