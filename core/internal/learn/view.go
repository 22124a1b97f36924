package learn

import (
	"slices"

	"example.com/takg/core/internal/expand"
	"example.com/takg/core/internal/parallel"
)

// A view is the pool with some material hidden, as if training had never been
// given it. The hidden texts are then honest tests of the links that remain.
type view struct {
	*expand.Pool
	exposures []exposure // of each entity
	absent    []uint32   // the entities that take no part
	total     exposure
	spread    spread
	// catalogue is the size against which a name's rarity is judged.
	catalogue, descriptions float32
	isDeep                  bool // see Corpus.IsDeep

	usages []usage  // of each term
	links  [][]link // of each term, by channel and then target
	shards [termShards][]link

	themes

	// settle, when set, may replace what the pool says of a term's usage.
	settle func(term uint32, u *usage)
}

// termShards is fixed, so that sums come out the same with any number of workers.
const termShards = 32

// An exposure is how much of an entity's material a view shows.
type exposure struct {
	hidden                    uint16 // a set of folds
	hideSpare, hideBackground bool
	absent                    bool // the entity takes no part

	texts                          float32
	words, background, description float32 // in words
}

const allFolds = 1<<(expand.Folds+1) - 1

func (e *exposure) isBare() bool { return e.texts == 0 && e.background == 0 }

func (e *exposure) add(other *exposure) {
	e.texts, e.words = e.texts+other.texts, e.words+other.words
	e.background, e.description = e.background+other.background, e.description+other.description
}

// spread is the chance that two words drawn from the material belong to one entity.
type spread struct{ all, texts, across float32 }

func newView(pool *expand.Pool) *view {
	v := &view{
		Pool: pool, isDeep: pool.Corpus.IsDeep(), catalogue: float32(pool.Graph.Entities()),
		exposures: make([]exposure, pool.Graph.Entities()),
		themes:    newThemes(pool),
		usages:    make([]usage, pool.Lexicon.Terms()), links: make([][]link, pool.Lexicon.Terms()),
	}
	for _, size := range pool.Sizes {
		v.descriptions += min(float32(size.Description), 1)
	}
	return v
}

// show rebuilds the view, with each entity's material hidden as hide says.
func (v *view) show(hide func(entity uint32) exposure) {
	v.total, v.spread, v.absent = exposure{}, spread{}, v.absent[:0]
	for entity := range v.exposures {
		e, size := hide(uint32(entity)), &v.Sizes[entity]
		e.texts, e.words = float32(size.Texts.Outside(e.hidden)), float32(size.Words.Outside(e.hidden))
		if e.description = float32(size.Description); !e.hideBackground {
			e.background = float32(size.Background - size.Spare*uint32(flag(e.hideSpare)))
		}
		if v.exposures[entity] = e; e.absent {
			v.absent = append(v.absent, uint32(entity))
		}
		v.total.add(&e)
	}
	if known := slices.IndexFunc(v.exposures, func(e exposure) bool { return !e.isBare() }); known >= 0 && len(v.exposures) > 1 &&
		v.exposures[known].words == v.total.words && v.exposures[known].background == v.total.background {
		// With material for one entity alone, the others are taken to have unseen material unlike it.
		const unseen = 3
		v.total.words, v.total.background = (1+unseen)*v.total.words, (1+unseen)*v.total.background
	}
	words, background := max(v.total.words, 1), max(v.total.background, 1)
	for i := range v.exposures {
		e := &v.exposures[i]
		share := (e.words + e.background) / max(v.total.words+v.total.background, 1)
		v.spread.all += share * share
		v.spread.texts += e.words / words * e.words / words
		v.spread.across += e.words / words * e.background / background
	}
	parallel.For(termShards, func(_, shard int) {
		linker := linker{view: v, links: v.shards[shard][:0], uses: v.uses[shard][:0]}
		ends := []int{0}
		for term := shard; term < len(v.links); term += termShards {
			linker.link(uint32(term))
			ends = append(ends, len(linker.links))
		}
		for i, term := 0, shard; term < len(v.links); i, term = i+1, term+termShards {
			v.links[term] = linker.links[ends[i]:ends[i+1]]
		}
		v.shards[shard], v.uses[shard] = linker.links, linker.uses
	})
	v.fitThemes()
	v.inferThemes()
}

// exposureOf returns the exposure of a target: an entity or, after the last, the themes.
func (v *view) exposureOf(target uint32) *exposure {
	if int(target) == len(v.exposures) {
		return &v.total
	}
	return &v.exposures[target]
}
