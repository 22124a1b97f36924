package query

import (
	"fmt"
	"slices"
)

// What a query may use, beside an allowance for each edge of the graph. Work is counted in
// edges looked at, and not in time, so that a query is stopped on every device or on none.
const (
	baseWork, workPerEdge = 400 << 20, 256
	baseAnswers           = 2 << 20
	workPerNode           = 16
)

// A search joins goals by backtracking. At each turn it takes the goal that looks
// cheapest, given the variables that are bound by then.
type search struct {
	*Engine
	query   *Query
	values  []uint32 // of each variable
	answers rowSet
	row     []uint32

	work, maxAnswers int64 // work is what is left
	stopped          bool

	// These two are stacks, which grow and shrink with the recursion.
	pending []*goal
	visits  []visit

	marks []states // by node, during one walk
}

func (e *Engine) begin(q *Query) *search {
	s, effort, edges := &e.search, int64(max(e.Effort, 1)), int64(len(e.graph.Object))
	s.Engine, s.query, s.stopped = e, q, false
	s.work, s.maxAnswers = effort*(baseWork+workPerEdge*edges), effort*(baseAnswers+edges)
	s.values = s.values[:0]
	for range q.variables {
		s.values = append(s.values, Unbound)
	}
	s.answers.reset(len(q.selected))
	if s.marks == nil {
		s.marks = make([]states, e.Terms())
	}
	return s
}

func (s *search) run() error {
	if s.query.limit > 0 {
		s.solve(s.query.goals)
	}
	const advice = "anchor it with a name, join its patterns by shared variables, or add a limit"
	switch {
	case int64(s.answers.len()) > s.maxAnswers:
		return fmt.Errorf("%w at over %d answers; %s", ErrRunaway, s.maxAnswers, advice)
	case s.work < 0:
		return fmt.Errorf("%w because it searched too much of the graph; %s", ErrRunaway, advice)
	}
	return nil
}

// solve records each way to meet the goals, and reports whether there was one.
func (s *search) solve(goals []*goal) (found bool) {
	if len(goals) == 0 {
		s.answer()
		return true
	}
	last, cheapest := len(goals)-1, 0
	if last > 0 {
		cheapest, _ = s.cheapest(goals)
	}
	goals[cheapest], goals[last] = goals[last], goals[cheapest]
	if g := goals[last]; g.branches != nil {
		found = s.solveUnion(g, goals[:last])
	} else {
		found = s.solvePattern(g, goals[:last])
	}
	goals[cheapest], goals[last] = goals[last], goals[cheapest]
	return found
}

func (s *search) answer() {
	s.row = s.row[:0]
	for _, v := range s.query.selected {
		s.row = append(s.row, s.values[v])
	}
	s.answers.add(s.row)
	s.stopped = int64(s.answers.len()) > s.maxAnswers || !s.query.counts && s.answers.len() >= s.query.limit
}

// isOver reports whether to give up on the other ways to meet a goal. Once the
// selected variables are bound, they could only repeat the answer that was found.
func (s *search) isOver(found bool) bool {
	if s.stopped || s.work < 0 {
		return true
	} else if !found {
		return false
	}
	for _, v := range s.query.selected {
		if s.values[v] == Unbound {
			return false
		}
	}
	return true
}

func (s *search) solveUnion(union *goal, rest []*goal) (found bool) {
	base := len(s.pending)
	for i := 0; i < len(union.branches) && !s.isOver(found); i++ {
		s.work -= int64(workPerNode + len(rest))
		s.pending = append(append(s.pending[:base], rest...), union.branches[i]...)
		found = s.solve(s.pending[base:]) || found
	}
	s.pending = s.pending[:base]
	return found
}

func (s *search) solvePattern(g *goal, rest []*goal) (found bool) {
	backward, _ := s.direction(g)
	near, far := &g.subject, &g.object
	if backward {
		near, far = far, near
	}
	if starts, isKnown := s.nodesAt(near); isKnown {
		return s.follow(g, starts, backward, far, rest)
	}
	for _, starts := range s.starts(g) {
		for i := 0; i < len(starts) && !s.isOver(found); i++ {
			s.values[near.variable] = starts[i]
			found = s.follow(g, starts[i:i+1], backward, far, rest) || found
			s.values[near.variable] = Unbound
		}
	}
	return found
}

// follow walks a pattern from its near end, and goes on from each node that fits its far end.
func (s *search) follow(g *goal, starts []uint32, backward bool, far *end, rest []*goal) (found bool) {
	base := len(s.visits)
	if g.path == nil {
		s.walkAnyEdge(starts, backward, s.values[g.predicate])
	} else {
		s.walk(starts, g.path, backward)
	}
	bindsPredicate := g.path == nil && s.values[g.predicate] == Unbound
	for i, top := base, len(s.visits); i < top; i++ {
		v := s.visits[i]
		if !v.arrives {
			continue
		}
		if bindsPredicate {
			s.values[g.predicate] = v.predicate
		}
		wanted, isKnown := s.nodesAt(far)
		if !isKnown {
			s.values[far.variable] = v.node
		}
		if !isKnown || contains(wanted, v.node) {
			found = s.solve(rest) || found
		}
		if !isKnown {
			s.values[far.variable] = Unbound
		}
		if bindsPredicate {
			s.values[g.predicate] = Unbound
		}
		if s.isOver(found) {
			break
		}
	}
	s.visits = s.visits[:base]
	return found
}

// nodesAt returns the nodes that an end may be, unless it is a variable that is still free.
func (s *search) nodesAt(e *end) (nodes []uint32, isKnown bool) {
	if e.variable == constant {
		return e.nodes, true
	}
	return s.values[e.variable : e.variable+1], s.values[e.variable] != Unbound
}

func contains(sorted []uint32, node uint32) bool {
	if len(sorted) == 1 {
		return sorted[0] == node
	}
	_, found := slices.BinarySearch(sorted, node)
	return found
}
