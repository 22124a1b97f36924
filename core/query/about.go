package query

import (
	"fmt"
	"slices"
	"strings"
)

// Subject is the variable that stands for each node in turn, in a query that is asked About nodes.
const Subject = "e"

// CheckAbout reports whether a query can be asked About nodes.
func (q *Query) CheckAbout() error {
	if !slices.Contains(q.variables, Subject) {
		return fmt.Errorf("the query has no ?%s, which stands for the thing that is mentioned", Subject)
	}
	if q.counts || len(q.Columns) != 1 {
		return fmt.Errorf("the query must select one variable, as in: select ?c where { ?%s type subClass* ?c }", Subject)
	}
	return nil
}

// Relation names what ties ?e to an answer: the path, if that is all that the query has, or else the selected variable.
func (q *Query) Relation() string {
	if g := q.goals[0]; len(q.goals) == 1 && g.path != nil && g.subject.variable != constant && g.object.variable == q.selected[0] &&
		q.variables[g.subject.variable] == Subject {
		return strings.Join(strings.Fields(g.path.source), " ")
	}
	return q.Columns[0]
}

// About runs a query, which has passed CheckAbout, with ?e bound to each node. It gives found up to most
// answers, which are valid during the call. All the nodes together may take one query's work.
func (e *Engine) About(q *Query, most int, found func(node uint32, answers []uint32)) error {
	limited := *q
	limited.limit = min(q.limit, most)
	s, subject := e.begin(&limited), slices.Index(q.variables, Subject)
	for node := range uint32(e.graph.Nodes()) {
		s.values[subject], s.stopped = node, false
		s.answers.reset(1)
		if err := s.run(); err != nil {
			return err
		}
		found(node, slices.DeleteFunc(s.answers.cells, func(cell uint32) bool { return cell == Unbound }))
	}
	return nil
}
