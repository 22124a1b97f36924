package rank

import (
	"slices"
	"strings"
)

// A leader is one of the entities with the highest scores.
type leader struct {
	score  int32
	entity uint32
}

// findLeaders lists the best entities in order, ties by id. It gathers those
// that pass a bar, and raises the bar whenever it has twice as many as it needs.
func (s *Scorer) findLeaders(count int) {
	s.leaders = s.leaders[:0]
	bar := int32(excluded + 1)
	for entity := nextAtLeast(s.scores, 0, bar); entity < len(s.scores); entity = nextAtLeast(s.scores, entity+1, bar) {
		s.leaders = append(s.leaders, leader{s.scores[entity], uint32(entity)})
		switch {
		case count <= fewLeaders:
			s.settleLast()
		case len(s.leaders) < 2*count:
			continue
		default:
			slices.SortFunc(s.leaders, s.compare)
		}
		if len(s.leaders) >= count {
			s.leaders, bar = s.leaders[:count], s.leaders[count-1].score
		}
	}
	if count > fewLeaders {
		slices.SortFunc(s.leaders, s.compare)
		s.leaders = s.leaders[:min(count, len(s.leaders))]
	}
}

// fewLeaders is the most that are quicker kept in order than sorted in batches.
const fewLeaders = 32

func (s *Scorer) settleLast() {
	leaders, at := s.leaders, len(s.leaders)-1
	last := leaders[at]
	for ; at > 0 && (last.score > leaders[at-1].score || last.score == leaders[at-1].score && s.compare(last, leaders[at-1]) < 0); at-- {
		leaders[at] = leaders[at-1]
	}
	leaders[at] = last
}

func (s *Scorer) compare(a, b leader) int {
	if a.score != b.score {
		return int(b.score) - int(a.score)
	}
	return strings.Compare(s.graph.IDs.At(a.entity), s.graph.IDs.At(b.entity))
}

// nextAtLeast returns the first index from at on whose score reaches bar, or len(scores).
func nextAtLeast(scores []int32, at int, bar int32) int {
	rest := scores[at:]
	for len(rest) >= 8 && rest[0] < bar && rest[1] < bar && rest[2] < bar && rest[3] < bar &&
		rest[4] < bar && rest[5] < bar && rest[6] < bar && rest[7] < bar {
		rest = rest[8:]
	}
	for len(rest) > 0 && rest[0] < bar {
		rest = rest[1:]
	}
	return len(scores) - len(rest)
}
