package similar

import (
	"math"
	"slices"

	"example.com/takg/core/graph"
	"example.com/takg/core/portable"
	"example.com/takg/core/rank"
)

// A Match is an entity that is like another. Its Score, from 0 to 1, is the listed weights plus Rest.
type Match struct {
	Entity   uint32     `json:"-"`
	ID       string     `json:"id"`
	Name     string     `json:"name"`
	Score    float64    `json:"score"`
	Rest     float64    `json:"rest"`
	Evidence []Evidence `json:"evidence"`
}

// Evidence is a node that two entities both reach, by the same relations.
type Evidence struct {
	Path   []graph.Hop `json:"path"`  // from the entity that was asked about
	Other  []graph.Hop `json:"other"` // from the match
	Weight float64     `json:"weight"`
}

// Entities finds the entities of a graph that are like one another. It serves one goroutine.
type Entities struct {
	graph    *graph.Graph
	paths    MetaPaths
	middles  []middle // by column
	searcher *Searcher
}

type middle struct{ path, node uint32 }

// NewEntities indexes what each entity reaches: by one edge in either direction, or by two edges forwards.
func NewEntities(g *graph.Graph) *Entities {
	e := &Entities{graph: g}
	mayGo := func(path []graph.Step, backward bool) bool {
		return len(path) == 0 || len(path) == 1 && !backward && !path[0].IsBackward()
	}
	rows, columns := &Matrix{}, make(map[uint64]uint32, g.Nodes())
	var row []Cell
	var lastReached []uint32 // by column: the entity, plus 1
	for entity := range uint32(g.Entities()) {
		row = row[:0]
		Explore(g, entity, mayGo, func(path []graph.Step, trail []uint32) {
			m := middle{e.paths.Number(path), trail[len(trail)-1]}
			key := uint64(m.path)<<32 | uint64(m.node)
			column, found := columns[key]
			if !found {
				column = uint32(len(e.middles))
				columns[key], e.middles, lastReached = column, append(e.middles, m), append(lastReached, 0)
			}
			if lastReached[column] != entity+1 {
				lastReached[column], row = entity+1, append(row, Cell{column, 1})
			}
		})
		rows.Append(row)
	}
	rows.Columns = len(e.middles)
	e.searcher = NewSpace(e.weigh(rows)).NewSearcher()
	return e
}

// weigh makes a rare node count for more than a common one, and a far one for less than a near one.
// It drops the nodes that only one entity reaches, or the best documented entities would be like nothing.
func (e *Entities) weigh(rows *Matrix) *Matrix {
	const secondStep = 0.25
	reach := make([]float32, rows.Columns)
	for _, cell := range rows.Cells {
		reach[cell.Column]++
	}
	values := make([]float32, rows.Columns)
	for column, count := range reach {
		if count > 1 {
			weight := portable.Log(float64(rows.Rows()+1) / float64(count))
			if len(e.paths.Steps[e.middles[column].path]) > 1 {
				weight *= secondStep
			}
			values[column] = float32(math.Sqrt(weight))
		}
	}
	return rows.Map(func(cell Cell) float32 { return values[cell.Column] })
}

// Like lists the entities that share most with one. Ties keep the catalogue's order,
// which options.Among must have too.
func (e *Entities) Like(entity uint32, options rank.Options) []Match {
	g, matches, related := e.graph, []Match{}, e.searcher.Related(int(entity))
	if options.Among != nil {
		related = slices.DeleteFunc(related, func(other Cell) bool {
			_, allowed := slices.BinarySearch(options.Among, other.Column)
			return !allowed
		})
	}
	for _, found := range Largest(related, options.Top) {
		other := found.Column
		match := Match{other, g.IDs.At(other), g.Names.At(other), float64(found.Value), 0, []Evidence{}}
		for i, part := range e.searcher.Shared(int(entity), int(other)) {
			if options.Evidence != rank.AllEvidence && i >= options.Evidence {
				match.Rest += float64(part.Value)
				continue
			}
			m := e.middles[part.Column]
			path := e.paths.Steps[m.path]
			match.Evidence = append(match.Evidence, Evidence{Hops(g, entity, path, m.node), Hops(g, other, path, m.node), float64(part.Value)})
		}
		matches = append(matches, match)
	}
	return matches
}
