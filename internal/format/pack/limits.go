package pack

import "os"

// Mebibyte is the unit in which judges take limits on size.
const Mebibyte = 1 << 20

// WholeMebibytes rounds a size up.
func WholeMebibytes(size int64) int64 { return (size + Mebibyte - 1) / Mebibyte }

// KeepsMemory reports whether a package's limit is the problem's own, or that
// rounded up to whole MiB.
func KeepsMemory(shipped, own int64) bool { return own <= shipped && shipped < own+Mebibyte }

// SizeLimits returns the limits on memory and output in MiB, and warns of each
// that it raises. The largest answer must leave spare bytes of the second.
func (j *Job) SizeLimits(zip *Package, spare int64) (memory, output int64, err error) {
	limits := j.Jury.Problem.Limits
	memory, output = WholeMebibytes(limits.Memory), WholeMebibytes(limits.Output)
	if limits.Memory%Mebibyte != 0 {
		zip.Warnf("the memory limit is rounded up to %d MiB", memory)
	}
	var largest int64
	for _, test := range j.Tests {
		info, err := os.Stat(test.Answer.Path)
		if err != nil {
			return 0, 0, err
		}
		largest = max(largest, info.Size())
	}
	if largest+spare > output*Mebibyte {
		output = max(1, WholeMebibytes(2*largest))
		zip.Warnf("the output limit is raised to %d MiB, twice the largest answer", output)
	}
	return memory, output, nil
}
