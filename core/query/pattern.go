package query

import (
	"fmt"
	"slices"
	"strings"
)

// group reads patterns and unions between braces or brackets.
func (p *parser) group() (goals []*goal) {
	closer := "}"
	if p.token.is("(") {
		closer = ")"
	}
	defer p.nest()()
	for {
		branches := [][]*goal{p.branch()}
		for p.accept("union") {
			branches = append(branches, p.branch())
		}
		if len(branches) == 1 {
			goals = append(goals, branches[0]...)
		} else {
			goals = append(goals, &goal{branches: branches})
		}
		afterGroup := p.previous.is("}") || p.previous.is(")")
		joined := p.accept(".") || afterGroup || p.token.is("{")
		if p.accept(closer) {
			return goals
		}
		if !joined || p.token.kind == endOfQuery {
			p.refuseKeyword()
			p.expected(`"." or "` + closer + `"`)
		}
	}
}

// nest takes an opening bracket, and returns what to call after the closing one.
func (p *parser) nest() (leave func()) {
	if p.nesting++; p.nesting > maxNesting {
		p.fail(p.token.start, fmt.Sprintf("brackets may be nested %d deep", maxNesting))
	}
	p.take()
	return func() { p.nesting-- }
}

// refuseKeyword explains a part of SPARQL that would otherwise be read as a name.
func (p *parser) refuseKeyword() {
	if p.token.kind == bare && slices.ContainsFunc([]string{"filter", "optional", "minus", "bind", "values", "service", "select"}, p.token.is) {
		p.fail(p.token.start, "ESPARQL has no "+p.token.text+" among its patterns; if it is a name, put it in quotes")
	}
}

// branch reads a group, or the patterns of one subject.
func (p *parser) branch() (goals []*goal) {
	if p.token.is("{") || p.token.is("(") {
		return p.group()
	}
	p.refuseKeyword()
	pattern := goal{subject: p.end("a subject")}
	for more := true; more; more = p.accept(";") {
		if pattern.path = nil; p.token.kind == variable {
			pattern.predicate = p.variable()
		} else {
			pattern.path = p.path()
		}
		for more := true; more; more = p.accept(",") {
			if p.patterns++; p.patterns > maxPatterns {
				p.fail(p.token.start, fmt.Sprintf("a query may have %d patterns", maxPatterns))
			}
			pattern.object = p.end("an object")
			goals = append(goals, new(pattern))
		}
	}
	return goals
}

func (p *parser) variable() int {
	v := slices.Index(p.variables, p.token.text)
	if v < 0 {
		if v, p.variables = len(p.variables), append(p.variables, p.token.text); v == maxVariables {
			p.fail(p.token.start, fmt.Sprintf("a query may have %d variables", maxVariables))
		}
	}
	p.take()
	return v
}

func (p *parser) end(role string) end {
	if p.token.kind == variable {
		return end{variable: p.variable()}
	}
	if !p.token.isName() {
		p.expected(role)
	}
	return end{constant, p.lookUp(false)}
}

// lookUp takes a name, and lists the nodes or the relations that it matches.
func (p *parser) lookUp(isRelation bool) (found []uint32) {
	t := p.take()
	prefix, local, hasPrefix := strings.Cut(t.text, ":")
	if hasPrefix = hasPrefix && t.kind == bare; hasPrefix && p.prefixes[prefix] != "" {
		t.kind, t.text, hasPrefix = iri, p.prefixes[prefix]+local, false
	}
	if found = p.matches(t, isRelation); found == nil && hasPrefix { // an undeclared prefix, as in rdf:type
		found = p.matches(token{kind: bare, text: local}, isRelation)
	}
	if unknown := (Unknown{t.text, isRelation}); found == nil && !slices.Contains(p.Unknown, unknown) {
		p.Unknown = append(p.Unknown, unknown)
	}
	return found
}

func (p *parser) matches(t token, isRelation bool) []uint32 {
	switch {
	case t.kind == iri && isRelation:
		if relation := slices.Index(p.graph.Relations, t.text); relation >= 0 {
			return []uint32{uint32(relation)}
		}
	case t.kind == iri:
		if entity, found := p.graph.Entity(t.text); found {
			return []uint32{entity}
		}
	case isRelation:
		return p.relationsNamed(t.text)
	default:
		return p.nodesNamed(t.text, t.kind == quoted)
	}
	return nil
}
