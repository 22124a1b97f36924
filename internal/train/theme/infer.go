package theme

import (
	"slices"

	"example.com/takg/core/graph"
)

// FromNeighbours returns, for each entity at the origin, the sum over its neighbours of where the other
// entities that share the neighbour lie. A director's other films say what a new one is like.
func FromNeighbours(g *graph.Graph, placed []Vector) []Vector {
	inferred := make([]Vector, len(placed))
	if slices.Equal(placed, inferred) {
		return inferred
	}
	type cluster struct {
		sum   Vector
		count float32
	}
	// Only the neighbours of an entity at the origin have a cluster, counted from 1.
	clusterOf, count := make([]uint32, g.Nodes()), uint32(0)
	eachEdge := func(ofPlaced bool, visit func(entity int, node uint32)) {
		for entity := range placed {
			if _, nodes := g.Edges(uint32(entity), false); (placed[entity] != Vector{}) == ofPlaced {
				for _, node := range nodes {
					visit(entity, node)
				}
			}
		}
	}
	eachEdge(false, func(_ int, node uint32) {
		if clusterOf[node] == 0 {
			count++
			clusterOf[node] = count
		}
	})
	clusters := make([]cluster, count+1)
	eachEdge(true, func(entity int, node uint32) {
		if clusterOf[node] > 0 {
			c := &clusters[clusterOf[node]]
			c.sum.Add(&placed[entity], 1)
			c.count++
		}
	})
	const pseudoCount = 2 // as if so many more lay at the origin
	eachEdge(false, func(entity int, node uint32) {
		c := &clusters[clusterOf[node]]
		inferred[entity].Add(&c.sum, 1/(c.count+pseudoCount))
	})
	return inferred
}
