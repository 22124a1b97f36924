package ranking

import "example.com/takg/internal/runtime/pack"

// A minHeap keeps the highest of the numbers that it is given, with the lowest of those at its root.
type minHeap []int32

func (h *minHeap) reset(size int, floor int32) {
	*h = pack.Resize(*h, size)
	for i := range *h {
		(*h)[i] = floor
	}
}

// replaceLowest sifts a number down from the root, and returns the new root.
func (h minHeap) replaceLowest(number int32) int32 {
	at := 0
	for child := 1; child < len(h); child = 2*at + 1 {
		if child+1 < len(h) {
			child += int(flag(h[child+1] < h[child]))
		}
		if h[child] >= number {
			break
		}
		h[at], at = h[child], child
	}
	h[at] = number
	return h[0]
}
