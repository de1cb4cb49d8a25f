// Command ptool generates, validates, judges and packs programming contest problems.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/ptoolkit/ptool"
	"github.com/ptoolkit/ptool/internal/cli"
)

func main() {
	// Most commands then end before the first collection.
	debug.SetGCPercent(200)
	// One that outlives it has much data, and should not take three times its size.
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 75)
	// Stopping the notices would only delay the exit.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	code := cli.Run(ctx, cli.World{
		Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Files: ptool.Files, Linked: linkedPrograms(),
	})
	os.Exit(code)
}
