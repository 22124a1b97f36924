package catalog

import (
	"slices"

	"example.com/takg/core/graph"
)

// Changes says how an extended catalogue differs from the graph that it started from.
type Changes struct {
	New       []uint32 // entities, which follow the old ones
	Changed   []uint32 // old entities with another name, other aliases or other edges
	Described []uint32 // entities, old or new, that were given a description
	Beside    []uint32 // old entities with an edge to a node whose names have changed
	Near      []uint32 // old entities from which a path of Inputs.Depth steps may meet a change
}

// Touched marks the entities that are in any of the lists.
func (c *Changes) Touched(entities int) []bool {
	touched := make([]bool, entities)
	for _, entity := range slices.Concat(c.New, c.Changed, c.Described, c.Beside, c.Near) {
		touched[entity] = true
	}
	return touched
}

// A comparison sets the nodes of an extended graph beside those that they were.
type comparison struct {
	before, after *graph.Graph
	moved         []uint32 // for each old node, its new index, or NoNode
	// Of each node after: it has other names, it has other edges out, and it is the object of such a node, now or before.
	renamed, relinked, isEnd []bool
}

func (l *loader) changes(c *Catalog) (changes Changes) {
	x := l.compare(c.Graph)
	stepsLeft := x.spread(l.Depth)
	anyRenamed := slices.Contains(x.renamed, true)
	for entity := range uint32(c.Graph.Entities()) {
		if c.Descriptions[entity] != "" {
			changes.Described = append(changes.Described, entity)
		}
		if int(entity) >= l.old.Entities() {
			changes.New = append(changes.New, entity)
			continue
		}
		was, _ := l.old.Edges(entity, true)
		if is, _ := c.Graph.Edges(entity, true); x.renamed[entity] || x.relinked[entity] || len(was) != len(is) {
			changes.Changed = append(changes.Changed, entity)
		}
		if _, nodes := c.Graph.Edges(entity, false); anyRenamed && slices.ContainsFunc(nodes, func(node uint32) bool { return x.renamed[node] }) {
			changes.Beside = append(changes.Beside, entity)
		}
		if stepsLeft[entity] > 0 {
			changes.Near = append(changes.Near, entity)
		}
	}
	return changes
}

func (l *loader) compare(after *graph.Graph) *comparison {
	x := &comparison{
		before: l.old, after: after, moved: make([]uint32, l.old.Nodes()),
		renamed: make([]bool, after.Nodes()), relinked: slices.Repeat([]bool{true}, after.Nodes()), isEnd: make([]bool, after.Nodes()),
	}
	for old := range x.moved {
		x.moved[old] = l.renumbered[l.adopted(uint32(old))]
	}
	var was, is []string
	for old, node := range x.moved {
		if node != NoNode {
			was, is = x.before.AppendNames(was[:0], uint32(old)), after.AppendNames(is[:0], node)
			x.renamed[node], x.relinked[node] = !slices.Equal(was, is), !x.hasSameEdges(uint32(old), node)
		}
		if node == NoNode || x.relinked[node] {
			_, objects := x.before.Edges(uint32(old), false)
			for _, object := range objects {
				if x.moved[object] != NoNode {
					x.isEnd[x.moved[object]] = true
				}
			}
		}
	}
	for node, isRelinked := range x.relinked {
		if isRelinked {
			_, objects := after.Edges(uint32(node), false)
			for _, object := range objects {
				x.isEnd[object] = true
			}
		}
	}
	return x
}

func (x *comparison) hasSameEdges(old, node uint32) bool {
	oldRelations, oldObjects := x.before.Edges(old, false)
	relations, objects := x.after.Edges(node, false)
	return slices.Equal(relations, oldRelations) && slices.EqualFunc(oldObjects, objects, func(old, object uint32) bool { return x.moved[old] == object })
}

// spread returns a number for each node, which is above 0 if a path of some depth from it may meet a change.
func (x *comparison) spread(depth int) (stepsLeft []uint8) {
	stepsLeft = make([]uint8, x.after.Nodes())
	for node := range stepsLeft {
		if x.renamed[node] {
			stepsLeft[node] = uint8(depth + 1)
		} else if x.relinked[node] || x.isEnd[node] {
			stepsLeft[node] = uint8(depth) // the changed edge takes a step
		}
	}
	for left := slices.Max(stepsLeft); left > 1; left-- {
		for subject := range stepsLeft {
			_, objects := x.after.Edges(uint32(subject), false)
			for _, object := range objects {
				if max(stepsLeft[subject], stepsLeft[object]) == left {
					stepsLeft[subject], stepsLeft[object] = max(stepsLeft[subject], left-1), max(stepsLeft[object], left-1)
				}
			}
		}
	}
	return stepsLeft
}
