package ranking

import (
	"math/bits"

	"example.com/takg/internal/runtime/align"
)

// A nameLink ties one of some entities to a name in the text, or to a word that is written as one.
type nameLink struct {
	hit    int32
	member uint8
	weight int8
}

// findNameLinks lists the links to some ascending entities, in the order of the text.
func (s *Scorer) findNameLinks(members []uint32) {
	s.nameLinks, s.capitalNames = s.nameLinks[:0], 0
	counted := int32(-1)
	for i := 0; len(members) > 0 && i < len(s.Hits); i++ {
		hit := &s.Hits[i]
		occurrence := &s.Occurrences[hit.Occurrence]
		if hit.kind == Themed || !hit.kind.IsName() && !occurrence.isCapitalName() && !s.isProminent(occurrence) {
			continue
		}
		if occurrence.isCapitalName() && counted != hit.Occurrence {
			s.capitalNames, counted = s.capitalNames+1, hit.Occurrence
		}
		for found := s.Links.seek(hit.start, hit.end, members, s.sought[:]); found != 0; found &= found - 1 {
			member := bits.TrailingZeros64(found)
			s.nameLinks = append(s.nameLinks, nameLink{int32(i), uint8(member), s.sought[member]})
		}
	}
}

func (o *Occurrence) isCapitalName() bool { return o.IsCapitalised() && o.cover == uncovered }

// isProminent is false where there is no reranker to say.
func (s *Scorer) isProminent(o *Occurrence) bool {
	return o.To == o.From+1 && int(o.From) < len(s.words) && s.words[o.From].prominent
}

// weighNames finds what names' links give each member of the shortlist, and which prominent words each explains.
func (s *Scorer) weighNames() {
	x := &s.examination
	s.findNameLinks(x.members)
	var strongest float32
	centre := 0
	for _, link := range s.nameLinks {
		hit, e := &s.Hits[link.hit], &x.shortlist[link.member]
		occurrence := &s.Occurrences[hit.Occurrence]
		if link.weight < 0 || !hit.kind.IsName() && !s.isProminent(occurrence) {
			continue
		}
		for word := occurrence.From; word < occurrence.To; word++ {
			x.words[word].explainers |= 1 << link.member
		}
		switch weight := float32(float32(float64(hit.gate)*point/s.Reranker.Temperature) * float32(link.weight)); {
		case !hit.kind.IsName():
		case len(s.Channels[hit.channel].Path) > 0:
			e.neighbours += weight
		default:
			if e.own += weight; weight > strongest {
				strongest, centre = weight, int(occurrence.From)
			}
		}
	}
	// A long text is matched only around its weightiest name.
	x.start = max(0, min(centre-align.MaxWords/2, len(s.List)-align.MaxWords))
}
