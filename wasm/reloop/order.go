package main

import (
	"math"
	"slices"
)

// A node is a segment, or a loop whose first child is the segment at its head.
// Control moves only to a later node, or back to the head of a loop that it is in.
type node struct {
	segment  int     // for a loop, its head
	children []*node // nil for a segment
	parent   *node
}

// nest puts the segments that can run into a weak topological order, under a
// root that is no loop. Bourdoncle 1993, "Efficient chaotic iteration strategies
// with widenings".
func nest(segments []segment) *node {
	search := search{segments: segments, number: make([]int, len(segments))}
	root := &node{}
	for index := range segments {
		if segments[index].resumable && search.number[index] == 0 {
			search.visit(index, root)
		}
	}
	slices.Reverse(root.children)
	return root
}

// A search goes depth first, as Tarjan's for strongly connected components.
type search struct {
	segments []segment
	number   []int // of each segment, in order of visit: 0 before, and placed after
	count    int
	stack    []int
}

const placed = math.MaxInt

// visit adds nodes to parent, last first. It returns the lowest number that it can reach.
func (s *search) visit(index int, parent *node) (lowest int) {
	s.count++
	s.number[index], lowest = s.count, s.count
	base, cyclic := len(s.stack), false
	s.stack = append(s.stack, index)
	for _, next := range s.segments[index].next {
		reached := s.number[next]
		if reached == 0 {
			reached = s.visit(next, parent)
		}
		if reached <= lowest {
			lowest, cyclic = reached, true
		}
	}
	if lowest < s.number[index] {
		return lowest
	}
	for _, member := range s.stack[base+1:] {
		s.number[member] = 0
	}
	s.number[index], s.stack = placed, s.stack[:base]
	n := &node{segment: index, parent: parent}
	if cyclic {
		s.fill(n)
	}
	parent.children = append(parent.children, n)
	return lowest
}

// fill orders a loop's members again, now that its head is out of the way.
func (s *search) fill(loop *node) {
	for _, next := range s.segments[loop.segment].next {
		if s.number[next] == 0 {
			s.visit(next, loop)
		}
	}
	loop.children = append(loop.children, &node{segment: loop.segment, parent: loop})
	slices.Reverse(loop.children)
}

// childOver returns the child of n that holds a descendant, or nil if it is no descendant.
func (n *node) childOver(descendant *node) *node {
	for descendant != nil && descendant.parent != n {
		descendant = descendant.parent
	}
	return descendant
}
