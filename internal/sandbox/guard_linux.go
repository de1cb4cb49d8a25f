package sandbox

import (
	"errors"
	"slices"

	"golang.org/x/sys/unix"
)

// A guard confines a thread, and notes what the present run was denied.
type guard struct {
	job *request
	// own is the part of grants that was opened for this guard.
	grants, own []grant
	// listener delivers the watched system calls. Either descriptor may be -1.
	ruleset, listener int

	denied string
	// hugeRequest is the size of an allocation larger than the machine.
	hugeRequest int64
}

// A wish is rights that a run is to have over files.
type wish struct {
	rights uint64
	paths  []string
}

func wishes(job *request) []wish {
	return []wish{
		{readRights, job.Access.Read},
		{fileRights & readRights, job.Args[:1]},
		{allRights, append([]string{job.Dir}, job.Access.Write...)},
		{streamRights, []string{job.StdoutDir}},
	}
}

func newGuard(job *request, stdin, stdout int) (*guard, error) {
	g := &guard{job: job, ruleset: -1, listener: -1}
	if !job.confined {
		return g, nil
	}
	shared := systemGrants
	if job.Access.ReadAll {
		shared = rootGrants
	}
	system, systemErr := shared()
	devices, devicesErr := deviceGrants()
	err := errors.Join(systemErr, devicesErr)
	for _, wish := range wishes(job) {
		opened, openErr := openGrants(wish.rights, wish.paths...)
		g.own, err = append(g.own, opened...), errors.Join(err, openErr)
	}
	g.grants = slices.Concat(system, devices, g.own, streamGrants(job, stdin, stdout))
	if err == nil {
		g.ruleset, err = newRuleset(g.grants)
	}
	if err != nil {
		g.close()
		return nil, err
	}
	return g, nil
}

// enter confines the calling thread, and whatever it starts, for good.
func (g *guard) enter() (err error) {
	setTimerSlack(usualSlack)
	// A child would inherit any signals that ptool's own parent had blocked.
	if err := unix.PthreadSigmask(unix.SIG_SETMASK, new(unix.Sigset_t), nil); err != nil || !g.job.confined {
		return err
	}
	if err := errors.Join(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), dropCapabilities()); err != nil {
		return err
	}
	if _, _, errno := unix.RawSyscall(unix.SYS_LANDLOCK_RESTRICT_SELF, uintptr(g.ruleset), 0, 0); errno != 0 {
		return errno
	}
	g.listener, err = installFilter(g.job)
	return err
}

// dropCapabilities leaves root able to use other users' files, where Landlock
// allows. With no_new_privs set, exec does not bring the rest back.
func dropCapabilities() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return err
	}
	kept := sets[0].Permitted & (1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_DAC_READ_SEARCH)
	sets = [2]unix.CapUserData{{Effective: kept, Permitted: kept}}
	return unix.Capset(&header, &sets[0])
}

func (g *guard) close() {
	for _, own := range g.own {
		unix.Close(own.fd)
	}
	for _, fd := range []int{g.ruleset, g.listener} {
		if fd >= 0 {
			unix.Close(fd)
		}
	}
}
