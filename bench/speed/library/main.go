// Command library times the Go library. It is a program as ../contenders/program.ts describes.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"time"
)

// lapTime is how long a lap repeats its requests, as in ../task.ts.
const lapTime = 100 * time.Millisecond

func main() {
	log.SetFlags(0)
	in := bufio.NewReader(os.Stdin)
	line, err := in.ReadBytes('\n')
	check(err)
	var t task
	check(json.Unmarshal(line, &t))
	for lap := prepare(&t); err == nil; _, err = in.ReadBytes('\n') {
		fmt.Printf("{\"seconds\":%g}\n", lap())
	}
}

// prepare does what is not timed, and returns a function that runs a lap and returns its seconds.
func prepare(t *task) func() float64 {
	if work := t.whole(); work != nil {
		return func() float64 {
			start := time.Now()
			work()
			return time.Since(start).Seconds()
		}
	}
	call := t.caller()
	return func() float64 {
		start, calls := time.Now(), 0
		for ; time.Since(start) < lapTime; calls += len(t.Requests) {
			for i := range t.Requests {
				call(&t.Requests[i])
			}
		}
		return time.Since(start).Seconds() / float64(calls)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
