package catalog

import (
	"math"
	"slices"
	"strings"

	"example.com/takg/core/graph"
	"example.com/takg/internal/input/table"
)

// NoNode stands for a node that is not in the graph.
const NoNode = math.MaxUint32

// A network is a graph that is still growing. Its first len(ids) nodes are the
// entities, so all of them are added before any other node.
type network struct {
	ids       []string
	names     []string // by node
	aliases   map[uint32][]string
	relations []string
	edges     []edge

	byID, byName   map[string]uint32 // entities by id, and the other nodes by name
	byIRI          map[string]uint32 // RDF nodes, and the entities tied to them
	byRelation     map[string]uint32 // by each spelling seen, and by table.Key
	renumbered     []uint32          // where build put each node
	fixedRelations int               // how many keep their index even with no edge
}

type edge struct {
	subject, relation, object uint32
	origin                    byte
}

func newNetwork() network {
	return network{
		aliases: map[uint32][]string{}, byIRI: map[string]uint32{},
		byID: map[string]uint32{}, byName: map[string]uint32{}, byRelation: map[string]uint32{},
	}
}

func (n *network) isEntity(node uint32) bool { return int(node) < len(n.ids) }

func (n *network) addNode(name string) uint32 {
	n.names = append(n.names, name)
	return uint32(len(n.names) - 1)
}

// named finds or adds the node that a table calls by this name.
func (n *network) named(name string) uint32 {
	node, found := n.byName[name]
	if !found {
		name = strings.Clone(name) // or it would keep its whole line alive
		node = n.addNode(name)
		n.byName[name] = node
	}
	return node
}

func (n *network) addAlias(node uint32, alias string) {
	const most = 1000
	if known := n.aliases[node]; alias != n.names[node] && len(known) < most && !slices.Contains(known, alias) {
		n.aliases[node] = append(known, alias)
	}
}

// relation finds or adds a relation. Its first spelling names it.
func (n *network) relation(name string) uint32 {
	relation, found := n.byRelation[name]
	if found {
		return relation
	}
	name = strings.Clone(name)
	if relation, found = n.byRelation[table.Key(name)]; !found {
		relation = uint32(len(n.relations))
		n.relations = append(n.relations, name)
	}
	n.byRelation[name], n.byRelation[table.Key(name)] = relation, relation
	return relation
}

// build packs the network. It numbers the nodes in order of first use as an
// object, which the model file compresses well, and leaves out those with no edge.
func (n *network) build() *graph.Graph {
	g := &graph.Graph{}
	n.renumbered = slices.Repeat([]uint32{NoNode}, len(n.names))
	var order []uint32
	place := func(node uint32) uint32 {
		if n.renumbered[node] == NoNode {
			n.renumbered[node], order = uint32(len(order)), append(order, node)
		}
		return n.renumbered[node]
	}
	for entity, id := range n.ids {
		g.IDs.Append(id)
		place(uint32(entity))
	}
	isObject := make([]bool, len(n.names))
	outgoing, relations := n.bySubject(), n.usedRelations(g)
	g.Relation, g.Object, g.Origin = make([]uint32, 0, len(n.edges)), make([]uint32, 0, len(n.edges)), make([]byte, 0, len(n.edges))
	for next, unplaced := 0, uint32(0); ; next++ {
		for ; next == len(order) && int(unplaced) < len(n.names); unplaced++ {
			if len(outgoing(unplaced)) > 0 { // a subject that is nobody's object
				place(unplaced)
			}
		}
		if next == len(order) {
			return g
		}
		node := order[next]
		g.Names.Append(n.names[node])
		for _, alias := range n.aliases[node] {
			g.Aliases.Append(alias)
		}
		for _, e := range withoutRepeats(outgoing(node), isObject) {
			g.Relation, g.Object, g.Origin = append(g.Relation, relations[e.relation]), append(g.Object, place(e.object)), append(g.Origin, e.origin)
		}
		g.AliasEnds, g.EdgeEnds = append(g.AliasEnds, uint32(g.Aliases.Len())), append(g.EdgeEnds, uint32(len(g.Object)))
	}
}

// usedRelations lists in g the relations that have an edge, and returns the index there of each.
func (n *network) usedRelations(g *graph.Graph) []uint32 {
	used, index := make([]bool, len(n.relations)), make([]uint32, len(n.relations))
	for _, e := range n.edges {
		used[e.relation] = true
	}
	for relation, name := range n.relations {
		if used[relation] || relation < n.fixedRelations {
			index[relation], g.Relations = uint32(len(g.Relations)), append(g.Relations, name)
		}
	}
	return index
}

// bySubject sorts the edges by counting, which keeps each subject's in input order.
func (n *network) bySubject() (outgoing func(node uint32) []edge) {
	starts := make([]uint32, len(n.names)+2)
	for _, e := range n.edges {
		starts[e.subject+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sorted := make([]edge, len(n.edges))
	for _, e := range n.edges {
		sorted[starts[e.subject+1]] = e
		starts[e.subject+1]++
	}
	n.edges = sorted
	return func(node uint32) []edge { return sorted[starts[node]:starts[node+1]] }
}

// withoutRepeats keeps, in place, the first of one subject's equal edges. isObject is scratch memory, false for each node.
func withoutRepeats(edges []edge, isObject []bool) []edge {
	const fewEnoughToScan = 128
	var seen map[[2]uint32]bool
	if len(edges) > fewEnoughToScan {
		seen = make(map[[2]uint32]bool, len(edges))
	}
	kept := edges[:0]
	for _, e := range edges {
		var repeat bool
		if key := [2]uint32{e.relation, e.object}; seen != nil {
			repeat, seen[key] = seen[key], true
		} else if isObject[e.object] {
			repeat = slices.ContainsFunc(kept, func(k edge) bool { return k.object == e.object && k.relation == e.relation })
		}
		if !repeat {
			kept, isObject[e.object] = append(kept, e), true
		}
	}
	for _, e := range kept {
		isObject[e.object] = false
	}
	return kept
}

// withRoom doubles a full slice. Past a few hundred items, append alone grows it by a quarter, and so copies it five times over.
func withRoom[T any](items []T) []T {
	if len(items) < cap(items) {
		return items
	}
	return slices.Grow(items, len(items))
}
