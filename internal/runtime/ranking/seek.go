package ranking

import "encoding/binary"

// mostSought is how many targets one walk along a run can look for.
const mostSought = 64

// weightOf returns the weight of the link to one target among those from start to end, or 0.
func (l *Links) weightOf(start, end, target uint32) int8 {
	var weight [1]int8
	l.seek(start, end, []uint32{target}, weight[:])
	return weight[0]
}

// seek looks for some ascending targets among the links from start to end. It sets the weight, and returns a bit, for each that it finds.
func (l *Links) seek(start, end uint32, targets []uint32, found []int8) (bits uint64) {
	const alternate = 0x00ff00ff00ff00ff
	gaps, weights := l.Gaps[:end], l.Weights[:end]
	next, wanted, target := 0, uint(targets[0]), uint(0)
	for at := int(start); at < len(gaps); {
		// Eight links are passed at once, unless one of them leaps.
		for ; at+8 <= len(gaps); at += 8 {
			g := binary.LittleEndian.Uint64(gaps[at : at+8])
			further := target + uint((g&alternate+g>>8&alternate)*0x0001000100010001>>48)
			if further >= wanted || hasLeap(binary.LittleEndian.Uint64(weights[at:at+8])) {
				break
			}
			target = further
		}
		for stop := min(at+8, len(gaps)); at < stop; at++ {
			for target += stride(gaps[at], weights[at]); target >= wanted && weights[at] != 0; wanted = uint(targets[next]) {
				found[next], bits = int8(weights[at])*int8(flag(target == wanted)), bits|uint64(flag(target == wanted))<<next
				if next++; next == len(targets) {
					return bits
				}
			}
		}
	}
	return bits
}
