package query

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The limits on a query's size.
const (
	MaxLength    = 1 << 16 // bytes
	maxVariables = 32
	maxPatterns  = 1024
	maxNesting   = 32
)

type parser struct {
	scanner
	*terms
	*Query
	prefixes          map[string]string
	patterns, nesting int
}

// Compile parses a query and looks its names up. Its error is a *SyntaxError.
func (e *Engine) Compile(source string) (q *Query, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *SyntaxError:
			q, err = nil, failure
		default:
			panic(failure)
		}
	}()
	p := parser{source: source, terms: e.terms, Query: &Query{limit: math.MaxInt}}
	if len(source) > MaxLength {
		p.fail(0, fmt.Sprintf("the query has %d bytes, and the limit is %d", len(source), MaxLength))
	}
	p.source = strings.Clone(source) // the query keeps parts of it
	p.take()
	p.query()
	return p.Query, nil
}

func (p *parser) query() {
	for p.accept("prefix") {
		p.prefix()
	}
	p.require("select")
	p.accept("distinct")
	chosen := p.selection()
	p.accept("where")
	if !p.token.is("{") {
		p.expected(`a variable, "where" or "{"`)
	}
	p.goals = p.group()
	p.choose(chosen)
	if p.accept("limit") {
		limit, err := strconv.ParseUint(p.token.text, 10, 31)
		if p.token.kind != bare || err != nil {
			p.expected("a whole number")
		}
		p.limit = int(limit)
		p.take()
	}
	if p.token.kind != endOfQuery {
		p.expected(`"limit" or the end of the query`)
	}
}

func (p *parser) prefix() {
	if p.token.kind != bare || !strings.HasSuffix(p.token.text, ":") {
		p.expected(`a prefix such as "dbo:"`)
	}
	name := strings.TrimSuffix(p.take().text, ":")
	if p.token.kind != iri {
		p.expected("an IRI in angle brackets")
	}
	if p.prefixes == nil {
		p.prefixes = map[string]string{}
	}
	p.prefixes[name] = p.take().text
}

// A selection is what follows "select". Each token is a variable or *.
type selection struct {
	shown   []token
	counted token
	as      token
}

func (p *parser) selection() (s selection) {
	for p.token.kind == variable || p.token.is("*") {
		s.shown = append(s.shown, p.take())
	}
	if wrapped := p.accept("("); wrapped || p.token.is("count") {
		s.as, p.counts = token{text: "count", start: p.token.start}, true
		p.require("count")
		p.require("(")
		p.accept("distinct")
		if p.token.kind != variable && !p.token.is("*") {
			p.expected(`a variable or "*"`)
		}
		s.counted = p.take()
		p.require(")")
		if p.accept("as") {
			if p.token.kind != variable {
				p.expected("a variable")
			}
			s.as = p.take()
		}
		if wrapped {
			p.require(")")
		}
	} else if len(s.shown) == 0 {
		p.expected(`a variable such as ?x, "*" or "count"`)
	}
	return s
}

// choose turns a selection into columns, once the patterns have shown what variables there are.
func (p *parser) choose(s selection) {
	addColumn := func(name string, at int) {
		if slices.Contains(p.Columns, name) {
			p.fail(at, "two columns are called "+name)
		}
		p.Columns = append(p.Columns, name)
	}
	for _, t := range s.shown {
		for _, v := range p.variablesOf(t) {
			addColumn(p.variables[v], t.start)
			p.selected = append(p.selected, v)
		}
	}
	if p.counts {
		addColumn(s.as.text, s.as.start)
		counted := p.variablesOf(s.counted)
		p.selected, p.counted = append(p.selected, counted...), len(counted)
		p.countsAll = s.counted.is("*")
	}
}

func (p *parser) variablesOf(t token) (found []int) {
	for v, name := range p.variables {
		if t.is("*") || name == t.text {
			found = append(found, v)
		}
	}
	if t.is("*") && found == nil {
		p.fail(t.start, "the patterns have no variable")
	} else if found == nil {
		p.fail(t.start, "?"+t.text+" is in no pattern")
	}
	return found
}
