package learn

import (
	"math"
	"math/rand/v2"
	"strings"

	"example.com/takg/core/internal/expand"
)

// An example is a text that the view hides, with the entity that it is about.
type example struct {
	text   string
	entity uint32
	// plain is set for a text as it was given, about an entity that kept its material.
	plain bool
}

// A round hides one fold of every entity's texts. To teach the cases that the
// input has no sample of, it hides more from a few entities.
type round struct {
	fold   uint8
	random *rand.Rand
	// missing, from 1 to missingTurns, takes that share of the entities out of the catalogue.
	missing uint8
	// judging is set when the round measures scores, and does not fit them.
	judging bool
}

// The shares of the entities that, in a round,
const (
	bareShare     = 0.15 // lose their texts and their background
	textlessShare = 0.03 // lose their texts
	thinShare     = 0.08 // lose half of their texts and some background, which make long examples
	// With fewer entities than this, hiding one teaches nothing about the rest.
	crowd = 20
)

func newRound(fold uint8, seed int) round {
	return round{fold: fold, random: rand.New(rand.NewPCG(uint64(seed), uint64(fold))), judging: seed < -1}
}

// hide rebuilds the view for the round.
func (r round) hide(v *view) {
	v.show(func(entity uint32) exposure {
		e := exposure{hidden: 1<<r.fold | 1<<expand.Reserved}
		if r.missing > 0 && entity%missingTurns == uint32(r.missing-1) {
			return exposure{hidden: allFolds, hideBackground: true, absent: true}
		}
		if v.Sizes[entity].Texts.Outside(0) == 0 {
			// It is never the answer, so fitting would learn that its like never are.
			e.absent = !r.judging
			return e
		}
		switch draw := r.random.Float64(); {
		case len(v.exposures) < crowd:
		case draw < bareShare:
			e.hidden, e.hideBackground = allFolds, true
		case draw < bareShare+textlessShare:
			e.hidden = allFolds
		case draw < bareShare+textlessShare+thinShare:
			e.hidden |= 0b1111 << (r.fold % 5)
			e.hideSpare = true
		}
		return e
	})
}

// examples returns up to limit of the round's texts in random order.
func (r round) examples(v *view, limit int) []example {
	var examples []example
	for entity, texts := range v.Corpus.Texts {
		for _, text := range texts {
			if text.Fold == r.fold {
				examples = append(examples, example{text.Text, uint32(entity), v.exposures[entity].hidden == 1<<r.fold|1<<expand.Reserved})
			}
		}
	}
	return r.vary(v, examples, limit)
}

const missingTurns = 7

// orphans returns up to limit texts about the entities that are missing from the catalogue.
func (r round) orphans(v *view, limit int) []example {
	var examples []example
	for _, entity := range v.absent {
		for _, text := range v.Corpus.Texts[entity] {
			examples = append(examples, example{text: text.Text, entity: entity})
		}
	}
	return r.vary(v, examples, limit)
}

// vary shuffles examples, and adds some that are changed as users' texts are: all
// in small letters, cut short, or far longer.
func (r round) vary(v *view, examples []example, limit int) []example {
	r.random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	examples = examples[:min(len(examples), limit)]
	for _, x := range examples {
		switch draw := r.random.Float64(); {
		case draw < 0.04:
			examples = append(examples, example{text: strings.ToLower(x.text), entity: x.entity})
		case draw < 0.08:
			examples = append(examples, example{text: r.excerpt(x.text, 2+r.random.IntN(8)), entity: x.entity})
		case !x.plain && draw < 0.08+0.15:
			examples = append(examples, example{text: r.long(v, x.entity), entity: x.entity})
		}
	}
	r.random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	return examples
}

// long joins what the view hides of an entity into one text of 60 to 1,500 words.
func (r round) long(v *view, entity uint32) string {
	var parts []string
	e := &v.exposures[entity]
	for _, text := range v.Corpus.Texts[entity] {
		if e.hidden>>text.Fold&1 == 1 && (text.Fold != expand.Reserved || r.fold == expand.Reserved) {
			parts = append(parts, text.Text)
		}
	}
	r.random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	parts = parts[:min(len(parts), 200)]
	if e.hideBackground {
		parts = append(parts, v.Corpus.Background[entity]...)
	}
	if e.hideBackground || e.hideSpare {
		parts = append(parts, v.Corpus.Spare[entity])
	}
	return r.excerpt(strings.Join(parts, "\n"), int(60*math.Pow(25, r.random.Float64())))
}

// excerpt returns some consecutive words of a text.
func (r round) excerpt(text string, words int) string {
	all := strings.SplitAfter(text, " ")
	if len(all) <= words {
		return text
	}
	start := r.random.IntN(len(all) - words + 1)
	return strings.Join(all[start:start+words], "")
}
