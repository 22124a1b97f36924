package catalog

import (
	"context"
	"slices"

	"example.com/takg/core/graph"
	"example.com/takg/internal/input/table"
)

// Extend adds files to the graph of a model. Old entities and relations keep their
// indexes. A cell that is not blank replaces that entity's old values in that
// column, and the edges of graph files are added. Descriptions and Columns hold
// only what these files give, and a column that they lack is blank.
func Extend(ctx context.Context, g *graph.Graph, in Inputs) (*Catalog, Changes, error) {
	l, err := newLoader(ctx, in)
	if err != nil {
		return nil, Changes{}, err
	}
	l.adoptEntities(g)
	c, err := l.load()
	if err != nil {
		return nil, Changes{}, err
	}
	return c, l.changes(c), nil
}

// adoptEntities starts from the entities and relations of a model.
func (l *loader) adoptEntities(g *graph.Graph) {
	l.old, l.catalogueName, l.byID = g, "the model", make(map[string]uint32, g.Entities())
	for entity := range uint32(g.Entities()) {
		l.addEntity(g.IDs.At(entity))
		l.adoptNames(entity, entity)
	}
	for _, name := range g.Relations {
		l.byRelation[name], l.byRelation[table.Key(name)] = uint32(len(l.relations)), uint32(len(l.relations))
		l.relations = append(l.relations, name)
	}
	l.fixedRelations = len(l.relations)
}

func (l *loader) adoptNames(old, node uint32) {
	l.names[node] = l.old.Names.At(old)
	if start, end := l.old.AliasEnds.Span(old); start < end {
		l.aliases[node] = l.old.AppendNames(nil, old)[1:]
	}
}

// adopted is the node that stands for a node of the model.
func (l *loader) adopted(old uint32) uint32 {
	if int(old) < l.old.Entities() {
		return old
	}
	return old + uint32(len(l.ids)-l.old.Entities())
}

// adoptNodes adds the model's other nodes, once all the entities are known.
func (l *loader) adoptNodes() {
	count := l.old.Nodes() - l.old.Entities()
	l.names, l.byName = slices.Grow(l.names, count), make(map[string]uint32, count)
	for old := uint32(l.old.Entities()); int(old) < l.old.Nodes(); old++ {
		l.adoptNames(old, l.addNode(""))
	}
	for node := len(l.names) - 1; node >= len(l.ids); node-- { // of two namesakes, the first stays
		l.byName[l.names[node]] = uint32(node)
	}
}

// adoptEdges adds the model's edges, once those of the entity tables are known.
// New values take the place of the first old one, so a row that is given again changes nothing.
func (l *loader) adoptEdges() {
	given := map[[2]uint32][]edge{}
	for _, e := range l.edges {
		key := [2]uint32{e.subject, e.relation}
		given[key] = append(given[key], e)
	}
	edges := make([]edge, 0, len(l.old.Object)+len(l.old.Object)/8+len(l.edges)) // with room for the graph files
	for old := range uint32(l.old.Nodes()) {
		for i, end := l.old.EdgeEnds.Span(old); i < end; i++ {
			e := edge{l.adopted(old), l.old.Relation[i], l.adopted(l.old.Object[i]), l.old.Origin[i]}
			key := [2]uint32{e.subject, e.relation}
			if anew, replaced := given[key]; replaced && e.origin == graph.FromTable {
				edges, given[key] = append(edges, anew...), nil
			} else {
				edges = append(edges, e)
			}
		}
	}
	unplaced := slices.DeleteFunc(l.edges, func(e edge) bool { return given[[2]uint32{e.subject, e.relation}] == nil })
	edges = append(edges, unplaced...)
	l.edges = edges
}

// mergeResources lets the model's nodes stand for new RDF nodes of the same name, since a model keeps no IRIs.
func (l *loader) mergeResources() {
	merged := map[uint32]uint32{}
	for _, node := range l.byIRI {
		if old, found := l.byName[l.names[node]]; found && !l.isEntity(node) && l.names[node] != "" {
			merged[node] = old
		}
	}
	for i := range l.edges {
		for _, end := range []*uint32{&l.edges[i].subject, &l.edges[i].object} {
			if old, found := merged[*end]; found {
				*end = old
			}
		}
	}
}
