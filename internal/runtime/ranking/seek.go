package ranking

import "encoding/binary"

// A cursor moves along a run, to the links of targets that are asked for in ascending order.
type cursor struct {
	at, end int
	target  uint // that of the link before at
}

// weightOf returns the weight of the link to one target among those from start to end, or 0.
func (l *Links) weightOf(start, end, wanted uint32) int8 {
	c := cursor{at: int(start), end: int(end)}
	return l.seek(&c, uint(wanted))
}

// seek moves to the first link whose target is not below wanted, and returns its weight if it is wanted's.
func (l *Links) seek(c *cursor, wanted uint) int8 {
	gaps, weights, at, target := l.Gaps[:c.end], l.Weights[:c.end], c.at, c.target
	const alternate = 0x00ff00ff00ff00ff
	// Eight links are passed at once, unless one of them has the weight 0, and so leaps.
	for ; at+8 <= len(gaps); at += 8 {
		g, w := binary.LittleEndian.Uint64(gaps[at:]), binary.LittleEndian.Uint64(weights[at:])
		further := target + uint((g&alternate+g>>8&alternate)*0x0001000100010001>>48)
		if further >= wanted || hasLeap(w) {
			break
		}
		target = further
	}
	for ; at < len(gaps); at++ {
		further := target + stride(gaps[at], weights[at])
		if further >= wanted && weights[at] != 0 {
			c.at, c.target = at, target
			return int8(weights[at]) * int8(flag(further == wanted))
		}
		target = further
	}
	c.at = at
	return 0
}
