package ranking

import (
	"bytes"
	"encoding/binary"
	"iter"

	"example.com/takg/internal/runtime/pack"
)

// Links lists, for each term, one run of links for each channel that has any.
// A link is two bytes: the gap from the previous target to its own, and a signed
// weight. A weight of 0 is no link, and counts its gap 256 times.
//
// A target is an entity or, in a Themed channel, a theme.
type Links struct {
	RunEnds  pack.Ends // of each term
	Channel  []byte    // of each run
	LinkEnds pack.Ends // of each run
	Gaps     []byte
	Weights  []byte

	last uint32 // while appending, the previous target
}

func (l *Links) record() pack.Record {
	return pack.Record{
		pack.Named("runCounts", pack.Lengths(&l.RunEnds)),
		pack.Named("channel", pack.Bytes(&l.Channel)),
		pack.Named("linkCounts", pack.Lengths(&l.LinkEnds)),
		pack.Named("gaps", pack.Bytes(&l.Gaps)),
		pack.Named("weights", pack.Bytes(&l.Weights)),
	}
}

// Append adds a link to the current term. Links must come in order of channel,
// and then of target.
func (l *Links) Append(channel uint8, target uint32, weight int8) {
	if weight == 0 {
		return
	}
	if runs := len(l.Channel); runs == l.RunEnds.Total() || l.Channel[runs-1] != channel {
		l.Channel, l.LinkEnds, l.last = append(l.Channel, channel), append(l.LinkEnds, 0), 0
	}
	gap := target - l.last
	for gap > 255 {
		leap := min(gap>>8, 255)
		l.Gaps, l.Weights, gap = append(l.Gaps, byte(leap)), append(l.Weights, 0), gap-leap<<8
	}
	l.Gaps, l.Weights, l.last = append(l.Gaps, byte(gap)), append(l.Weights, byte(weight)), target
	l.LinkEnds[len(l.LinkEnds)-1] = uint32(len(l.Gaps))
}

// EndTerm moves on to the next term, and reports whether the one that it ends has any links.
func (l *Links) EndTerm() (linked bool) {
	linked = len(l.Channel) > l.RunEnds.Total()
	l.RunEnds = append(l.RunEnds, uint32(len(l.Channel)))
	return linked
}

// Count is the number of links.
func (l *Links) Count() int { return len(l.Weights) - bytes.Count(l.Weights, []byte{0}) }

// All yields the target and the weight of each link in a run.
func (l *Links) All(run uint32) iter.Seq2[uint32, int8] {
	return func(yield func(uint32, int8) bool) {
		gaps, weights := l.run(run)
		var target uint
		for i, weight := range weights {
			target += stride(gaps[i], weight)
			if weight != 0 && !yield(uint32(target), int8(weight)) {
				return
			}
		}
	}
}

// A Link is a stored link, decoded.
type Link struct {
	Target  uint32
	Channel uint8
	Weight  int8
}

// Of yields a term's links.
func (l *Links) Of(term uint32) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for run, end := l.RunEnds.Span(term); run < end; run++ {
			for target, weight := range l.All(run) {
				if !yield(Link{target, l.Channel[run], weight}) {
					return
				}
			}
		}
	}
}

func (l *Links) run(run uint32) (gaps, weights []byte) {
	start, end := l.LinkEnds.Span(run)
	return l.Gaps[start:end], l.Weights[start:end]
}

// stride is how far a link moves the target. It has no branch: weight−1 has bits
// above its low byte only when weight is 0.
func stride(gap, weight byte) uint { return uint(gap) << ((uint(weight) - 1) >> 8 & 8) }

// hasLeap reports whether any of eight weights is 0.
func hasLeap(weights uint64) bool {
	return (weights-0x0101010101010101)&^weights&0x8080808080808080 != 0
}

// addRun adds gate times each link's weight to its target's score. Much of a prediction is spent
// here, and a turn of a loop is dear in WebAssembly, so it takes eight links a turn where none leaps.
func addRun(scores []int32, gaps, weights []byte, gate int32) {
	var target uint64
	weights = weights[:len(gaps)]
	for at := 0; at < len(gaps); {
		for ; at+8 <= len(gaps); at += 8 {
			g, w := (*[8]byte)(gaps[at:at+8]), (*[8]byte)(weights[at:at+8])
			if hasLeap(binary.LittleEndian.Uint64(w[:])) {
				break
			}
			target += uint64(g[0])
			scores[target] += gate * int32(int8(w[0]))
			target += uint64(g[1])
			scores[target] += gate * int32(int8(w[1]))
			target += uint64(g[2])
			scores[target] += gate * int32(int8(w[2]))
			target += uint64(g[3])
			scores[target] += gate * int32(int8(w[3]))
			target += uint64(g[4])
			scores[target] += gate * int32(int8(w[4]))
			target += uint64(g[5])
			scores[target] += gate * int32(int8(w[5]))
			target += uint64(g[6])
			scores[target] += gate * int32(int8(w[6]))
			target += uint64(g[7])
			scores[target] += gate * int32(int8(w[7]))
		}
		for end := min(at+8, len(gaps)); at < end; at++ {
			target += uint64(stride(gaps[at], weights[at]))
			scores[target] += gate * int32(int8(weights[at]))
		}
	}
}
