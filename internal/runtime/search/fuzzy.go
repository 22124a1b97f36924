package search

import (
	"math/bits"
	"slices"
)

const mostEdits = 2

// editsAllowed follows Lucene's automatic fuzziness, one letter later, since a prefix matches more than a word.
func editsAllowed(letters int) int {
	return min(letters/4, mostEdits)
}

// A state is that of a bit-parallel Levenshtein automaton (Wu and Manber 1992), with swaps.
type state struct {
	// Bit j of within[d] is set if the path so far is within d edits of the first j letters typed.
	within [mostEdits + 1]uint64
	// Bit j of swapping[d] is set if it would be, were letter j−1 to come next.
	swapping [mostEdits + 1]uint64
}

// step sets next to the state after a letter, which the query has at some places.
func (s *state) step(next *state, places uint64) {
	none := s.within[0] << 1 & places
	one := s.within[1]<<1&places | s.within[0] | (s.within[0]|none)<<1 | s.swapping[1]&(places<<1)
	two := s.within[2]<<1&places | s.within[1] | (s.within[1]|one)<<1 | s.swapping[2]&(places<<1)
	next.within[0], next.within[1], next.within[2] = none, one, two
	next.swapping[1], next.swapping[2] = s.within[0]<<2&places, s.within[1]<<2&places
}

// A walk runs the automaton down the trie.
type walk struct {
	*Index
	typed  []rune
	states [mostLetters + mostEdits + 2]state
	visit  func(found []suffix, length, edits int)
}

// eachNear visits the suffixes whose first letters, so many of them, are within
// a few edits of typed. It visits a suffix again if more of it comes nearer.
func (x *Index) eachNear(typed []rune, visit func(found []suffix, length, edits int)) {
	for j, letter := range typed {
		if int(letter) < len(x.places) {
			x.places[letter] |= 2 << j
		}
	}
	w := walk{Index: x, typed: typed, visit: visit}
	w.states[0].within = [...]uint64{0b1, 0b11, 0b111}
	w.descend(0, 0, editsAllowed(len(typed)))
	for _, letter := range typed {
		if int(letter) < len(x.places) {
			x.places[letter] = 0
		}
	}
}

// fewChildren is how many are quicker to scan than to search. Only large alphabets have more.
const fewChildren = 128

// descend follows each child of a node that leaves the path within the allowed edits.
func (w *walk) descend(parent uint32, depth, allowed int) {
	if w.nodes[parent].firstChild == 0 {
		w.expand(parent, depth)
	}
	now, first := &w.states[depth], w.nodes[parent].firstChild
	children := w.nodes[first : first+w.nodes[parent].children]
	// With no edit to spare, only the query's own next letters go on.
	canEdit := allowed > 0 && now.within[allowed-1] != 0
	needed := (now.within[allowed]<<1 | now.swapping[allowed]>>1) & (2<<len(w.typed) - 1)
	if canEdit || len(children) <= fewChildren {
		places := w.places
		for i := range children {
			if canEdit || places[children[i].letter]&needed != 0 {
				w.follow(first+uint32(i), depth, allowed)
			}
		}
		return
	}
	for ; needed != 0; needed &= needed - 1 {
		letter := w.typed[bits.TrailingZeros64(needed)-1]
		if i, found := slices.BinarySearchFunc(children, letter, func(n node, letter rune) int { return int(n.letter - letter) }); found {
			w.follow(first+uint32(i), depth, allowed)
			needed &^= w.places[letter] & (needed - 1)
		}
	}
}

// follow steps to a child of a node at some depth.
func (w *walk) follow(child uint32, depth, allowed int) {
	n, next := &w.nodes[child], &w.states[depth+1]
	w.states[depth].step(next, w.places[n.letter])
	left := allowed
	for left >= 0 && next.within[left]>>len(w.typed)&1 != 0 {
		left--
	}
	if left < allowed {
		w.visit(w.suffixes[n.from:n.to], depth+1, left+1)
	}
	if left >= 0 && next.within[left] != 0 {
		w.descend(child, depth+1, left)
	}
}
