package query

import "math/bits"

// A visit is a node that a walk has reached.
type visit struct {
	node      uint32
	predicate uint32 // of the edge that led here, when that is a variable
	state     uint8  // of the path's automaton, or atStart
	arrives   bool   // the path may end here, and has not done so before
}

const atStart = maxSteps

func (p *path) towards(backward bool) *automaton {
	if backward {
		return &p.backward
	}
	return &p.forward
}

// edges is Graph.Edges for any term. A relation that is no node has none.
func (s *search) edges(term uint32, backward bool) (relations, neighbours []uint32) {
	if int(term) >= s.graph.Nodes() {
		return nil, nil
	}
	return s.graph.Edges(term, backward)
}

// hasEdges reports whether a term is a subject or an object. Only those match a path of no steps.
func (s *search) hasEdges(term uint32) bool {
	relations, _ := s.edges(term, false)
	if len(relations) == 0 {
		relations, _ = s.edges(term, true)
	}
	return len(relations) > 0
}

// walk adds the visits of a breadth-first search along a path. It is in each
// state at each node at most once, so cycles end.
func (s *search) walk(starts []uint32, p *path, backward bool) {
	a, base := p.towards(backward), len(s.visits)
	for _, node := range starts {
		stays := p.optional && s.hasEdges(node)
		if s.visits = append(s.visits, visit{node: node, state: atStart, arrives: stays}); stays {
			s.marks[node] = arrived
		}
	}
	for at := base; at < len(s.visits) && s.work >= 0; at++ {
		v, next := s.visits[at], a.first
		if v.state != atStart {
			next = a.next[v.state]
		}
		for ; next != 0; next &= next - 1 {
			s.take(a, uint8(bits.TrailingZeros64(uint64(next))), v.node)
		}
	}
	for _, v := range s.visits[base:] {
		s.marks[v.node] = 0
	}
	s.work -= int64(workPerNode * (1 + len(s.visits) - base))
}

// take adds a visit for each new node that one of an automaton's steps leads to.
func (s *search) take(a *automaton, state uint8, node uint32) {
	step, mark := a.steps[state], states(1)<<state
	relations, neighbours := s.edges(node, step.IsBackward())
	s.work -= int64(len(relations))
	wanted, isLast := step.Relation(), a.last&mark != 0
	for i, relation := range relations {
		if relation != wanted {
			continue
		}
		if marks := &s.marks[neighbours[i]]; *marks&mark == 0 {
			s.visits = append(s.visits, visit{node: neighbours[i], state: state, arrives: isLast && *marks&arrived == 0})
			if *marks |= mark; isLast {
				*marks |= arrived
			}
		}
	}
}

// walkAnyEdge adds a visit for each edge whose relation is predicate, or for all while that is Unbound.
func (s *search) walkAnyEdge(starts []uint32, backward bool, predicate uint32) {
	base := len(s.visits)
	for _, node := range starts {
		relations, neighbours := s.edges(node, backward)
		s.work -= int64(len(relations))
		for i, relation := range relations {
			if predicate == Unbound || predicate == s.ofRelation[relation] {
				s.visits = append(s.visits, visit{node: neighbours[i], predicate: s.ofRelation[relation], arrives: true})
			}
		}
	}
	s.work -= int64(workPerNode * (1 + len(s.visits) - base))
}
