// Package graph holds a knowledge graph in flat columns, and walks paths in it.
package graph

import (
	"errors"
	"slices"
	"sync"

	"example.com/takg/internal/runtime/pack"
)

// Where an edge came from. Estimators tell them apart, because a graph file may
// have been written after the fact that they predict.
const (
	FromTable byte = iota // a column of an entity table
	FromGraph             // a graph file
	Inferred              // guessed from texts in training; see InferredPrefix
)

// A Graph is a set of named nodes and labelled edges. Its first IDs.Len() nodes
// are the catalogue's entities. It must not change once it has been walked.
type Graph struct {
	IDs       pack.Strings // of each entity
	Names     pack.Strings // of each node
	Aliases   pack.Strings // other names, node after node
	AliasEnds pack.Ends
	Relations []string

	// Edges are listed subject after subject, each subject's in input order,
	// which keeps a ranking such as billing order.
	EdgeEnds pack.Ends
	Relation []uint32
	Object   []uint32
	Origin   []byte

	indexIDs, indexIncoming, scanObjects sync.Once
	byID                                 map[string]uint32
	incoming                             incomingEdges
	hasEntityObject                      bool
}

// Entities is the number of entities.
func (g *Graph) Entities() int { return g.IDs.Len() }

// Nodes is the number of nodes, entities included.
func (g *Graph) Nodes() int { return g.Names.Len() }

// Entity finds the entity with the given id.
func (g *Graph) Entity(id string) (entity uint32, found bool) {
	g.indexIDs.Do(func() {
		g.byID = make(map[string]uint32, g.Entities())
		for e := range uint32(g.Entities()) {
			g.byID[g.IDs.At(e)] = e
		}
	})
	entity, found = g.byID[id]
	return entity, found
}

// AppendNames appends a node's name and then its aliases.
func (g *Graph) AppendNames(names []string, node uint32) []string {
	names = append(names, g.Names.At(node))
	for alias, end := g.AliasEnds.Span(node); alias < end; alias++ {
		names = append(names, g.Aliases.At(alias))
	}
	return names
}

// Record lists the graph's stored columns.
func (g *Graph) Record() pack.Record {
	return pack.Record{
		pack.Named("ids", pack.Texts(&g.IDs)),
		pack.Named("names", pack.Texts(&g.Names)),
		pack.Named("aliases", pack.Texts(&g.Aliases)),
		pack.Named("aliasCounts", pack.Lengths(&g.AliasEnds)),
		pack.Named("relations", pack.List(&g.Relations, pack.String)),
		pack.Named("edgeCounts", pack.Lengths(&g.EdgeEnds)),
		pack.Named("relation", pack.Uints(&g.Relation)),
		pack.Named("object", pack.Novelties(&g.Object)),
		pack.Named("origin", pack.Bytes(&g.Origin)),
	}
}

// Check reports whether the columns agree, so that no walk can leave them.
func (g *Graph) Check() error {
	edges := g.EdgeEnds.Total()
	if slices.Contains([]bool{
		g.Entities() <= g.Nodes(),
		len(g.AliasEnds) == g.Nodes(), g.AliasEnds.Total() == g.Aliases.Len(),
		len(g.EdgeEnds) == g.Nodes(),
		len(g.Relation) == edges, len(g.Object) == edges, len(g.Origin) == edges,
		pack.Below(g.Relation, len(g.Relations)), pack.Below(g.Object, g.Nodes()),
	}, false) {
		return errors.New("the graph's columns disagree")
	}
	return nil
}
