package query

import (
	"math"

	"example.com/takg/core/graph"
)

// cheapest picks the goal that is likely to have the fewest matches.
func (s *search) cheapest(goals []*goal) (index int, cost int64) {
	cost = math.MaxInt64
	for i, g := range goals {
		if c := s.cost(g); c < cost {
			index, cost = i, c
		}
	}
	return index, cost
}

func (s *search) cost(g *goal) (cost int64) {
	s.work -= workPerNode
	if g.branches == nil {
		_, cost = s.direction(g)
	}
	for _, branch := range g.branches {
		_, least := s.cheapest(branch)
		cost += least + 1
	}
	return cost
}

// direction picks the end to walk a pattern from, and guesses how many matches that gives.
func (s *search) direction(g *goal) (backward bool, cost int64) {
	subjects, hasSubject := s.nodesAt(&g.subject)
	objects, hasObject := s.nodesAt(&g.object)
	switch {
	case hasSubject && hasObject: // it can only rule matches out
		return s.fanOut(g, objects, true) < s.fanOut(g, subjects, false), 0
	case hasSubject:
		return false, s.fanOut(g, subjects, false)
	case hasObject:
		return true, s.fanOut(g, objects, true)
	}
	for _, starts := range s.starts(g) {
		cost += 4 * int64(len(starts))
	}
	return false, cost
}

// fanOut counts the edges that a pattern's first step looks at.
func (s *search) fanOut(g *goal, nodes []uint32, backward bool) (edges int64) {
	count := func(backward bool) {
		s.work -= int64(len(nodes))
		for _, node := range nodes {
			relations, _ := s.edges(node, backward)
			edges += int64(len(relations))
		}
	}
	if g.path == nil {
		count(backward)
		return edges
	}
	a := g.path.towards(backward)
	for state := range a.first.all() {
		count(a.steps[state].IsBackward())
	}
	if g.path.repeats && backward {
		edges *= 16 // a class has far more below it than above it
	}
	return edges
}

// starts lists where a pattern may begin when neither end is known.
func (s *search) starts(g *goal) [][]uint32 {
	if g.starts != nil {
		return g.starts
	}
	if g.path == nil || g.path.optional {
		g.starts = [][]uint32{s.sourcesOf(anyStep)}
		return g.starts
	}
	for state := range g.path.forward.first.all() {
		g.starts = append(g.starts, s.sourcesOf(g.path.forward.steps[state]))
	}
	return g.starts
}

const anyStep = graph.Step(math.MaxUint32)

// sourcesOf lists the nodes from which a step can be taken.
func (e *Engine) sourcesOf(step graph.Step) []uint32 {
	nodes, isListed := e.sources[step]
	if isListed {
		return nodes
	}
	isSource := make([]bool, e.graph.Nodes())
	for subject := range uint32(len(isSource)) {
		relations, objects := e.graph.Edges(subject, false)
		for i, relation := range relations {
			if step == anyStep || step == graph.Forward(relation) {
				isSource[subject] = true
			}
			if step == anyStep || step == graph.Backward(relation) {
				isSource[objects[i]] = true
			}
		}
	}
	for node, is := range isSource {
		if is {
			nodes = append(nodes, uint32(node))
		}
	}
	e.sources[step] = nodes
	return nodes
}
