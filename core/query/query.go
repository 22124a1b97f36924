// Package query answers ESPARQL, the dialect of SPARQL in Cheng et al.,
// "Automated Feature Generation from Structured Knowledge":
//
//	select ?c where { albert_einstein type subClass* ?c }
//
// A query's answers are a set. docs/queries.md has the grammar.
package query

import (
	"errors"

	"example.com/takg/core/graph"
)

// Why a query has no result.
var (
	ErrSyntax  = errors.New("syntax error")
	ErrRunaway = errors.New("the query was stopped")
)

// An Engine answers queries over one graph, one at a time.
type Engine struct {
	// Effort multiplies the work and the answers that a query is allowed. It is 1 when unset.
	Effort int

	*terms
	sources map[graph.Step][]uint32 // the nodes from which a step can be taken
	search  search
}

// New returns an engine for one goroutine.
func New(g *graph.Graph) *Engine {
	return &Engine{terms: newTerms(g), sources: map[graph.Step][]uint32{}}
}

// A Query is compiled for the engine that made it.
type Query struct {
	// Columns name the cells of an answer: the selected variables, and last any count.
	Columns []string
	// Unknown lists the names that match nothing in the graph.
	Unknown []Unknown

	variables []string
	selected  []int // the variables that tell answers apart; those that are counted come last
	counted   int   // how many of them are counted
	counts    bool
	countsAll bool // it is count(*)
	limit     int
	goals     []*goal
}

// An Unknown is a name that matches nothing. As in SPARQL, that is no error.
type Unknown struct {
	Name     string `json:"name"`
	Relation bool   `json:"relation"` // it stands where a relation does
}

// A goal is one part of a join: a pattern, or else a union.
type goal struct {
	subject, object end
	path            *path // nil when the predicate is a variable
	predicate       int
	starts          [][]uint32 // where it may begin when neither end is known; filled on first use

	branches [][]*goal
}

// An end of a pattern is a variable, or else the nodes that a name matches.
type end struct {
	variable int
	nodes    []uint32 // sorted
}

const constant = -1 // an end's variable, when it has none

// A Result lists a query's answers. It is valid until the engine's next query.
type Result struct {
	*Query
	// Cells holds the answers one after another. A cell is a term, for Engine.Name
	// and Engine.ID, or Unbound, or in the last column of a query that Counts, a number.
	Cells []uint32
}

// Counts reports whether the last column is a count.
func (q *Query) Counts() bool { return q.counts }

// Len is the number of answers.
func (r Result) Len() int { return len(r.Cells) / len(r.Columns) }

// Row returns answer i.
func (r Result) Row(i int) []uint32 { return r.Cells[i*len(r.Columns):][:len(r.Columns)] }

// Ask compiles a query and runs it.
func (e *Engine) Ask(source string) (Result, error) {
	q, err := e.Compile(source)
	if err != nil {
		return Result{}, err
	}
	s := e.begin(q)
	if err := s.run(); err != nil {
		return Result{}, err
	}
	if q.counts {
		return Result{q, q.count(&s.answers)}, nil
	}
	return Result{q, s.answers.cells}, nil
}
