package ranking

import (
	"encoding/binary"
	"errors"

	"example.com/takg/internal/runtime/pack"
)

func (l *Links) check(terms int, channels []Channel, entities int) error {
	runs, links := l.RunEnds.Total(), l.LinkEnds.Total()
	if len(l.RunEnds) != terms || len(l.Channel) != runs || len(l.LinkEnds) != runs ||
		len(l.Gaps) != links || len(l.Weights) != links || !pack.Below(l.Channel, len(channels)) {
		return errors.New("the links' columns disagree")
	}
	var targets [MaxChannels]uint64
	for i := range channels {
		if targets[i] = uint64(entities); channels[i].Kind == Themed {
			targets[i] = Themes
		}
	}
	// An engine swaps in its optimised code only between calls.
	const batch = 4096
	for first := 0; first < runs; first += batch {
		if !l.stayWithin(&targets, first, min(first+batch, runs)) {
			return errors.New("a run of links is empty, or leads outside the catalogue")
		}
	}
	return nil
}

// stayWithin reports whether some runs each have a link, and end below their channel's number of targets.
// It adds eight strides at a time.
func (l *Links) stayWithin(targets *[MaxChannels]uint64, first, last int) bool {
	const lows, highs, alternate = 0x7f7f7f7f7f7f7f7f, 0x8080808080808080, 0x00ff00ff00ff00ff
	sumBytes := func(x uint64) uint64 { return (x&alternate + x>>8&alternate) * 0x0001000100010001 >> 48 }
	allGaps, allWeights := l.Gaps, l.Weights[:len(l.Gaps)]
	start, _ := l.LinkEnds.Span(uint32(first))
	for run, end := range l.LinkEnds[first:last] {
		target, at := uint64(0), int(start)
		for ; at < int(end) && at+8 <= len(allGaps); at += 8 {
			gaps := binary.LittleEndian.Uint64(allGaps[at:at+8]) & (1<<(8*uint64(int(end)-at)) - 1)
			weights := binary.LittleEndian.Uint64(allWeights[at : at+8])
			leaps := ^(weights&lows + lows | weights) & highs >> 7 * 0xff
			target += sumBytes(gaps) + 255*sumBytes(gaps&leaps)
		}
		for ; at < int(end); at++ { // the column's last few
			target += uint64(stride(allGaps[at], allWeights[at]))
		}
		if end == start || target >= targets[l.Channel[first+run]] {
			return false
		}
		start = end
	}
	return true
}
