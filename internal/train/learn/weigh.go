package learn

import (
	"math"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/ranking"
)

// faintWeight is the least that a word's link must weigh when the word has 225
// links. A word with more needs more, since each is walked at each of its mentions.
const faintWeight = 0.1

// weigh makes the links of the exposed material, weighs them by the network, and keeps all
// but the faint ones. Unless wanted is nil, only those terms get any.
func (v *view) weigh(w *weights, wanted []bool) {
	targets := make([]layer, len(v.exposures)+1)
	var in inputs
	for i := range targets {
		v.targetInputs(&in, v.exposureOf(uint32(i)))
		w.feed(&targets[i], &in)
	}
	scratch := make([]weighedLinks, parallel.Workers())
	parallel.For(termShards, func(worker, shard int) {
		k, kept := linker{view: v}, scratch[worker].slice(0, 0)
		for term := v.bounds[shard]; term < v.bounds[shard+1]; term++ {
			if wanted == nil || wanted[term] {
				k.link(term)
				k.weighTerm(w, targets, &kept)
			}
			v.linkEnds[term] = uint32(len(kept.targets))
		}
		v.shards[shard].set(&kept)
		scratch[worker] = kept
	})
}

// weighTerm appends the links that were last made. targets has what each target gives the hidden layer.
func (k *linker) weighTerm(w *weights, targets []layer, kept *weighedLinks) {
	if len(k.links) == 0 {
		return
	}
	var in inputs
	plain, rich := k.termLayers(w, k.term)
	faint := faintWeight * float32(math.Sqrt(float64(max(len(k.links)-100, 0))/125))
	for i := range k.links {
		l := &k.links[i]
		hidden := rich
		if k.exposureOf(l.target).isBare() {
			hidden = plain
		}
		addScaled(&hidden, &targets[l.target], 1)
		k.linkInputs(&in, k.term, l)
		w.feed(&hidden, &in)
		if gate, _ := open(w.logit(&hidden)); l.prior*gate >= faint || l.kind > ranking.Described {
			kept.append(l, l.prior*gate)
		}
	}
}

// termLayers returns what a term gives the hidden layer, for targets without material and with it.
func (v *view) termLayers(w *weights, term uint32) (plain, rich layer) {
	var in inputs
	v.plainInputs(&in, term)
	w.feed(&plain, &in)
	rich = plain
	v.richInputs(&in, term)
	w.feed(&rich, &in)
	return plain, rich
}
