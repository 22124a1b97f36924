package learn

import (
	"cmp"
	"slices"

	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/expand"
)

// merge puts what the base knows into a ranker that was quantised from the pool alone.
func (a *adder) merge(r *ranking.Ranker) {
	a.mergePhrases(&r.Lexicon)
	fresh := r.Links
	r.Links = ranking.Links{}
	r.Links.Grow(&a.base.Links, &fresh)
	anyChanged := slices.ContainsFunc(a.states, func(s state) bool { return s != 0 && s&added == 0 })
	var links []ranking.Link
	for term, old := range a.before {
		term, trait, isInPool := uint32(term), lexicon.Trait(r.Lexicon.Traits[term]), term < len(a.usages)
		gainsNothing := !isInPool || trait&lexicon.Idle != 0 && len(a.AliasesOf(term)) == 0
		if old != lexicon.Unknown && gainsNothing && !anyChanged {
			r.Links.CopyTerm(&a.base.Links, old)
		} else {
			if links = a.appendOld(links[:0], term); isInPool {
				a.dilute(term, links)
				links = a.mergeFresh(links, &fresh, term)
			} else if trait.IsWholeName() && a.hasLostName(term, links) {
				trait = lexicon.NewTrait(trait.Habit(), trait.Commonness(), false)
			}
			for _, l := range links {
				r.Links.Append(l.Channel, l.Target, l.Weight)
			}
		}
		if trait |= lexicon.Idle; r.Links.EndTerm() {
			trait &^= lexicon.Idle
		}
		r.Lexicon.Traits[term] = byte(trait)
	}
	r.NamedWeight = a.base.NamedWeight
	copy(r.Bias.Prior, a.base.Bias.Prior)
	copy(r.Bias.Drift, a.base.Bias.Drift)
	a.mergeStrengths(r)
	a.mergeContexts(r)
}

// mergePhrases appends the base's phrases that the pool lacks, to its lexicon and to before. It leaves them unindexed.
func (a *adder) mergePhrases(lex *lexicon.Lexicon) {
	base := &a.base.Lexicon
	after := slices.Repeat([]uint32{lexicon.Unknown}, base.Terms())
	for term, old := range a.before {
		if old != lexicon.Unknown {
			after[old] = uint32(term)
		}
	}
	for word := range uint32(base.Words.Len()) {
		after[word] = lex.Word(base.Words.At(word))
	}
	lex.Prefix, lex.Suffix = slices.Clip(lex.Prefix), slices.Clip(lex.Suffix)
	for phrase, prefix := range base.Prefix {
		if old := uint32(base.Words.Len() + phrase); after[old] == lexicon.Unknown {
			after[old], a.before = uint32(len(a.before)), append(a.before, old)
			lex.Prefix, lex.Suffix = append(lex.Prefix, after[prefix]), append(lex.Suffix, after[base.Suffix[phrase]])
			lex.Traits = append(lex.Traits, base.Traits[old])
		}
	}
}

// appendOld appends the links of a term that the base has, and that still hold.
func (a *adder) appendOld(links []ranking.Link, term uint32) []ranking.Link {
	old := a.before[term]
	if old == lexicon.Unknown {
		return links
	}
	for l := range a.base.Links.Of(old) {
		if !a.isStale(term, l) {
			links = append(links, l)
		}
	}
	return links
}

// isStale reports whether an old link came from a name or a description that has since changed.
func (a *adder) isStale(term uint32, l ranking.Link) bool {
	switch kind := a.Channels[l.Channel].Kind; {
	case kind == ranking.Described:
		return a.states[l.Target]&redescribed != 0
	case !kind.IsName() || a.states[l.Target]&^redescribed == 0:
		return false
	case int(term) >= len(a.usages):
		return true
	}
	_, found := slices.BinarySearchFunc(a.AliasesOf(term), l, func(alias expand.Alias, l ranking.Link) int {
		return cmp.Or(cmp.Compare(alias.Channel, l.Channel), cmp.Compare(alias.Entity, l.Target))
	})
	return !found
}

// hasLostName reports whether a term was linked as a whole name, and is not by the links that it has left.
func (a *adder) hasLostName(term uint32, left []ranking.Link) bool {
	isWhole := func(channel uint8) bool { return a.Channels[channel].Kind == ranking.WholeName }
	start, end := a.base.Links.RunEnds.Span(a.before[term])
	return !slices.ContainsFunc(left, func(l ranking.Link) bool { return isWhole(l.Channel) }) && slices.ContainsFunc(a.base.Links.Channel[start:end], isWhole)
}

// dilute weakens the old links of a name that new entities now share.
func (a *adder) dilute(term uint32, links []ranking.Link) {
	all, old := float32(a.Unlisted[term]), float32(a.Unlisted[term])
	for _, alias := range a.AliasesOf(term) {
		all, old = all+1, old+flag(a.states[alias.Entity]&added == 0)
	}
	if old == all {
		return
	}
	// Only about half of a weight rests on the name's rarity. The rest came from texts.
	share := (1 + a.distinction(all)/a.distinction(old)) / 2
	for i, l := range links {
		if a.Channels[l.Channel].Kind.IsName() {
			links[i].Weight = roundTo(float32(l.Weight)*share, 1)
		}
	}
}

// mergeFresh adds a term's fresh links to its old ones, in order. Of two twins the old one stays: it knows the texts.
func (a *adder) mergeFresh(links []ranking.Link, fresh *ranking.Links, term uint32) []ranking.Link {
	old, rest := len(links), links
	for l := range fresh.Of(term) {
		// A path through other nodes can change without its entity's changing.
		if path := a.Channels[l.Channel].Path; a.states[l.Target]&^near == 0 && (len(path) == 0 || len(path) == 1 && !path[0].IsBackward()) {
			continue
		}
		before, hasTwin := slices.BinarySearchFunc(rest, l, func(a, b ranking.Link) int {
			return cmp.Or(cmp.Compare(a.Channel, b.Channel), cmp.Compare(a.Target, b.Target))
		})
		if links, rest = append(links, rest[:before]...), rest[before:]; !hasTwin {
			links = append(links, l)
		}
	}
	links = append(links, rest...)
	return links[:copy(links, links[old:])]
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
