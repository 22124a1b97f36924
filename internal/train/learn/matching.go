package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/runtime/text"
	"example.com/takg/internal/train/expand"
	"example.com/takg/internal/train/optimise"
	"example.com/takg/internal/train/vectors"
)

// Where texts often have several entities, a softmax cannot say which they are. Each entity then gets
// a logistic regression of its own, on the terms and on the sum of their vectors. Both parts are
// linear in the terms, so the model holds one weight for each term and entity, and no more.

// matching is what those regressions learned.
type matching struct {
	weights [][]float32 // by entity, and then by the place of a term
	placeOf []int32     // of each term, plus 1
	uses    []float32   // of each place
	offsets []float32
}

// A bag is a text, as the places of its terms.
type bag struct {
	places   []int32
	scale    float32
	meaning  vectors.Vector
	entities []uint32
	fold     uint8
}

type matchTrainer struct {
	*matching
	bags     []bag
	freedoms []float32        // of each place: how fast its weights may move
	meanings []vectors.Vector // likewise
}

// mostMatchWeights bounds the memory. A larger catalogue finds its matches by their names.
const mostMatchWeights = 100_000_000

func (t *trainer) fitMatching() error {
	if !t.view.Channels[len(t.view.Channels)-1].ForMatches {
		return nil
	}
	t.progress("Learning which entities go together", 0)
	m, entities := t.readBags(), len(t.view.exposures)
	if len(m.uses)*entities > mostMatchWeights {
		return nil
	}
	// A first fit without two folds shows how far to trust the second.
	isHeld := func(b *bag) bool { return b.fold < 2 }
	m.fit(t, entities, isHeld)
	slope, shift := m.calibrate(isHeld)
	m.fit(t, entities, func(*bag) bool { return false })
	for entity, weights := range m.weights {
		for place := range weights {
			weights[place] *= slope
		}
		m.offsets[entity] = slope*m.offsets[entity] + shift
	}
	t.matching = m.matching
	return t.ctx.Err()
}

func (t *trainer) readBags() *matchTrainer {
	m := &matchTrainer{matching: &matching{placeOf: make([]int32, t.view.Lexicon.Terms())}}
	var o ranking.Observer
	add := func(own expand.Text) {
		o.Observe(&t.view.Lexicon, own.Text)
		b := bag{scale: float32(ranking.MatchScale(len(o.List))), entities: own.Entities, fold: own.Fold}
		for i := range o.Occurrences {
			term := o.Occurrences[i].Term
			if m.placeOf[term] == 0 {
				var meaning vectors.Vector
				if space := t.options.Vectors; space != nil && !t.view.Lexicon.IsPhrase(term) {
					if row := space.Table.Find(text.Hash(t.view.Lexicon.Words.At(term))); space.Table.HasVector(row) {
						meaning = space.At(row)
					}
				}
				m.uses, m.meanings = append(m.uses, 0), append(m.meanings, meaning)
				m.freedoms = append(m.freedoms, 1-0.8*flag(t.view.Lexicon.IsPhrase(term)))
				m.placeOf[term] = int32(len(m.uses))
			}
			place := m.placeOf[term] - 1
			b.places, m.uses[place] = append(b.places, place), m.uses[place]+1
			b.meaning.Add(&m.meanings[place], b.scale)
		}
		m.bags = append(m.bags, b)
	}
	for entity, texts := range t.view.Corpus.Texts {
		add(expand.Text{Text: t.view.Graph.Names.At(uint32(entity)), Entities: []uint32{uint32(entity)}, Fold: expand.Reserved})
		for _, own := range texts {
			if len(own.Entities) > 0 && own.Entities[0] == uint32(entity) {
				add(own)
			}
		}
	}
	return m
}

// fit runs AdaGrad with dropout, whose settings were chosen on requests that were held out.
func (m *matchTrainer) fit(t *trainer, entities int, skips func(*bag) bool) {
	const rate, denseRate, dropout, decay = 2, 2, 0.1, 1e-3
	epochs := max(2, min(20, 200_000/len(m.bags)))
	m.weights, m.offsets = make([][]float32, entities), make([]float32, entities)
	parallel.For(entities, func(_, entity int) {
		weights, squares := make([]float32, len(m.uses)), make([]float32, len(m.uses))
		freedoms := m.freedomsFor(uint32(entity), skips)
		var dense vectors.Vector
		var kept []int32
		offset, shared := float32(-3), float32(1)
		random := rand.New(rand.NewPCG(5, 5))
		for epoch := 0; epoch < epochs && t.ctx.Err() == nil; epoch++ {
			for _, i := range random.Perm(len(m.bags)) {
				b := &m.bags[i]
				if skips(b) {
					continue
				}
				logit := offset + dense.Dot(&b.meaning)
				kept = kept[:0]
				for _, place := range b.places {
					if random.Float32() >= dropout {
						kept, logit = append(kept, place), logit+weights[place]*b.scale/(1-dropout)
					}
				}
				slope := float32(portable.Sigmoid(float64(logit))) - flag(slices.Contains(b.entities, uint32(entity)))
				for _, place := range kept {
					gradient := slope*b.scale + decay*weights[place]/m.uses[place]
					squares[place] += gradient * gradient
					weights[place] -= freedoms[place] * rate * gradient / float32(math.Sqrt(float64(squares[place]+0.01)))
				}
				shared += slope * slope
				step := slope / float32(math.Sqrt(float64(shared)))
				offset -= step
				dense.Add(&b.meaning, -denseRate*step)
			}
		}
		for place := range weights {
			weights[place] += dense.Dot(&m.meanings[place])
		}
		m.weights[entity], m.offsets[entity] = weights, offset
	})
}

// freedomsFor lets a term's weight move with the square of its naive Bayes ratio (Wang and Manning 2012).
func (m *matchTrainer) freedomsFor(entity uint32, skips func(*bag) bool) []float32 {
	own, all := make([]float32, len(m.uses)), make([]float32, len(m.uses))
	var owned, total float32
	for i := range m.bags {
		if b := &m.bags[i]; !skips(b) {
			isOwn := flag(slices.Contains(b.entities, entity))
			owned, total = owned+isOwn, total+1
			for _, place := range b.places {
				own[place], all[place] = own[place]+isOwn, all[place]+1
			}
		}
	}
	for place := range own {
		const smooth, least = 0.5, 0.03
		ratio := ln((own[place] + smooth) / (all[place]*owned/total + smooth))
		ratio = max(ratio, -ratio/2)
		own[place] = m.freedoms[place] * (least + ratio*ratio/4)
	}
	return own
}

// calibrate is Platt's scaling. Its shift leans towards matches, since a missed one costs as much as a false one.
func (m *matchTrainer) calibrate(isHeld func(*bag) bool) (slope, shift float32) {
	var logits, truths []float64
	for i := range m.bags {
		for entity := 0; isHeld(&m.bags[i]) && entity < len(m.weights); entity++ {
			b, logit := &m.bags[i], m.offsets[entity]
			for _, place := range b.places {
				logit += m.weights[entity][place] * b.scale
			}
			logits, truths = append(logits, float64(logit)), append(truths, float64(flag(slices.Contains(b.entities, uint32(entity)))))
		}
	}
	x, _ := optimise.LBFGS([]float64{1, 0}, 10, 20, func(x, gradient []float64) (loss float64) {
		for i, logit := range logits {
			p := portable.Sigmoid(x[0]*logit + x[1])
			loss -= portable.Log(max(truths[i]*p+(1-truths[i])*(1-p), 1e-12))
			gradient[0], gradient[1] = gradient[0]+(p-truths[i])*logit, gradient[1]+p-truths[i]
		}
		return loss
	})
	return float32(x[0]), float32(x[1] + 0.4)
}

// appendLinks adds a term's weights, but for those too faint to matter.
func (m *matching) appendLinks(links *ranking.Links, channels []ranking.Channel, term uint32) {
	if m == nil || m.placeOf[term] == 0 {
		return
	}
	place, channel := m.placeOf[term]-1, len(channels)-1
	for entity, weights := range m.weights {
		if weight := weights[place]; weight*weight*m.uses[place] > 0.5 {
			links.Append(uint8(channel), uint32(entity), roundTo(weight, channels[channel].Unit))
		}
	}
}
