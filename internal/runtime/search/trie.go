package search

import (
	"cmp"
	"slices"
)

// A node stands for the suffixes that share their first letters. The trie grows only where a
// query has walked, so a first search does not wait for all of the suffixes to be sorted.
type node struct {
	letter               rune   // the last of those that they share
	from, to             uint32 // in suffixes
	firstChild, children uint32 // firstChild is 0 until the node is expanded
}

// expand sorts a node's suffixes by the letter after the depth that they share, and adds a child for each letter.
func (x *Index) expand(parent uint32, depth int) {
	n, first := x.nodes[parent], len(x.nodes)
	letterOf := func(s suffix) rune { return x.letters[int(s.at)+depth] }
	slices.SortFunc(x.suffixes[n.from:n.to], func(a, b suffix) int { return cmp.Compare(letterOf(a), letterOf(b)) })
	previous := endOfName
	for i := n.from; i < n.to; i++ {
		letter := letterOf(x.suffixes[i])
		if letter != previous {
			x.nodes, previous = append(x.nodes, node{letter: letter, from: i}), letter
		}
		if letter != endOfName {
			x.nodes[len(x.nodes)-1].to = i + 1
		}
	}
	x.nodes[parent].firstChild, x.nodes[parent].children = uint32(first), uint32(len(x.nodes)-first)
}
