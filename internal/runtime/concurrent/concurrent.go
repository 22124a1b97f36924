// Package concurrent runs the independent steps of opening a model side by side.
package concurrent

import (
	"runtime"
	"sync"
)

// Do runs the steps, and waits for them. WebAssembly has one thread, so there they take turns,
// which spares the engine compiling Go's scheduler.
func Do(steps ...func()) {
	var group sync.WaitGroup
	for i, step := range steps {
		if runtime.GOARCH == "wasm" || i == len(steps)-1 {
			step()
		} else {
			group.Go(step)
		}
	}
	group.Wait()
}
