// Command flow prints what comes of every kind of control flow that a Go
// function has: above all, of resuming in the middle of loops.
package main

import (
	"fmt"
	"iter"
	"runtime"
)

func main() {
	fmt.Println(tangle(3), tangle(4), pingPong(), deep(20000), garbage())
	fmt.Println(openCoded(nil), inLoop([]int{1, 2, 3}), nilPointer(nil))
	next, stop := iter.Pull(squares)
	defer stop()
	for square, more := next(); more; square, more = next() {
		fmt.Print(square, " ")
	}
}

// tangle has a loop with two ways in.
func tangle(n int) (trace int) {
	if n%2 == 0 {
		goto second
	}
first:
	trace = trace*3 + 1
	runtime.Gosched()
second:
	trace = trace*3 + 2
	if n--; n > 0 {
		goto first
	}
	return trace
}

func pingPong() (sum int) {
	numbers := make(chan int)
	go func() {
		defer close(numbers)
	rows:
		for row := range 20 {
			for column := range 20 {
				switch {
				case column > row:
					continue rows
				case row*column > 200:
					break rows
				case column%3 == 0:
					numbers <- row*100 + column
				}
			}
		}
	}()
	for number := range numbers {
		sum = (sum*31 + number) % 1000003
	}
	return sum
}

// deep makes the stack grow, and so move.
func deep(n int) (sum int) {
	for i := 0; i < 2 && n > 0; i++ {
		sum += deep((n-1)*i) + 1
	}
	return sum
}

func garbage() int {
	kept := map[int][]int{}
	for i := range 20000 {
		kept[i%97] = append(make([]int, i%500), i)
	}
	return len(kept[5]) + kept[6][len(kept[6])-1]
}

func openCoded(list []int) (result any) {
	defer func() { result = recover() }()
	return list[1]
}

func inLoop(list []int) (result int) {
	for i := 0; ; i++ {
		defer func() { _, result = recover(), result*10+i }()
		result += list[i]
	}
}

func nilPointer(p *int) (failed bool) {
	defer func() { failed = recover() != nil }()
	for range 3 {
		*p++
	}
	return false
}

func squares(yield func(int) bool) {
	for i := 0; i < 5 && yield(i*i); i++ {
	}
}
