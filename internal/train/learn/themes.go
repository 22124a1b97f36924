package learn

import (
	"slices"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/expand"
	"example.com/takg/internal/train/theme"
)

// themes is where a view's words and entities lie.
type themes struct {
	space     *theme.Space
	described [termShards][]theme.Use // the links from words of descriptions, with their priors
	strengths []theme.Vector          // of each entity, and under 1 long
	placed    []byte                  // 1 for each entity that its own material placed
}

func newThemes(pool *expand.Pool) themes {
	entities := pool.Graph.Entities()
	return themes{space: theme.NewSpace(pool.Lexicon.Words.Len(), entities), strengths: make([]theme.Vector, entities), placed: make([]byte, entities)}
}

// themePrior is a word's prior for each unit of its distance from the origin.
const themePrior = 1.3

// mostThemed is the most entities that get themes. Among more, eight directions
// single out little, and would take most of each prediction's time.
const mostThemed = 250_000

// hasTheme reports whether the term that was last measured is a word that enough entities use.
func (k *linker) hasTheme() bool {
	return k.usage.entities >= minSharers && k.admitted && !k.Lexicon.IsPhrase(k.term) && !k.IsStop[k.term] && len(k.exposures) <= mostThemed
}

func (k *linker) themeLink() link {
	prior := themePrior * k.space.Words[k.term].Length()
	return link{target: uint32(len(k.exposures)), cell: -1, alias: -1, channel: expand.ThemedChannel, kind: ranking.Themed, prior: prior}
}

// measureWords returns who uses each word that has a theme, and notes who is described by each word.
func (v *view) measureWords() (uses [termShards][]theme.Use) {
	// A use in a text is a better sample than one in background, and each repeat says less.
	const textUses = 12
	scratch := make([][]theme.Use, parallel.Workers())
	parallel.For(termShards, func(worker, shard int) {
		k, own, described := linker{view: v}, scratch[worker][:0], v.described[shard][:0]
		for word := v.bounds[shard]; word < v.bounds[shard+1] && !v.Lexicon.IsPhrase(word); word++ {
			k.links = k.links[:0]
			k.measure(word)
			k.linkDescriptions()
			for i := range k.links {
				described = append(described, theme.Use{Word: word, Entity: k.links[i].target, Amount: k.links[i].prior})
			}
			if !k.hasTheme() {
				continue
			}
			cells, _ := v.CellsOf(word)
			for i, n := range k.seen {
				if n.sum() > 0 {
					own = append(own, theme.Use{Word: word, Entity: cells[i].Entity, Amount: ln(1 + textUses*n.texts + n.background)})
				}
			}
		}
		scratch[worker], uses[shard], v.described[shard] = own, slices.Clone(own), described
	})
	return uses
}

// fitThemes places the words and the entities. Both are capped, because those that lie far out are mostly there by chance.
func (v *view) fitThemes() {
	const entityKnee, wordKnee = 1.2, 1.8
	uses := v.measureWords()
	v.space.Fit(uses[:])
	for entity := range v.strengths {
		v.strengths[entity] = v.space.Entities[entity].Capped(entityKnee)
		v.placed[entity] = byte(flag(v.strengths[entity] != theme.Vector{}))
	}
	for word := range v.space.Words {
		v.space.Words[word] = v.space.Words[word].Capped(wordKnee)
	}
	v.inferThemes()
}

// inferThemes places the entities without material, by their neighbours and their descriptions.
func (v *view) inferThemes() {
	described := make([]theme.Vector, len(v.strengths))
	for _, links := range v.described {
		for _, l := range links {
			described[l.Entity].Add(&v.space.Words[l.Word], l.Amount)
		}
	}
	related := make([]theme.Vector, len(v.strengths))
	if !v.NoPaths {
		related = theme.FromNeighbours(v.Graph, v.strengths)
	}
	const relatedKnee, describedKnee, describedShare, sumKnee = 1, 2, 0.6, 0.5
	for entity, placed := range v.placed {
		if placed == 0 {
			sum, words := related[entity].Capped(relatedKnee), described[entity].Capped(describedKnee)
			sum.Add(&words, describedShare)
			v.strengths[entity] = sum.Capped(sumKnee)
		}
	}
}

// appendThemes spreads a word's weight over the themes, unless it is worth too little.
func (v *view) appendThemes(links *ranking.Links, word uint32, weight, minWorth float32) {
	// It serves every entity, with about a third of its weight.
	if v.worth(&v.usages[word], weight/3)/v.spread.all < minWorth*ranking.Themes {
		return
	}
	unit := v.Channels[expand.ThemedChannel].Unit * ranking.ThemeSteps
	for index, share := range v.space.Words[word].Direction() {
		links.Append(expand.ThemedChannel, uint32(index), roundTo(weight*share, unit))
	}
}

// appendStrengths rounds an entity's strengths, which count for more the less else is known of it.
func (b *snapshot) appendStrengths(strengths *theme.Vector, w *weights, t *entityFeatures) {
	share, _ := open(dot(w.themed, t))
	for _, strength := range strengths {
		b.Strengths = append(b.Strengths, byte(roundTo(share*strength, 1.0/ranking.ThemeSteps)))
	}
}
