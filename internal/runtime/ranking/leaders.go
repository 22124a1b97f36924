package ranking

import (
	"slices"
	"strings"

	"example.com/takg/core/graph"
)

// A leader is one of the entities with the highest scores.
type leader struct {
	score  int32
	entity uint32
}

// fewLeaders is the most that are quicker kept in order, one by one, than sorted.
const fewLeaders = 64

// findLeaders lists the best entities in order, ties by id.
func (s *Scorer) findLeaders(count int) {
	s.refreshMaxima()
	s.leaders, s.tied = s.leaders[:0], s.tied[:0]
	cut := s.lowestOfBest(count)
	bar, manyTied := cut, count+fewLeaders
	for index, maximum := range s.maxima {
		if maximum < bar {
			continue
		}
		for i, score := range blockAt(s.padded, index) {
			if score > cut {
				s.leaders = append(s.leaders, leader{score, uint32(index*blockSize + i)})
			} else if score == bar {
				if s.tied = append(s.tied, leader{score, uint32(index*blockSize + i)}); len(s.tied) == manyTied {
					bar++
				}
			}
		}
	}
	s.sort(s.leaders)
	if len(s.tied) < manyTied {
		s.sort(s.tied)
		s.leaders = append(s.leaders, s.tied[:min(count-len(s.leaders), len(s.tied))]...)
		return
	}
	// In a catalogue of names, all that the text says nothing of may tie.
	for _, entity := range s.idOrder() {
		if s.scores[entity] == cut {
			if s.leaders = append(s.leaders, leader{cut, entity}); len(s.leaders) == count {
				return
			}
		}
	}
}

// lowestOfBest returns the lowest of the count best scores, or the lowest possible if there are fewer.
func (s *Scorer) lowestOfBest(count int) int32 {
	lowest := int32(excluded + 1)
	s.heap.reset(count, lowest)
	for index, maximum := range s.maxima {
		if maximum <= lowest {
			continue
		}
		for _, score := range blockAt(s.padded, index) {
			if score > lowest {
				lowest = s.heap.replaceLowest(score)
			}
		}
	}
	return lowest
}

func (s *Scorer) sort(leaders []leader) {
	if len(leaders) > fewLeaders {
		slices.SortFunc(leaders, s.compare)
		return
	}
	for i := 1; i < len(leaders); i++ {
		at, next := i, leaders[i]
		for ; at > 0 && (next.score > leaders[at-1].score || next.score == leaders[at-1].score && s.compare(next, leaders[at-1]) < 0); at-- {
			leaders[at] = leaders[at-1]
		}
		leaders[at] = next
	}
}

func (s *Scorer) compare(a, b leader) int {
	if a.score != b.score {
		return int(b.score) - int(a.score)
	}
	return strings.Compare(s.graph.IDs.At(a.entity), s.graph.IDs.At(b.entity))
}

func sortByID(g *graph.Graph) []uint32 {
	entities := make([]uint32, g.Entities())
	for i := range entities {
		entities[i] = uint32(i)
	}
	slices.SortFunc(entities, func(a, b uint32) int { return strings.Compare(g.IDs.At(a), g.IDs.At(b)) })
	return entities
}
