package ranking

import "slices"

// Grow makes room for as many more links as others has.
func (l *Links) Grow(others ...*Links) {
	var runs, links int
	for _, other := range others {
		runs, links = runs+len(other.Channel), links+len(other.Gaps)
	}
	l.Channel, l.LinkEnds = slices.Grow(l.Channel, runs), slices.Grow(l.LinkEnds, runs)
	l.Gaps, l.Weights = slices.Grow(l.Gaps, links), slices.Grow(l.Weights, links)
}

// CopyTerm gives the current term, which must have no links yet, those of a term in other. Only EndTerm may follow.
func (l *Links) CopyTerm(other *Links, term uint32) {
	for run, end := other.RunEnds.Span(term); run < end; run++ {
		gaps, weights := other.run(run)
		l.Gaps, l.Weights = append(l.Gaps, gaps...), append(l.Weights, weights...)
		l.Channel, l.LinkEnds = append(l.Channel, other.Channel[run]), append(l.LinkEnds, uint32(len(l.Gaps)))
	}
}
