//go:build wasip1

package main

import (
	"runtime"
	"runtime/debug"
)

const (
	// Opening a model makes little garbage, and a first cycle has the engine compile
	// the whole collector. So it stays off for the opening and the first answer.
	callsWithoutCollector = 2

	// Go runs only while JavaScript calls it, so the collector needs a turn now and
	// then. Otherwise a cycle stays open, and its write barriers slow every call.
	callsPerYield = 64
)

var (
	calls        uint
	usualPercent = debug.SetGCPercent(-1)
)

// tendCollector runs before each call.
func tendCollector() {
	if calls == callsWithoutCollector {
		debug.SetGCPercent(usualPercent)
	}
	if calls++; calls%callsPerYield == 0 {
		runtime.Gosched()
	}
}
