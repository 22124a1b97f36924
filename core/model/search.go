package model

import (
	"slices"

	"example.com/takg/internal/runtime/search"
)

// A Searcher finds a model's entities by name. Making one indexes every name
// and alias, so keep it. It serves one goroutine.
type Searcher struct {
	model    *Model
	entities []uint32 // in the index's order
	index    search.Index
}

// Found is an entity that a search found.
type Found struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Entity is its number in the graph.
	Entity uint32 `json:"-"`
}

// NewSearcher indexes the model's entities.
func (m *Model) NewSearcher() *Searcher {
	s := &Searcher{model: m, entities: make([]uint32, m.Graph.Entities())}
	for e := range s.entities {
		s.entities[e] = uint32(e)
	}
	m.sortByPrior(s.entities)
	var names []string
	for _, entity := range s.entities {
		qualifier := ""
		if len(m.Fields) > 0 {
			qualifier = m.Fields[0].Values.At(entity)
		}
		names = m.Graph.AppendNames(names[:0], entity)
		s.index.Add(names, qualifier, m.prior(entity))
	}
	return s
}

// Search lists up to top entities that have a name or an alias like the query,
// which may be unfinished or misspelt, and may end with the first shown field.
// The nearest come first, and of those the likeliest.
func (s *Searcher) Search(query string, top int) []Found {
	g, found := s.model.Graph, []Found{}
	for _, item := range s.index.Search(query[:min(len(query), maxQuery)], top) {
		entity := s.entities[item]
		found = append(found, Found{g.IDs.At(entity), g.Names.At(entity), entity})
	}
	return found
}

// maxQuery is more bytes than a search reads.
const maxQuery = 1024

// sortByPrior puts first the entities that a text is likeliest to be about. Equals keep the catalogue's order.
func (m *Model) sortByPrior(entities []uint32) {
	slices.SortFunc(entities, func(a, b uint32) int {
		if difference := m.prior(b) - m.prior(a); difference != 0 {
			return difference
		}
		return int(a) - int(b)
	})
}

// prior goes by the catalogue's own column, such as sales, and then by the learned bias, which follows the training texts.
func (m *Model) prior(entity uint32) int {
	if m.Ranker == nil {
		return 0
	}
	prior := int(int32(m.Ranker.Bias.Prior[entity]))
	if r := m.Ranker.Reranker; r != nil && len(r.Popularity) > 0 {
		prior += int(int8(r.Popularity[entity])) << 16
	}
	return prior
}
