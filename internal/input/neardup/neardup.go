// Package neardup finds the texts that are near copies of each other: the same message in another
// letter case, under a ticket number, forwarded, or quoted in a reply. It takes about linear time.
//
// Texts are compared as words. Equal ones are found by a hash, and the rest by containment of
// shingles (Broder 1997), leaving out boilerplate such as a signature.
package neardup

import (
	"context"
	"slices"
)

const (
	// shortestQuotation is the length in words below which different people write the same line by chance.
	shortestQuotation = 4
	// mostQuotations is how many texts may quote a passage before it is taken for a form letter.
	mostQuotations = 32
)

// Groups returns, for each text, the index of the first text of its group.
func Groups(ctx context.Context, texts []string) ([]int, error) {
	all, groups := readCorpora(ctx, texts), newForest(len(texts))
	first := make(map[uint64]int32, len(texts))
	distinct := make([]passage, 0, len(texts))
	var parts []passage
	for _, c := range all {
		for _, whole := range c.wholes {
			if original, found := first[whole.hash]; found {
				groups.join(original, whole.text)
			} else {
				first[whole.hash], distinct = whole.text, append(distinct, whole)
			}
		}
		parts = append(parts, slices.DeleteFunc(c.parts, func(p passage) bool { return groups.root(p.text) != p.text })...)
	}
	distinct = append(distinct, joinParts(groups, first, parts)...)
	if err := joinContained(ctx, groups, all, distinct); err != nil {
		return nil, err
	}
	roots := make([]int, len(texts))
	for i := range roots {
		roots[i] = int(groups.root(int32(i)))
	}
	return roots, nil
}

// joinParts ties a text to any that is one of its lines, or that has the same quotation.
// It returns the quotations that are no text of their own.
func joinParts(groups forest, first map[uint64]int32, parts []passage) (quotations []passage) {
	uses := map[uint64]int32{}
	for _, part := range parts {
		if _, isText := first[part.hash]; isText || part.quoted {
			uses[part.hash]++
		}
	}
	for _, part := range parts {
		switch original, found := first[part.hash]; {
		case uses[part.hash] > mostQuotations, !part.quoted && uses[part.hash] > mostHosts:
		case found:
			groups.join(original, part.text)
		case part.quoted:
			first[part.hash], quotations = part.text, append(quotations, part)
		}
	}
	return quotations
}

// A forest holds disjoint sets. The root of each is its lowest member.
type forest []int32

func newForest(size int) forest {
	f := make(forest, size)
	for i := range f {
		f[i] = int32(i)
	}
	return f
}

func (f forest) root(i int32) int32 {
	for f[i] != i {
		f[i], i = f[f[i]], f[f[i]]
	}
	return i
}

func (f forest) join(a, b int32) {
	a, b = f.root(a), f.root(b)
	f[max(a, b)] = min(a, b)
}
