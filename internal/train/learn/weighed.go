package learn

import (
	"slices"

	"example.com/takg/internal/train/expand"
)

// weighedLinks are links in columns, by term, channel and then target. They are most of
// training's memory, so they hold only what is dear to work out again. See [linker.remake].
type weighedLinks struct {
	targets  []uint32
	channels []uint8
	sources  []int32 // in the pool: the alias in a channel of names, or else the cell
	weights  []float32

	term uint32 // when they are those of one
}

func (w *weighedLinks) append(l *link, weight float32) {
	source := l.cell
	if l.kind.IsName() {
		source = l.alias
	}
	w.targets, w.channels = append(w.targets, l.target), append(w.channels, l.channel)
	w.sources, w.weights = append(w.sources, source), append(w.weights, weight)
}

func (w *weighedLinks) slice(start, end uint32) weighedLinks {
	return weighedLinks{targets: w.targets[start:end], channels: w.channels[start:end], sources: w.sources[start:end], weights: w.weights[start:end]}
}

// set copies other links, into the memory that it has if that is enough.
func (w *weighedLinks) set(other *weighedLinks) {
	w.targets, w.channels = append(w.targets[:0], other.targets...), append(w.channels[:0], other.channels...)
	w.sources, w.weights = append(w.sources[:0], other.sources...), append(w.weights[:0], other.weights...)
}

// linksOf returns a term's links, as they were last weighed.
func (v *view) linksOf(term uint32) weighedLinks {
	shard, _ := slices.BinarySearch(v.bounds[1:], term+1)
	start, end := v.linkEnds.Span(term)
	if term == v.bounds[shard] {
		start = 0
	}
	links := v.shards[shard].slice(start, end)
	links.term = term
	return links
}

// cellInTexts returns the cell of a link whose term is in the exposed texts of its target, or else −1.
func (v *view) cellInTexts(links *weighedLinks, i int) int32 {
	cell := links.sources[i]
	if channel := links.channels[i]; channel == expand.LearnedChannel && v.total.background == 0 {
		return cell // nothing else could have made the link
	} else if v.Channels[channel].Kind.IsName() {
		if !v.Aliases[cell].HasCell {
			return -1
		}
		cell = v.CellOf(links.term, links.targets[i])
	}
	if cell < 0 || v.exposed(v.Cells[cell]).texts == 0 {
		return -1
	}
	return cell
}
