//go:build unix

// Package stopwatch times a program for a benchmark.
package stopwatch

import (
	"log"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// A Lap is what one run took.
type Lap struct {
	Seconds   float64
	Megabytes int    // the most memory that it held
	Output    string // unless the command had somewhere else to print
}

// Run runs a command to its end. If it fails, so does the benchmark.
func Run(command *exec.Cmd) Lap {
	var output, complaints strings.Builder
	if command.Stderr = &complaints; command.Stdout == nil {
		command.Stdout = &output
	}
	start := time.Now()
	if err := command.Run(); err != nil {
		log.Fatalf("%s: %v\n%s", command, err, &complaints)
	}
	peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024 // others count kilobytes
	}
	return Lap{time.Since(start).Seconds(), int(peak / 1e6), output.String()}
}
