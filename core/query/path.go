package query

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"example.com/takg/core/graph"
)

// A path is a regular expression over steps, compiled for both directions.
type path struct {
	forward, backward automaton
	optional          bool // it may take no step
	repeats           bool
	source            string
}

// An automaton is Glushkov's: it has a state for each step that the path names.
type automaton struct {
	steps       []graph.Step
	next        []states // the steps that may follow each
	first, last states
}

// states is a set of an automaton's states.
type states uint64

const (
	maxSteps        = 63
	arrived  states = 1 << maxSteps // marks a node that a walk has reported
)

func (set states) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; set != 0 && yield(bits.TrailingZeros64(uint64(set))); set &= set - 1 {
		}
	}
}

// A part of a path is known by the steps that it may begin and end with.
type part struct {
	first, last states
	optional    bool
}

type pathParser struct {
	*parser
	built    *path
	inverted bool // there is an odd number of ^ around what is being read
}

func (p *parser) path() *path {
	built, start := &path{}, p.token.start
	whole := (&pathParser{parser: p, built: built}).alternatives(false)
	built.source = p.source[start:p.previous.end]
	forward := &built.forward
	forward.first, forward.last, built.optional = whole.first, whole.last, whole.optional
	built.backward = automaton{next: make([]states, len(forward.steps)), first: whole.last, last: whole.first}
	for from, step := range forward.steps {
		built.backward.steps = append(built.backward.steps, step.Reversed())
		for to := range forward.next[from].all() {
			built.backward.next[to] |= 1 << from
		}
	}
	return built
}

func (p *pathParser) alternatives(bracketed bool) part {
	either := p.sequence(bracketed)
	for p.accept("|") {
		or := p.sequence(bracketed)
		either = part{either.first | or.first, either.last | or.last, either.optional || or.optional}
	}
	return either
}

// sequence reads steps with a / or only a space between them.
func (p *pathParser) sequence(bracketed bool) part {
	whole := p.element()
	for p.accept("/") || p.token.is("^") || p.token.is("(") || p.token.isName() && (bracketed || !p.atObject()) {
		before, after := whole, p.element()
		if p.inverted {
			before, after = after, before
		}
		p.link(before, after)
		whole = part{before.first, after.last, before.optional && after.optional}
		if before.optional {
			whole.first |= after.first
		}
		if after.optional {
			whole.last |= before.last
		}
	}
	return whole
}

// atObject reports whether the current name is the last of its pattern.
func (p *pathParser) atObject() bool {
	next := p.peek()
	return next.kind == endOfQuery || slices.ContainsFunc([]string{".", "}", ")", ";", ",", "{", "union", "filter", "optional", "minus"}, next.is)
}

func (p *pathParser) link(before, after part) {
	for state := range before.last.all() {
		p.built.forward.next[state] |= after.first
	}
}

func (p *pathParser) element() (element part) {
	inverts := p.accept("^")
	p.inverted = p.inverted != inverts
	switch {
	case p.token.is("("):
		leave := p.nest()
		element = p.alternatives(true)
		p.require(")")
		leave()
	case p.token.isName():
		element = p.relation()
	default:
		p.expected("a relation")
	}
	p.inverted = p.inverted != inverts
	if t := p.token; p.accept("?") || p.accept("*") || p.accept("+") {
		element.optional = element.optional || !t.is("+")
		if !t.is("?") {
			p.link(element, element)
			p.built.repeats = true
		}
	}
	return element
}

func (p *pathParser) relation() (element part) {
	a, start := &p.built.forward, p.token.start
	for _, relation := range p.lookUp(true) {
		if len(a.steps) == maxSteps {
			p.fail(start, fmt.Sprintf("a path may name %d relations", maxSteps))
		}
		element.first |= 1 << len(a.steps)
		a.steps, a.next = append(a.steps, graph.StepOf(relation, p.inverted)), append(a.next, 0)
	}
	element.last = element.first
	return element
}
