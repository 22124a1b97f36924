package neardup

import "math/bits"

// A repeatFilter remembers which hashes it was given more than once, and a few others by mistake.
// It is two blocked Bloom filters (Putze et al. 2007), so that each hash touches one word of each.
type repeatFilter struct{ once, twice []uint64 }

func newRepeatFilter(hashes int) repeatFilter {
	const hashesPerBlock = 6 // for about 2% of mistakes in the first filter, and far fewer in the second
	blocks := hashes/hashesPerBlock + 1
	return repeatFilter{make([]uint64, blocks), make([]uint64, blocks/2+1)}
}

func place(filter []uint64, hash uint64) (block *uint64, mask uint64) {
	index, _ := bits.Mul64(hash, uint64(len(filter)))
	return &filter[index], 1<<(hash>>14&63) | 1<<(hash>>20&63) | 1<<(hash>>26&63) | 1<<(hash>>32&63)
}

// add takes many hashes at once, so that the processor can wait for their blocks side by side.
// It returns about how many it has now seen for the second time.
func (f repeatFilter) add(hashes []uint64) (second int) {
	repeats := 0
	for _, hash := range hashes {
		block, mask := place(f.once, hash)
		if hashes[repeats] = hash; *block&mask == mask {
			repeats++
		}
		*block |= mask
	}
	for _, hash := range hashes[:repeats] {
		block, mask := place(f.twice, hash)
		if *block&mask != mask {
			second++
		}
		*block |= mask
	}
	return second
}

func (f repeatFilter) mayRepeat(hash uint64) bool {
	block, mask := place(f.twice, hash)
	return *block&mask == mask
}
