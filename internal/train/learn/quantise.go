package learn

import (
	"math"
	"slices"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/expand"
)

// A finish is what the later stages of training add to the network's weights.
type finish struct {
	residuals []float32 // for each of the pool's cells, or nil
	matching  *matching // nil unless texts often have several entities
	minWorth  float32   // links worth less are trimmed
}

// How much less likely, in log odds, a text is to be about an entity that training had
// no text for. One with background was known then, so its lack of texts says more.
// They were chosen on films whose snippets were hidden.
const bareDiscount, textlessDiscount = 1.2, 2.0

func (v *view) discount(e *exposure) float32 {
	switch {
	case e.texts > 0 || v.isPartial:
		return 0
	case e.background == 0 || v.total.texts == 0:
		return bareDiscount
	}
	return textlessDiscount
}

// A snapshot is a view's weighed links in the form that a scorer reads.
type snapshot struct {
	*ranking.Ranker
	entityFeatures []entityFeatures // of each entity
	absent         []uint32
	trimmed        int // links that were not worth their size
	// textlessWeight is how many texts about entities that really have none each example of a stripped entity stands for.
	textlessWeight float64
}

// quantise rounds the view's links into a ranker over the pool's whole lexicon.
func (v *view) quantise(w *weights, f *finish) (*snapshot, error) {
	b := &snapshot{absent: slices.Clone(v.absent), Ranker: &ranking.Ranker{
		Lexicon: v.Lexicon, Channels: v.Channels, Gates: v.Contexts, Abstention: make(ranking.Abstention, ranking.AbstentionWeights),
		NamedWeight: portable.Log(float64(v.catalogue)+1) / 2,
	}}
	b.Lexicon.Traits = slices.Clone(v.Lexicon.Traits)
	var parts [termShards]ranking.Links
	quantisers := parallel.PerWorker(func() *quantiser { return &quantiser{view: v, finish: f, chance: make([]int64, len(v.exposures))} })
	parallel.For(termShards, func(worker, shard int) {
		links := len(v.shards[shard].targets)
		part := ranking.Links{Gaps: make([]byte, 0, links), Weights: make([]byte, 0, links)}
		for term := v.bounds[shard]; term < v.bounds[shard+1]; term++ {
			trait := lexicon.Trait(v.Lexicon.Traits[term])
			trait = lexicon.NewTrait(trait.Habit(), int(v.usages[term].commonness), trait.IsWholeName())
			if quantisers[worker].appendLinks(&part, term); !part.EndTerm() {
				trait |= lexicon.Idle
			}
			b.Lexicon.Traits[term] = byte(trait)
		}
		parts[shard] = part
	})
	b.Links = joinLinks(parts[:])
	chance := make([]int64, len(v.exposures))
	for _, q := range quantisers {
		b.trimmed += q.trimmed
		for entity, part := range q.chance {
			chance[entity] += part
		}
	}
	b.quantiseBias(v, w, chance)
	b.quantiseGates(w)
	if f.matching != nil {
		b.MatchOffsets = f.matching.offsets
	}
	b.Scale, b.Bias.Growth = w.curves()
	return b, b.Prepare(v.Graph)
}

// A quantiser rounds one worker's share of the links.
type quantiser struct {
	*view
	*finish
	// chance is the weight that each entity's links give a random word. Whole numbers add up the same in any order.
	chance  []int64
	trimmed int
}

// leverage is what a link's weight counts for in trimming. A name's is more, since only its links bring the reranker to match its letters.
var leverage = [ranking.Kinds]float32{ranking.Learned: 1, ranking.Described: 1, ranking.WholeName: 1.4, ranking.PartName: 1.2}

const chanceUnit = 1.0 / (1 << 40)

// appendLinks rounds a term's links, but for those that are not worth their size.
func (q *quantiser) appendLinks(rounded *ranking.Links, term uint32) {
	if links := q.linksOf(term); len(links.targets) > 0 {
		u := &q.usages[term]
		frequency, least := u.frequency()/chanceUnit, q.minWorth*q.linkBytes(len(links.targets))
		for i, target := range links.targets {
			if channel := links.channels[i]; channel == expand.ThemedChannel {
				q.appendThemes(rounded, term, links.weights[i], q.minWorth)
			} else if weight := links.weights[i] + q.residual(q.view, &links, i); least == 0 || q.worth(u, weight*leverage[q.Channels[channel].Kind])*q.reliance(target) >= least {
				rounded.Append(channel, target, roundTo(weight, q.Channels[channel].Unit))
				q.chance[target] += int64(frequency * links.weights[i])
			} else {
				q.trimmed++
			}
		}
	}
	q.matching.appendLinks(rounded, q.Channels, term)
}

// joinLinks puts the links of consecutive ranges of terms end to end.
func joinLinks(parts []ranking.Links) (all ranking.Links) {
	var gaps, weights [][]byte
	var links uint32
	for _, part := range parts {
		for _, end := range part.RunEnds {
			all.RunEnds = append(all.RunEnds, uint32(len(all.Channel))+end)
		}
		for _, end := range part.LinkEnds {
			all.LinkEnds = append(all.LinkEnds, links+end)
		}
		all.Channel, links = append(all.Channel, part.Channel...), links+uint32(len(part.Gaps))
		gaps, weights = append(gaps, part.Gaps), append(weights, part.Weights)
	}
	all.Gaps, all.Weights = slices.Concat(gaps...), slices.Concat(weights...)
	return all
}

func (f *finish) residual(v *view, links *weighedLinks, i int) float32 {
	if f.residuals != nil {
		if cell := v.cellInTexts(links, i); cell >= 0 {
			return f.residuals[cell]
		}
	}
	return 0
}

func roundTo(weight float32, unit float64) int8 {
	return int8(max(-127, min(int(math.Floor(float64(weight)/unit+0.5)), 127)))
}

func (b *snapshot) quantiseBias(v *view, w *weights, chance []int64) {
	var textless, others float64
	for entity := range v.exposures {
		e := &v.exposures[entity]
		t := entityFeaturesOf(e, float32(chance[entity])*chanceUnit)
		prior := dot(w.prior, &t)
		discount := v.discount(e)
		if prior -= discount; v.Sizes[entity].Texts.Outside(0) == 0 {
			textless += portable.Exp(-float64(discount))
		} else {
			others++
		}
		b.entityFeatures = append(b.entityFeatures, t)
		b.appendStrengths(&v.strengths[entity], w, &t)
		b.Bias.Prior = append(b.Bias.Prior, ranking.BiasSteps(prior))
		b.Bias.Drift = append(b.Bias.Drift, ranking.BiasSteps(dot(w.drift, &t)))
	}
	const stripped = bareShare + textlessShare
	b.textlessWeight = textless / max(others, 1) * (1 - stripped) / stripped
}

func (b *snapshot) quantiseGates(w *weights) {
	b.Gates.ContextGain = slices.Clone(w.contextGain)
	b.Gates.Cue = make([]float32, 0, ranking.CueRows*len(b.Channels))
	for row := range ranking.CueRows {
		for channel := range b.Channels {
			logit := w.kindCue(b.Channels[channel].Kind)[row] + w.channelCue(uint8(channel))[row]
			b.Gates.Cue = append(b.Gates.Cue, float32(math.Round(float64(logit)*128)/128)) // short fractions compress
		}
	}
}

// linkBytes estimates what each of a term's links adds to the file: its weight,
// its gap from the link before, and its share of the term itself.
func (v *view) linkBytes(links int) float32 {
	const weightBits, termBytes = 6, 5
	count := float32(max(links, 1))
	return (weightBits+log2(1+float32(len(v.exposures))/count))/8 + termBytes/count
}

// reliance is larger for an entity that is often spoken of, and for one without material, whose few links are all that it has.
func (v *view) reliance(entity uint32) float32 {
	if v.demand != nil {
		return v.demand[entity] * (1 + flag(v.exposures[entity].texts < 5))
	}
	return 1 + 3*flag(v.exposures[entity].isBare())
}

// worth estimates how much a link lowers the loss: how often its entity's texts
// have the term, times the divergence that its weight stands for.
func (v *view) worth(u *usage, weight float32) float32 {
	w := min(max(weight, -weight), 8)
	rate := (u.sum() + 1) / max(v.total.words+v.total.background, smallestCorpus)
	// exp(w)·(w − 1) + 1, by its series
	divergence := w * w * (1.0/2 + w*(1.0/3+w*(1.0/8+w*(1.0/30+w*(1.0/144+w/840)))))
	return rate * divergence * 1e6
}
