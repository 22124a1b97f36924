package graph

import (
	"slices"

	"example.com/takg/internal/runtime/pack"
)

// Walk calls visit with each trail that follows path from start, until visit
// returns false. A trail holds the node reached by each step, and is reused
// between calls. Walk reports whether it reached the end.
func (g *Graph) Walk(start uint32, path []Step, visit func(trail []uint32) bool) bool {
	return walker{g, path, visit, false, start}.from(start, make([]uint32, 0, len(path)))
}

// WalkAround is Walk for trails that explain something: they never return to a
// node, and never take a step that has more than MaxFanOut ways to go.
func (g *Graph) WalkAround(start uint32, path []Step, visit func(trail []uint32) bool) bool {
	return walker{g, path, visit, true, start}.from(start, make([]uint32, 0, len(path)))
}

// MaxFanOut tells a hub. A trail through a country or a genre to everything else
// that has it says nothing of where it began. A first step is never too wide.
const MaxFanOut = 32

type walker struct {
	*Graph
	path   []Step
	visit  func([]uint32) bool
	around bool
	start  uint32
}

func (w walker) from(node uint32, trail []uint32) bool {
	if len(trail) == len(w.path) {
		return w.visit(trail)
	}
	step := w.path[len(trail)]
	relations, neighbours := w.Edges(node, step.IsBackward())
	if w.around && len(trail) > 0 && isHub(relations, step.Relation()) {
		return true
	}
	for i, next := range neighbours {
		if relations[i] != step.Relation() || w.around && (next == w.start || slices.Contains(trail, next)) {
			continue
		}
		if !w.from(next, append(trail, next)) {
			return false
		}
	}
	return true
}

func isHub(relations []uint32, relation uint32) bool {
	const crowd = 16 * MaxFanOut // so many edges of any relation that counting them would be slow
	if len(relations) > crowd {
		return true
	}
	ways := 0
	for _, r := range relations {
		if r == relation {
			ways++
		}
	}
	return ways > MaxFanOut
}

// Edges returns the relation and the far node of each edge that leaves node,
// or that enters it when backward is set.
func (g *Graph) Edges(node uint32, backward bool) (relations, neighbours []uint32) {
	if !backward {
		start, end := g.EdgeEnds.Span(node)
		return g.Relation[start:end], g.Object[start:end]
	}
	if int(node) < g.Entities() && !g.leadsToEntities() {
		return nil, nil
	}
	g.indexIncoming.Do(g.sortByObject)
	start, end := g.incoming.ends.Span(node)
	return g.incoming.relation[start:end], g.incoming.subject[start:end]
}

// leadsToEntities reports whether any edge ends at an entity. In most catalogues none does, which spares them the index.
func (g *Graph) leadsToEntities() bool {
	g.scanObjects.Do(func() { g.hasEntityObject = len(g.Object) > 0 && int(slices.Min(g.Object)) < g.Entities() })
	return g.hasEntityObject
}

// incomingEdges lists the edges object after object. It is built on first use,
// because most predictions never walk backwards.
type incomingEdges struct {
	ends              pack.Ends
	relation, subject []uint32
}

func (g *Graph) sortByObject() {
	next := make(pack.Ends, g.Nodes())
	for _, object := range g.Object {
		next[object]++
	}
	total := next.CountsToStarts()
	in := incomingEdges{next, make([]uint32, total), make([]uint32, total)}
	for subject := range uint32(g.Nodes()) {
		for edge, end := g.EdgeEnds.Span(subject); edge < end; edge++ {
			slot := &next[g.Object[edge]]
			in.relation[*slot], in.subject[*slot] = g.Relation[edge], subject
			*slot++
		}
	}
	g.incoming = in
}
