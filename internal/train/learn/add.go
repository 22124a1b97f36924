package learn

import (
	"math"
	"slices"

	"example.com/takg/internal/input/catalog"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/expand"
)

// Add returns base with links for the entities that are new or changed in a pool, which must have been built on base
// and have those that the changes touch. They are weighed by base's recipe, as entities without texts.
// Other links stay as they were, but for names that the new entities share.
func Add(base *ranking.Ranker, pool *expand.Pool, changes catalog.Changes, options Options) (*ranking.Ranker, error) {
	kept, err := readRecipe(base, len(pool.Channels))
	if err != nil {
		return nil, err
	}
	a := adder{base: base, view: newView(pool), before: baseTerms(base, &pool.Lexicon)}
	a.states = make([]state, pool.Graph.Entities())
	for flag, entities := range map[state][]uint32{
		added: changes.New, renamed: slices.Concat(changes.Changed, changes.Beside), redescribed: changes.Described, near: changes.Near,
	} {
		for _, entity := range entities {
			a.states[entity] |= flag
		}
	}
	a.catalogue, a.descriptions = float32(kept.catalogue), a.descriptions+float32(kept.descriptions)
	// Any name is shared by more entities in a catalogue that has grown, and the network never saw such counts.
	shrink := float32(math.Sqrt(min(float64(kept.catalogue)/float64(len(a.states)), 1)))
	a.settle = func(term uint32, u *usage) {
		u.namers += float32(pool.Unlisted[term])
		u.namers = min(u.namers, 1+(u.namers-1)*shrink)
		if old := a.before[term]; old != lexicon.Unknown {
			if !base.Lexicon.IsPhrase(old) {
				topicality, describers := unpackUsage(kept.usages[old])
				u.topicality, u.describers = topicality, u.describers+describers
			}
			u.commonness = uint8(lexicon.Trait(base.Lexicon.Traits[old]).Commonness())
		}
	}
	a.expose(func(uint32) exposure { return exposure{} })
	a.measureWords()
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
	near // a path from it may lead elsewhere
)

type adder struct {
	*view
	base   *ranking.Ranker
	before []uint32 // each term's number in the base, or lexicon.Unknown
	states []state
}

// baseTerms returns the number that each of a lexicon's terms has in the base.
func baseTerms(base *ranking.Ranker, now *lexicon.Lexicon) []uint32 {
	before := slices.Repeat([]uint32{lexicon.Unknown}, now.Words.Len())
	for word, stem := range base.Lexicon.Stem {
		before[now.Word(base.Lexicon.Words.At(uint32(word)))] = stem
	}
	for phrase, prefix := range now.Prefix {
		term, suffix := lexicon.Unknown, before[now.Suffix[phrase]]
		if before[prefix] != lexicon.Unknown && suffix != lexicon.Unknown {
			term = base.Lexicon.Extend(before[prefix], suffix)
		}
		before = append(before, term)
	}
	return before
}
