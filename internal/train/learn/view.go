package learn

import (
	"math"
	"slices"
	"sort"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/pack"
	"example.com/takg/internal/train/expand"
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
	// isPartial is set when so few entities have texts that those are no sample of what users will ask.
	// They then teach only their own words, and no weight that all entities share.
	isPartial bool
	textless  int  // entities
	isDeep    bool // see Corpus.IsDeep

	usages   []usage // of each term
	shards   [termShards]weighedLinks
	linkEnds pack.Ends // of each term, in its shard
	// Shard i has the terms from bounds[i] to bounds[i+1]. Neighbours stay together, as their cells do in memory.
	bounds [termShards + 1]uint32

	// sampled, when set, has the share of each entity's texts that rounds draw, which follows its popularity.
	sampled []float64
	demand  []float32 // likewise, of each entity, how much its links are worth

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
	absent                    bool   // the entity takes no part
	backgroundMask, spareMask uint32 // all ones to count the background, and to take its spare part away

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
		usages:    make([]usage, pool.Lexicon.Terms()), linkEnds: make(pack.Ends, pool.Lexicon.Terms()),
	}
	for _, size := range pool.Sizes {
		v.descriptions += min(float32(size.Description), 1)
		v.textless += int(flag(size.Texts.Outside(0) == 0))
	}
	labelled := len(pool.Sizes) - v.textless
	v.isPartial = labelled > 0 && labelled < crowd && labelled <= v.textless
	v.shardTerms()
	return v
}

// shardTerms gives each shard about as many possible links.
func (v *view) shardTerms() {
	possible := func(terms int) int {
		if terms == 0 {
			return 0
		}
		return terms + int(v.CellEnds[terms-1]) + int(v.AliasEnds[terms-1])
	}
	all := possible(len(v.usages))
	for shard := range termShards {
		end := sort.Search(len(v.usages), func(terms int) bool { return possible(terms) >= all*(shard+1)/termShards })
		v.bounds[shard+1] = uint32(end)
	}
}

// showAll exposes all the material.
func (v *view) showAll() {
	v.expose(func(uint32) exposure { return exposure{} })
}

// expose hides each entity's material as hide says, and fits the themes to the rest. The links are then stale.
func (v *view) expose(hide func(entity uint32) exposure) {
	v.total, v.spread, v.absent = exposure{}, spread{}, v.absent[:0]
	for entity := range v.exposures {
		e, size := hide(uint32(entity)), &v.Sizes[entity]
		e.texts, e.words = float32(size.Texts.Outside(e.hidden)), float32(size.Words.Outside(e.hidden))
		if e.description = float32(size.Description); !e.hideBackground {
			e.backgroundMask, e.spareMask = math.MaxUint32, -uint32(flag(e.hideSpare))
			e.background = float32(size.Background - size.Spare&e.spareMask)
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
	v.fitThemes()
}

// termsFor marks the terms that some examples mention, and those that are common
// enough to sway an entity's drift. In a small corpus that is all of them.
func (v *view) termsFor(examples []example) []bool {
	marks := parallel.PerWorker(func() []bool { return make([]bool, len(v.usages)) })
	readings := parallel.PerWorker(func() *lexicon.Reading { return new(lexicon.Reading) })
	lex := v.PlainLexicon()
	parallel.For(len(examples), func(worker, i int) {
		lex.Read(readings[worker], examples[i].text)
		for _, mention := range readings[worker].Mentions {
			marks[worker][mention.Term] = true
		}
	})
	const commonRate = 20e-6
	for term := range marks[0] {
		cells, _ := v.CellsOf(uint32(term))
		isCommon := float32(len(cells)) > commonRate*(v.total.words+v.total.background)
		// A phrase of stop words has cells in most entities, and no link unless it is in a name.
		isIdle := !v.isDeep && v.IsStop[term] && v.Lexicon.IsPhrase(uint32(term)) && len(v.AliasesOf(uint32(term))) == 0
		marks[0][term] = !isIdle && (isCommon || slices.ContainsFunc(marks, func(own []bool) bool { return own[term] }))
	}
	return marks[0]
}

// exposureOf returns the exposure of a target: an entity or, after the last, the themes.
func (v *view) exposureOf(target uint32) *exposure {
	if int(target) == len(v.exposures) {
		return &v.total
	}
	return &v.exposures[target]
}

// exposed is the part of a cell's counts that the view shows.
func (v *view) exposed(cell expand.Cell) counts {
	all, e := &v.Counts[cell.Counts], &v.exposures[cell.Entity]
	background := all.Background&e.backgroundMask - uint32(all.Spare)&e.spareMask
	return counts{float32(all.Texts.Outside(e.hidden)), float32(background)}
}
