package learn

import (
	"cmp"
	"math"
	"slices"

	"example.com/takg/internal/input/catalog"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/expand"
)

// Add returns base with links for the entities that are new or changed in a pool,
// which must have been built on base. They are weighed by base's recipe, as
// entities without texts. Other links stay as they were, but for names that the new entities share.
func Add(base *ranking.Ranker, pool *expand.Pool, changes catalog.Changes, options Options) (*ranking.Ranker, error) {
	kept, err := readRecipe(base, len(pool.Channels))
	if err != nil {
		return nil, err
	}
	a := adder{base: base, view: newView(pool), before: baseTerms(base, &pool.Lexicon)}
	a.states = make([]state, pool.Graph.Entities())
	for flag, entities := range map[state][]uint32{added: changes.New, renamed: changes.Changed, redescribed: changes.Described} {
		for _, entity := range entities {
			a.states[entity] |= flag
		}
	}
	a.catalogue, a.descriptions = float32(kept.catalogue), a.descriptions+float32(kept.descriptions)
	// Any name is shared by more entities in a catalogue that has grown, and the network never saw such counts.
	shrink := float32(math.Sqrt(min(float64(kept.catalogue)/float64(len(a.states)), 1)))
	a.settle = func(term uint32, u *usage) {
		u.namers = min(u.namers, 1+(u.namers-1)*shrink)
		if old := a.before[term]; old != lexicon.Unknown {
			if !base.Lexicon.IsPhrase(old) {
				topicality, describers := unpackUsage(kept.usages[old])
				u.topicality, u.describers = topicality, u.describers+describers
			}
			u.commonness = uint8(lexicon.Trait(base.Lexicon.Traits[old]).Commonness())
		}
	}
	a.showAll()
	a.recallThemes(kept.placed)
	a.inferThemes()
	a.weigh(kept.weights, nil)
	fresh, err := a.quantise(kept.weights, &finish{minWorth: leastWorth})
	if err != nil {
		return nil, err
	}
	if err := a.finish(fresh.Ranker, kept, options); err != nil {
		return nil, err
	}
	a.merge(fresh.Ranker)
	return a.compact(fresh.Ranker, kept)
}

// A state is a set of things that happened to an entity.
type state uint8

const (
	added state = 1 << iota
	renamed
	redescribed
)

type adder struct {
	*view
	base   *ranking.Ranker
	before []uint32 // each term's number in the base, or lexicon.Unknown
	states []state
}

func baseTerms(base *ranking.Ranker, now *lexicon.Lexicon) []uint32 {
	before := slices.Repeat([]uint32{lexicon.Unknown}, now.Terms())
	after := make([]uint32, 0, base.Lexicon.Terms())
	for word := range uint32(base.Lexicon.Words.Len()) {
		after = append(after, now.Word(base.Lexicon.Words.At(word)))
		before[after[word]] = base.Lexicon.Stem[word]
	}
	for phrase, prefix := range base.Lexicon.Prefix {
		term := now.Extend(after[prefix], after[base.Lexicon.Suffix[phrase]])
		before[term], after = uint32(len(after)), append(after, term)
	}
	return before
}

// merge puts what the base learned from texts back into a ranker that was quantised without them.
func (a *adder) merge(r *ranking.Ranker) {
	var merged ranking.Links
	var links []ranking.Link
	for term, old := range a.before {
		links = links[:0]
		if old != lexicon.Unknown {
			links = slices.AppendSeq(links, a.base.Links.Of(old))
			links = slices.DeleteFunc(links, func(l ranking.Link) bool { return a.isStale(uint32(term), l) })
			a.dilute(uint32(term), links)
		}
		for l := range r.Links.Of(uint32(term)) {
			// A path through other nodes can change without its entity's changing.
			if path := a.Channels[l.Channel].Path; a.states[l.Target] != 0 || len(path) > 1 || len(path) == 1 && path[0].IsBackward() {
				links = append(links, l)
			}
		}
		// Of an old link and its fresh twin, the old one stays: it knows the texts.
		slices.SortStableFunc(links, func(a, b ranking.Link) int {
			return cmp.Or(cmp.Compare(a.Channel, b.Channel), cmp.Compare(a.Target, b.Target))
		})
		for _, l := range slices.CompactFunc(links, func(a, b ranking.Link) bool { return a.Channel == b.Channel && a.Target == b.Target }) {
			merged.Append(l.Channel, l.Target, l.Weight)
		}
		if r.Lexicon.Traits[term] |= byte(lexicon.Idle); merged.EndTerm() {
			r.Lexicon.Traits[term] &^= byte(lexicon.Idle)
		}
	}
	r.Links, r.NamedWeight = merged, a.base.NamedWeight
	copy(r.Bias.Prior, a.base.Bias.Prior)
	copy(r.Bias.Drift, a.base.Bias.Drift)
	a.mergeStrengths(r)
	a.mergeContexts(r)
}

// dilute weakens the old links of a name that new entities now share.
func (a *adder) dilute(term uint32, links []ranking.Link) {
	var all, old float32
	for _, alias := range a.AliasesOf(term) {
		all, old = all+1, old+flag(a.states[alias.Entity]&added == 0)
	}
	for i, l := range links {
		if a.Channels[l.Channel].Kind.IsName() && old < all {
			// Only about half of a weight rests on the name's rarity. The rest came from texts.
			links[i].Weight = roundTo(float32(l.Weight)*(1+a.distinction(all)/a.distinction(old))/2, 1)
		}
	}
}

// isStale reports whether an old link came from a name or a description that has since changed.
func (a *adder) isStale(term uint32, l ranking.Link) bool {
	switch kind := a.Channels[l.Channel].Kind; {
	case kind == ranking.Described:
		return a.states[l.Target]&redescribed != 0
	case kind.IsName():
		_, found := slices.BinarySearchFunc(a.AliasesOf(term), l, func(alias expand.Alias, l ranking.Link) int {
			return cmp.Or(cmp.Compare(alias.Channel, l.Channel), cmp.Compare(alias.Entity, l.Target))
		})
		return !found
	}
	return false
}

// mergeContexts widens the base's table of contexts to any new channels.
func (a *adder) mergeContexts(r *ranking.Ranker) {
	gates := &a.base.Gates
	r.Gates.ContextWords, r.Gates.ContextOdds = nil, nil
	for _, word := range gates.ContextWords {
		r.Gates.ContextWords = append(r.Gates.ContextWords, a.Lexicon.Word(a.base.Lexicon.Words.At(word)))
	}
	for row := range slices.Chunk(gates.ContextOdds, len(a.base.Channels)) {
		r.Gates.ContextOdds = append(append(r.Gates.ContextOdds, row...), make([]byte, len(a.Channels)-len(row))...)
	}
}
