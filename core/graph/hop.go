package graph

import (
	"slices"
	"strings"
)

// Self is the relation between an entity and its own name.
const Self = "self"

// InferredPrefix opens the name of each relation whose edges training guessed.
// Guesses have relations of their own so that they get weights of their own, and
// so that no filter or query takes one for a fact.
const InferredPrefix = "inferred:"

// A Hop is one step of a path as it is shown to a reader.
type Hop struct {
	Relation string `json:"relation"`
	To       string `json:"to"`
	Inferred bool   `json:"inferred,omitempty"` // guessed from texts, and not given in any input
}

// Hop shows a step that arrives at a node.
func (g *Graph) Hop(step Step, to uint32) Hop {
	relation, inferred := strings.CutPrefix(g.Relations[step.Relation()], InferredPrefix)
	if step.IsBackward() {
		relation = "^" + relation
	}
	return Hop{relation, g.Names.At(to), inferred}
}

// Marked is the relation's name with its mark, for where a flag has no place.
func (h Hop) Marked() string {
	if h.Inferred {
		return h.Relation + " (inferred)"
	}
	return h.Relation
}

// IsDiscovered reports whether only guesses tie a node to the graph.
func (g *Graph) IsDiscovered(node uint32) bool {
	out, _ := g.Edges(node, false)
	in, _ := g.Edges(node, true)
	return int(node) >= g.Entities() && len(out) == 0 && len(in) > 0 &&
		!slices.ContainsFunc(in, func(relation uint32) bool { return !strings.HasPrefix(g.Relations[relation], InferredPrefix) })
}
