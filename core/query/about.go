package query

import (
	"fmt"
	"slices"

	"example.com/takg/core/graph"
)

// Subject is the variable that stands for a node in a query that is asked About it.
const Subject = "e"

// A Leg is one edge of a trail.
type Leg struct {
	Step graph.Step
	To   uint32
}

// CheckAbout reports whether a query can be asked About a node.
func (q *Query) CheckAbout() error {
	if !slices.Contains(q.variables, Subject) {
		return fmt.Errorf("the query has no ?%s, which stands for the thing that is mentioned", Subject)
	}
	if q.counts || len(q.Columns) != 1 {
		return fmt.Errorf("the query must select one variable, as in: select ?c where { ?%s type subClass* ?c }", Subject)
	}
	return nil
}

// About runs a query, which has passed CheckAbout, with ?e bound to a node. It calls found with each
// answer, and the trail to it over the edges that matched. The trail is empty when there is no such way.
func (e *Engine) About(q *Query, node uint32, found func(answer uint32, trail []Leg)) error {
	s := e.begin(q)
	s.values[slices.Index(q.variables, Subject)] = node
	s.onAnswer = func() {
		if answer := s.row[0]; answer != Unbound {
			found(answer, s.trail(node, answer))
		}
	}
	return s.run()
}

// trail finds the shortest way between two nodes over the edges of the current match.
func (s *search) trail(start, goal uint32) (trail []Leg) {
	ways := []visit{{node: start, from: atStart}}
	reach := func(from int, step graph.Step, node uint32) {
		if !slices.ContainsFunc(ways, func(v visit) bool { return v.node == node }) {
			ways = append(ways, visit{node: node, from: int32(from), step: step})
		}
	}
	for at := 0; at < len(ways); at++ {
		if ways[at].node == goal {
			for v := ways[at]; v.from != atStart; v = ways[v.from] {
				trail = append(trail, Leg{v.step, v.node})
			}
			slices.Reverse(trail)
			return trail
		}
		for _, last := range s.used {
			for v := s.visits[last]; v.from != atStart; v = s.visits[v.from] {
				s.work--
				switch before := s.visits[v.from].node; ways[at].node {
				case before:
					reach(at, v.step, v.node)
				case v.node:
					reach(at, v.step.Reversed(), before)
				}
			}
		}
	}
	return nil
}
