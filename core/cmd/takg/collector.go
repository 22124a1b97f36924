package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// firstCollection is the memory at which the collector starts. Opening a model and answering once seldom reach it.
	firstCollection = 48 << 20
	// Training's memory is a few large arrays without pointers, which are cheap to collect often. So the
	// heap may grow by headroom between collections, within these percentages of what is in use.
	headroom                  = 192 << 20
	leastPercent, mostPercent = 10, 50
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
		paceCollector(struct{}{})
		debug.SetMemoryLimit(limit)
	}, limit)
}

// paceCollector sets when the next collection starts, and runs again after it.
func paceCollector(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(leastPercent, min(100*headroom/(live[0].Value.Uint64()+1), mostPercent))))
	runtime.AddCleanup(new(*int), paceCollector, struct{}{})
}
