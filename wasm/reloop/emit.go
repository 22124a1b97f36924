package main

import "slices"

// An emitter writes a function from its nodes. Each child of a loop (or of the
// root) follows a block, so a forward jump leaves that block, and a backward jump
// repeats a loop.
//
// Control can also come into the middle of a loop. Such a loop opens with a table
// of its own, which it skips when the counter is 0.
type emitter struct {
	*function
	out     []byte
	leaves  []*node        // of each segment
	entries map[*node]bool // the nodes that a table must lead to
	tabled  map[*node]bool // the loops that open with a table
	labels  []label        // of the open blocks, innermost last
}

// A label is the place before a node, or the top of a loop. The zero label traps.
type label struct {
	node *node
	top  bool
}

func emit(f *function, root *node) []byte {
	e := emitter{
		function: f, out: f.prologue, leaves: make([]*node, len(f.segments)),
		entries: map[*node]bool{}, tabled: map[*node]bool{root: true},
	}
	e.findLeaves(root)
	for index, leaf := range e.leaves {
		if leaf == nil {
			continue
		}
		if f.segments[index].resumable {
			e.admit(nil, leaf)
		}
		for _, next := range f.segments[index].next {
			e.admit(leaf, e.leaves[next])
		}
	}
	e.children(root)
	return append(e.out, f.epilogue...)
}

func (e *emitter) findLeaves(n *node) {
	if n.children == nil {
		e.leaves[n.segment] = n
	}
	for _, child := range n.children {
		e.findLeaves(child)
	}
}

// admit gives a table to each loop that a move enters anywhere but at its head.
func (e *emitter) admit(from, to *node) {
	for loop := to.parent; loop != nil && loop.childOver(from) == nil; loop = loop.parent {
		e.entries[to] = true
		e.tabled[loop] = e.tabled[loop] || loop.segment != to.segment
	}
}

func (e *emitter) open(op byte, l label) {
	e.out, e.labels = append(e.out, op, noResult), append(e.labels, l)
}

func (e *emitter) end() { e.out, e.labels = append(e.out, opEnd), e.labels[:len(e.labels)-1] }

// distance counts the blocks to leave.
func (e *emitter) distance(l label) int { return len(e.labels) - 1 - slices.Index(e.labels, l) }

func (e *emitter) children(parent *node) {
	for _, child := range slices.Backward(parent.children) {
		e.open(opBlock, label{node: child})
	}
	if e.tabled[parent] {
		e.dispatch(parent)
	}
	for _, child := range parent.children {
		e.end()
		if child.children == nil {
			e.segment(child)
			continue
		}
		e.open(opLoop, label{child, true})
		e.children(child)
		e.end()
	}
}

// dispatch goes to the child that holds the counter's segment.
func (e *emitter) dispatch(parent *node) {
	e.open(opBlock, label{})
	e.out = append(e.out, opLocalGet, counter, opI32Eqz, opBrIf)
	e.out = appendNumber(e.out, e.distance(label{node: parent.childOver(e.leaves[parent.segment])}))

	var distances []int
	first, last := len(e.table), 0
	for value, index := range e.table {
		var child *node
		if leaf := e.leaves[index]; e.entries[leaf] {
			child = parent.childOver(leaf)
		}
		if child != nil {
			first, last = min(first, value), value
		}
		distances = append(distances, e.distance(label{node: child}))
	}
	e.out = append(appendConst(append(e.out, opLocalGet, counter), first), opI32Sub, opBrTable)
	e.out = appendNumber(e.out, last+1-first)
	for _, distance := range append(distances[first:last+1], e.distance(label{})) {
		e.out = appendNumber(e.out, distance)
	}
	e.end()
	e.out = append(e.out, opUnreachable)
}

func (e *emitter) segment(leaf *node) {
	s := &e.segments[leaf.segment]
	for _, step := range s.steps {
		switch step.target {
		case none:
			e.out = append(e.out, step.raw...)
		case unwind: // its block has no label, and is the outermost
			e.out = appendNumber(append(e.out, step.op), step.depth+len(e.labels))
		default:
			e.jump(leaf, step.target, step.depth)
		}
	}
	if s.falls {
		e.jump(leaf, leaf.segment+1, 0)
	} else if leaf.segment == len(e.segments)-1 {
		e.out = append(e.out, opUnreachable)
	}
}

// jump leaves depth blocks of a segment's own, and sets the counter if it will meet a table.
func (e *emitter) jump(from *node, target, depth int) {
	to, common := e.leaves[target], from.parent
	for common.childOver(to) == nil {
		common = common.parent
	}
	l := label{node: common.childOver(to)}
	if common.parent != nil && common.segment == target {
		l = label{common, true}
	}
	if e.tabled[l.node] {
		value := 0
		if l.node.segment != target {
			value = slices.Index(e.table, target)
		}
		e.out = append(appendConst(e.out, value), opLocalSet, counter)
	}
	e.out = appendNumber(append(e.out, opBr), depth+e.distance(l))
}
