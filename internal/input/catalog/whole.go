package catalog

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/takg/core/graph"
	"example.com/takg/core/query"
	"example.com/takg/internal/input/private"
	"example.com/takg/internal/input/rdf"
	"example.com/takg/internal/runtime/value"
)

// A Detail is how much of whole graph files is kept.
type Detail uint8

// The levels of detail.
const (
	// Things keeps the edges between resources. Relations go by their local names.
	Things Detail = iota
	// Triples also keeps each literal as a node. Relations are their IRIs, and entities too.
	Triples
	// PublicTriples leaves out of Triples the addresses, account numbers, secrets and notes that are not in Inputs.Relations.
	PublicTriples
)

// ReadGraph reads the whole of in.Graphs, in one pass. Each resource, and each name in a
// table, is an entity, whose id is its IRI and whose names are its labels.
func ReadGraph(ctx context.Context, in Inputs, detail Detail) (*graph.Graph, Report, error) {
	in.Depth = 1
	l, err := newLoader(ctx, in)
	if err != nil {
		return nil, Report{}, err
	}
	w := &whole{loader: l, detail: detail, verbs: map[string]*verb{}, byLiteral: map[rdf.Term]uint32{}}
	for i, path := range in.Graphs {
		if err := w.read(&graphFile{path: path, index: i, report: l.report.addFile(path, "graph")}); err != nil {
			return nil, Report{}, err
		}
	}
	if len(l.ids) == 0 {
		return nil, Report{}, errors.New("there is no triple to use; give a graph with Inputs.Graphs")
	}
	w.nameEntities()
	w.placeLiterals()
	g := l.build()
	l.report.count(&Catalog{Graph: g})
	return g, l.report, nil
}

// A whole is a neighbourhood that reaches everything.
type whole struct {
	neighbourhood
	detail    Detail
	verbs     map[string]*verb // by IRI
	labels    [][]wording      // by entity
	isIRI     []bool           // by entity
	literals  []string
	byLiteral map[rdf.Term]uint32
}

// A verb is what a predicate means.
type verb struct {
	relation uint32
	purpose  purpose
	ignored  bool
	*screen
}

// literalMark is added to the number of a literal, whose node must wait until all the entities are known.
const literalMark = 1 << 31

func (w *whole) read(file *graphFile) (err error) {
	if file.document, file.isRDF, err = rdfDocument(file.path); err != nil {
		return err
	}
	if file.isRDF {
		err = w.eachTriple(file, func(t rdf.Triple) { w.addTriple(file, t) })
	} else {
		err = w.readTable(file)
	}
	if err == nil && file.report.Rows == 0 {
		return fmt.Errorf("%s: the graph has no triples", file.path)
	}
	return err
}

func (w *whole) readTable(file *graphFile) error {
	rows, columns, err := w.openTripleTable(file)
	if err != nil {
		return err
	}
	defer rows.Close()
	return w.eachRow(rows, file.report, func() error {
		from, relation, to := clean(rows.Row[columns[0]]), clean(rows.Row[columns[1]]), clean(rows.Row[columns[2]])
		switch {
		case from == "" || relation == "" || value.IsMissing(to):
			return w.skip(file.report, blankCell, func() error { return rows.Errorf("%w", errBlankCell) })
		case listed(w.Ignore, relation):
			file.report.note(ignoredRelation, nil)
		case w.detail != Triples && w.hidesEnd(relation, from, to):
			file.report.note(privateValue, nil)
		default:
			w.edges = append(w.edges, edge{w.entity(from, false), w.relation(relation), w.entity(strings.TrimPrefix(to, "@"), false), graph.FromGraph})
		}
		return nil
	})
}

// hidesEnd reports whether either end of a triple in a table is private.
func (w *whole) hidesEnd(relation, subject, object string) bool {
	s := w.screenOf(relation)
	return s.hidesIdentifier(object) || !s.trusted && private.Header{}.Identifier(subject) != ""
}

func (w *whole) addTriple(file *graphFile, t rdf.Triple) {
	v, object := w.verb(t.Predicate), t.Object
	isLiteral := object.Kind == rdf.Literal
	switch {
	case v.ignored:
		file.report.note(ignoredRelation, nil)
	case isLiteral && w.languageRank(object.Language) < 0:
		file.report.note(otherLanguage, nil)
	case w.detail != Triples && !v.trusted && (isContact(t.Subject) || isContact(object) || isLiteral && v.hidesIdentifier(object.Value)):
		file.report.note(privateValue, nil)
	case isLiteral:
		w.addLiteral(w.resource(file, t.Subject), v, object)
	default:
		w.edges = append(w.edges, edge{w.resource(file, t.Subject), v.relation, w.resource(file, object), graph.FromGraph})
	}
}

func (w *whole) addLiteral(subject uint32, v *verb, literal rdf.Term) {
	literal.Value = strings.Clone(literal.Value)
	origin := graph.FromGraph
	if v.purpose != fact && v.purpose != description && literal.Value != "" && len(literal.Value) <= longestName {
		label := wording{clean(literal.Value), v.purpose, w.languageRank(literal.Language)}
		if w.detail == Things {
			label.text = withoutQualifier(label.text, w.ids[subject])
		}
		w.labels[subject], origin = append(w.labels[subject], label), query.Naming
	}
	if w.detail == Things {
		return
	}
	number, found := w.byLiteral[literal]
	if !found {
		literal.Datatype, literal.Language = strings.Clone(literal.Datatype), strings.Clone(literal.Language)
		number, w.literals = uint32(len(w.literals)), append(w.literals, literal.Value)
		w.byLiteral[literal] = number
	}
	w.edges = append(w.edges, edge{subject, v.relation, literalMark + number, origin})
}

func (w *whole) verb(iri string) *verb {
	v := w.verbs[iri]
	if v != nil {
		return v
	}
	iri = strings.Clone(iri)
	name := localName(iri)
	v = &verb{uint32(len(w.relations)), purposeOf(iri), listed(w.Ignore, name), w.screenOf(name)}
	if v.purpose == description { // rdfs:comment is no staff note
		v.screen = &screen{trusted: v.trusted}
	}
	if w.verbs[iri] = v; w.detail == Things {
		v.relation = w.relation(name)
	} else if !v.ignored {
		entity := w.entity(iri, true)
		w.relations, w.labels[entity] = append(w.relations, iri), append(w.labels[entity], wording{name, mainLabel, -1})
	}
	return v
}

func (w *whole) resource(file *graphFile, t rdf.Term) uint32 {
	if t.Kind == rdf.Blank {
		return w.entity(fmt.Sprintf("_:%s.%d", t.Value, file.index+1), false)
	}
	return w.entity(t.Value, true)
}

func (w *whole) entity(id string, isIRI bool) uint32 {
	entity, found := w.byID[id]
	if !found {
		entity, w.labels, w.isIRI = w.addEntity(strings.Clone(id)), append(w.labels, nil), append(w.isIRI, isIRI)
	}
	return entity
}

// nameEntities gives each resource its labels. Where every triple is kept, its local name finds it too.
func (w *whole) nameEntities() {
	for i, id := range w.ids {
		entity := uint32(i)
		if w.label(entity, w.labels[i]); !w.isIRI[i] {
			continue
		}
		switch local := strings.ReplaceAll(localName(id), "_", " "); {
		case w.detail == Things && len(w.labels[i]) == 0:
			w.names[i] = nameOf(id)
		case len(w.labels[i]) == 0:
			w.names[i] = local
		case w.detail != Things:
			w.addAlias(entity, local)
		}
	}
}

func (w *whole) placeLiterals() {
	for i := range w.edges {
		if object := &w.edges[i].object; *object >= literalMark {
			*object += uint32(len(w.ids)) - literalMark
		}
	}
	w.names = append(w.names, w.literals...)
}
