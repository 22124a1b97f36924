package catalog

import "example.com/takg/core/graph"

// mergeSpellings makes one node of the values of a relation that differ only in case or accents,
// as "Penelope Cruz" and "Penélope Cruz" do. Across relations that would be rash: the
// character Will is not the keyword will. The first fixed nodes keep their names and their edges.
func (n *network) mergeSpellings(fixed int) {
	into := n.sameSpellings(fixed)
	if len(into) == 0 {
		return
	}
	for node := range uint32(len(n.names)) {
		// The longer spelling is the one with its accents.
		if kept := into.resolve(node); int(kept) >= fixed && len(n.names[node]) > len(n.names[kept]) {
			n.names[kept] = n.names[node]
		}
	}
	for i, e := range n.edges {
		n.edges[i].subject, n.edges[i].object = into.resolve(e.subject), into.resolve(e.object)
	}
}

// merges lead from a node to an earlier one that stands for it.
type merges map[uint32]uint32

func (m merges) resolve(node uint32) uint32 {
	for {
		earlier, found := m[node]
		if !found {
			return node
		}
		node = earlier
	}
}

func (n *network) sameSpellings(fixed int) merges {
	// The spellings of one name share a number, which is 0 for a name with one spelling. So it is for
	// an entity or an RDF resource, which has an identity of its own.
	numbers, byKey := make([]uint32, len(n.names)), make(map[string]uint32, len(n.names)-fixed)
	var key []byte
	for _, isFixed := range []bool{false, true} { // a fixed name matters only if it spells one of the others
		for name, node := range n.byName {
			if (int(node) < fixed) != isFixed {
				continue
			}
			key = graph.AppendKey(key[:0], name)
			if other, found := byKey[string(key)]; found {
				numbers[node], numbers[other] = other+1, other+1
			} else if !isFixed {
				byKey[string(key)] = node
			}
		}
	}
	type spelling struct{ relation, number uint32 }
	first, into := map[spelling]uint32{}, merges{}
	for _, e := range n.edges {
		s := spelling{e.relation, numbers[e.object]}
		if s.number == 0 {
			continue
		}
		if earlier, found := first[s]; !found {
			first[s] = e.object
		} else if a, b := into.resolve(earlier), into.resolve(e.object); a != b && int(max(a, b)) >= fixed {
			into[max(a, b)] = min(a, b)
		}
	}
	return into
}
