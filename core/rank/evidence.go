package rank

import (
	"math"
	"slices"

	"example.com/takg/core/graph"
	"example.com/takg/core/lexicon"
)

// explainer is the memory for listing evidence.
type explainer struct {
	place    []int32   // for each entity, its place among the candidates, plus 1
	pieces   [][]piece // of each candidate
	members  [][]member
	order    []uint64
	evidence []Evidence
	hops     []graph.Hop

	name  lexicon.Reading
	names []string
	words []uint32
}

// A piece is what one link added to a candidate's score.
type piece struct {
	hit    int32
	group  uint32 // in a Shared channel
	points float64
}

// A member is a candidate in a group.
type member struct {
	place int32
	share float64
}

// explain goes over the hits again, and keeps what they added to the candidates.
func (s *Scorer) explain(candidates []Candidate, limit int) {
	x := &s.explainer
	x.evidence, x.hops = x.evidence[:0], x.hops[:0]
	// Every piece is held until the weightiest are known, so a long list goes a few at a time.
	for few := range slices.Chunk(candidates, 32) {
		s.explainFew(few, limit)
	}
}

func (s *Scorer) explainFew(candidates []Candidate, limit int) {
	x := &s.explainer
	x.seat(s.Ranker, candidates)
	for i := range s.Hits {
		if s.Hits[i].kind == Shared {
			s.collectShared(int32(i))
		} else {
			s.collect(int32(i))
		}
	}
	for i := range candidates {
		x.place[candidates[i].Entity] = 0
		s.list(&candidates[i], x.pieces[i], limit)
	}
}

func (x *explainer) seat(r *Ranker, candidates []Candidate) {
	if x.place == nil {
		x.place, x.members = make([]int32, r.graph.Entities()), make([][]member, len(r.Groups.Node))
	}
	for len(x.pieces) < len(candidates) {
		x.pieces = append(x.pieces, nil)
	}
	for group := range x.members {
		x.members[group] = x.members[group][:0]
	}
	for i := range candidates {
		x.place[candidates[i].Entity], x.pieces[i] = int32(i+1), x.pieces[i][:0]
		for group := range r.Groups.Of(candidates[i].Entity) {
			x.members[group] = append(x.members[group], member{int32(i), float64(r.Groups.ShareOf(candidates[i].Entity))})
		}
	}
}

func (s *Scorer) collect(hit int32) {
	start, end := s.Hits[hit].start, s.Hits[hit].end
	gaps, weights := s.Links.Gaps[start:end], s.Links.Weights[start:end]
	place, target := s.explainer.place, uint(0)
	for at := 0; at < len(gaps); at++ {
		if at, target = nextSeated(place, gaps, weights, at, target); at < len(gaps) && weights[at] != 0 {
			s.keep(place[target]-1, piece{hit, 0, float64(s.Hits[hit].gate) * float64(int8(weights[at]))})
		}
	}
}

// nextSeated moves along a run to the next link whose target has a place.
func nextSeated(place []int32, gaps, weights []byte, at int, target uint) (int, uint) {
	for ; at+4 <= len(gaps); at += 4 {
		g, w := (*[4]byte)(gaps[at:]), (*[4]byte)(weights[at:])
		a := target + stride(g[0], w[0])
		b := a + stride(g[1], w[1])
		c := b + stride(g[2], w[2])
		d := c + stride(g[3], w[3])
		if place[a]|place[b]|place[c]|place[d] != 0 {
			break
		}
		target = d
	}
	for ; at < len(gaps); at++ {
		if target += stride(gaps[at], weights[at]); place[target] != 0 {
			break
		}
	}
	return at, target
}

func (s *Scorer) collectShared(hit int32) {
	for group, weight := range s.Links.All(s.Hits[hit].Run) {
		for _, m := range s.explainer.members[group] {
			s.keep(m.place, piece{hit, group, float64(s.Hits[hit].gate) * float64(weight) * m.share})
		}
	}
}

// keep adds a piece to a candidate's evidence. One that lies inside an earlier
// mention with the same path joins it, so "Spike Lee" is one piece and not three.
func (s *Scorer) keep(place int32, p piece) {
	pieces := s.explainer.pieces[place]
	sighting, channel := &s.Sightings[s.Hits[p.hit].Sighting], &s.Channels[s.Hits[p.hit].channel]
	for i := len(pieces) - 1; i >= 0 && sighting.cover != uncovered; i-- {
		earlier := s.Hits[pieces[i].hit]
		outer := &s.Sightings[earlier.Sighting]
		if outer.From+lexicon.MaxPhrase <= sighting.From {
			break
		}
		if outer.To >= sighting.To && pieces[i].group == p.group && SamePath(&s.Channels[earlier.channel], channel) {
			pieces[i].points += p.points
			return
		}
	}
	s.explainer.pieces[place] = append(pieces, p)
}

// list gives a candidate its weightiest pieces.
func (s *Scorer) list(candidate *Candidate, pieces []piece, limit int) {
	x := &s.explainer
	x.order = x.order[:0]
	for i := range pieces {
		// The weight's bits, inverted, sort the heaviest first; the index keeps the text's order.
		x.order = append(x.order, uint64(^math.Float32bits(float32(math.Abs(pieces[i].points))))<<32|uint64(i))
	}
	slices.Sort(x.order)
	if limit == AllEvidence || limit >= len(pieces) {
		limit = len(pieces)
	}
	first := len(x.evidence)
	for _, key := range x.order[:limit] {
		p := pieces[uint32(key)]
		x.evidence = append(x.evidence, s.describe(candidate.Entity, p))
		candidate.Rest -= p.points * point
	}
	if limit > 0 {
		candidate.Evidence = slices.Clip(x.evidence[first:])
	}
	if limit == len(pieces) {
		candidate.Rest = 0
	}
}
