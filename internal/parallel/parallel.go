// Package parallel spreads numbered jobs over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is how many jobs may run at once.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For runs jobs 0 to count−1, and waits for them. Which worker gets which job
// is left to chance, so worker may only choose scratch memory: a result that
// depends on it would differ from run to run.
func For(count int, run func(worker, job int)) {
	var next atomic.Int64
	work := func(worker int) {
		for job := int(next.Add(1)) - 1; job < count; job = int(next.Add(1)) - 1 {
			run(worker, job)
		}
	}
	var group sync.WaitGroup
	for worker := 1; worker < min(Workers(), count); worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
}

// Share returns the part of count items that falls to one of several shards.
func Share(count, shard, shards int) (start, end int) {
	return count * shard / shards, count * (shard + 1) / shards
}

// PerWorker makes each worker's scratch memory.
func PerWorker[T any](newScratch func() T) []T {
	scratch := make([]T, Workers())
	for worker := range scratch {
		scratch[worker] = newScratch()
	}
	return scratch
}
