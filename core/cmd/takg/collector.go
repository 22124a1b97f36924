package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// firstCollection is the memory at which the collector starts. Opening a model and answering once seldom reach it.
	firstCollection = 48 << 20
	// Training's memory is a few large arrays without pointers, which are cheap to collect often.
	collectorPercent = 50
)

// tuneCollector yields to the user's own settings.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	limit := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, firstCollection))
	debug.SetGCPercent(-1)
	runtime.AddCleanup(new(*int), func(limit int64) { // after the first collection
		debug.SetGCPercent(collectorPercent)
		debug.SetMemoryLimit(limit)
	}, limit)
}
