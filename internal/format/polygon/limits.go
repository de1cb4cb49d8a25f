package polygon

import "time"

// What Polygon itself takes. A package that is only read may go beyond it.
const (
	// MostTests is the highest number of a test or a self-test.
	MostTests = 1000

	LeastTime, MostTime, TimeStep = 250 * time.Millisecond, 15 * time.Second, 50 * time.Millisecond
	// LeastMemory and MostMemory are in MiB, and a limit is a whole number of those.
	LeastMemory, MostMemory = 4, 1024
)
