package neardup

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// These lengths, in words, were chosen so that no group of short requests or product titles
// grows large in Banking77, CLINC150, Abt-Buy and Amazon-Google.
const (
	shingleWords    = 5
	shortestWhole   = 7  // of a passage that is a copy because another holds all of it
	shortestOverlap = 10 // of what two passages share, when each also has words of its own
	longestTitle    = 30 // below which a different number makes a different thing
	ownWords        = 4  // that make a text more than a copy of a passage in it
)

// mostHosts is how many texts may have a shingle beside words of their own before it is boilerplate.
const mostHosts = 8

// A shingle is a run of words that may be in several passages.
type shingle struct {
	passages, hosts int32
	first, latest   int32 // passages that have it, counted from 1; the shortest comes first
}

// An index finds the shingles that passages share. To save memory, it writes over each word's hash
// the number of the shingle that starts there, or 0 if that is nowhere else.
type index struct {
	corpora
	passages []passage
	shingles []shingle
}

// joinContained ties each passage to the shorter ones that it holds most of.
func joinContained(ctx context.Context, groups forest, all corpora, passages []passage) error {
	passages = slices.DeleteFunc(passages, func(p passage) bool { return p.end-p.start < shortestWhole })
	x := &index{corpora: all, passages: passages}
	if err := x.findShingles(ctx); err != nil {
		return err
	}
	passages = slices.DeleteFunc(passages, func(p passage) bool {
		return !slices.ContainsFunc(x.shinglesOf(p), func(w word) bool { return x.shingleAt(w).passages > 1 })
	})
	x.passages = passages
	x.countHosts()
	// The hash breaks ties, so that the order of the texts does not matter.
	slices.SortFunc(passages, func(a, b passage) int {
		return cmp.Or(cmp.Compare(a.end-a.start, b.end-b.start), cmp.Compare(a.hash, b.hash))
	})
	votes := make([]int, len(passages)+1)
	var candidates []int32
	for i, p := range passages {
		if i%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		current := int32(i + 1)
		for _, w := range x.shinglesOf(p) {
			s := x.shingleAt(w)
			if s.passages < 2 || s.hosts > mostHosts || s.latest == current {
				continue
			}
			for _, other := range [2]int32{s.first, s.latest} {
				if votes[other]++; votes[other] == 1 {
					candidates = append(candidates, other)
				}
			}
			s.first, s.latest = cmp.Or(s.first, current), current
		}
		for _, other := range candidates {
			if other > 0 && groups.root(passages[other-1].text) != groups.root(p.text) && x.holds(current, passages[other-1], votes[other]) {
				groups.join(passages[other-1].text, p.text)
			}
			votes[other] = 0
		}
		candidates = candidates[:0]
	}
	return nil
}

func (x *index) shinglesOf(p passage) []word { return x.wordsOf(p)[:p.end-p.start-shingleWords+1] }

func (x *index) shingleAt(w word) *shingle { return &x.shingles[w>>kindBits] }

// findShingles numbers the shingles that occur more than once. Most do not, and a filter keeps those out of the map.
func (x *index) findShingles(ctx context.Context) error {
	// A quotation's words are its text's too.
	texts := slices.DeleteFunc(slices.Clone(x.passages), func(p passage) bool { return p.quoted })
	count := 0
	for _, p := range texts {
		count += len(x.shinglesOf(p))
	}
	const batch = 1024
	filter, hashes, repeats := newRepeatFilter(count), make([]uint64, 0, 2*batch), 0
	for i, p := range texts {
		if hashes = appendShingles(hashes, x.wordsOf(p)); len(hashes) >= batch || i == len(texts)-1 {
			if repeats, hashes = repeats+filter.add(hashes), hashes[:0]; ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	numbers := make(map[uint64]word, repeats+repeats/4)
	x.shingles = make([]shingle, 1, 1+repeats+repeats/4)
	for i, p := range texts {
		if i%batch == 0 && ctx.Err() != nil {
			break
		}
		words := x.wordsOf(p)
		hashes = appendShingles(hashes[:0], words)
		for at := range words {
			var id word
			if at < len(hashes) && filter.mayRepeat(hashes[at]) {
				if id = numbers[hashes[at]]; id == 0 {
					id, x.shingles = word(len(x.shingles)), append(x.shingles, shingle{})
					numbers[hashes[at]] = id
				}
				x.shingles[id].passages++
			}
			words[at] = id<<kindBits | words[at]&(1<<kindBits-1)
		}
	}
	return ctx.Err()
}

// appendShingles appends the hash of each shingle in some words. It is a rolling hash (Karp and Rabin 1987).
func appendShingles(hashes []uint64, words []word) []uint64 {
	const base, modulus = 0x9E3779B97F4A7C15, 1 << 64
	const oldest = base * base * base * base * base % modulus // base to the power of shingleWords
	var hash uint64
	for at, w := range words {
		if hash = (hash + uint64(w)) * base; at >= shingleWords-1 {
			hashes = append(hashes, hash^hash>>32)
			hash -= uint64(words[at+1-shingleWords]) * oldest
		}
	}
	return hashes
}

// countHosts counts, for each shingle, the texts that have it beside some words that are much rarer.
// That tells a signature from a message that was copied many times.
func (x *index) countHosts() {
	for _, p := range x.passages {
		starts := x.shinglesOf(p)
		if p.quoted || !slices.ContainsFunc(starts, func(w word) bool { return x.shingleAt(w).passages > mostHosts }) {
			continue
		}
		bar := 2 * x.rarity(starts)
		for _, w := range starts {
			if s := x.shingleAt(w); s.passages > bar {
				s.hosts++
			}
		}
	}
}

// rarity is the most passages that share any of a passage's ownWords rarest words. A word is as common as the commonest shingle that covers it.
func (x *index) rarity(starts []word) int32 {
	var covering [shingleWords]int32
	rarest := slices.Repeat([]int32{math.MaxInt32}, ownWords) // in order
	for at := 0; at < len(starts)+shingleWords-1 && rarest[ownWords-1] > 0; at++ {
		if covering[at%shingleWords] = 0; at < len(starts) {
			covering[at%shingleWords] = x.shingleAt(starts[at]).passages
		}
		if count := slices.Max(covering[:]); count < rarest[ownWords-1] {
			rarest[ownWords-1] = count
			slices.Sort(rarest)
		}
	}
	return rarest[ownWords-1]
}

// holds reports whether the passage that was indexed last holds most of a shorter one, boilerplate apart.
// The votes are a hint at how much they share, which keeps the total work linear.
func (x *index) holds(current int32, shorter passage, votes int) bool {
	const mostWordsPerVote = 16
	if int(shorter.end-shorter.start) > mostWordsPerVote*votes {
		return false
	}
	var shared, own, sharedTo, boilerplateTo int // in half words
	var ownKinds word
	starts := x.shinglesOf(shorter)
	for at, w := range x.wordsOf(shorter) {
		if at < len(starts) && x.shingleAt(w).hosts > mostHosts {
			boilerplateTo = at + shingleWords
		} else if at < len(starts) && x.shingleAt(w).latest == current {
			sharedTo = at + shingleWords
		}
		switch halves := 2 - int(w&ideograph/ideograph); {
		case at < sharedTo:
			shared += halves
		case at >= boilerplateTo:
			own, ownKinds = own+halves, ownKinds|w
		}
	}
	if own == 0 {
		return shared/2 >= shortestWhole
	}
	return shared/2 >= shortestOverlap && shared >= 3*own && (ownKinds&hasDigit == 0 || shared/2 >= longestTitle)
}
