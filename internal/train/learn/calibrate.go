package learn

import (
	"slices"
	"strconv"
	"strings"

	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/expand"
	"example.com/takg/internal/train/rerank"
)

// calibrationRounds lists the rounds whose texts can judge the finished scores.
// Residuals have seen every fold but the reserved one. Without them all folds
// serve, since the shared weights are too few to remember a text.
func (t *trainer) calibrationRounds() []uint8 {
	const enough = 2500
	folds := []uint8{expand.Reserved}
	for fold := uint8(0); t.residuals == nil && fold < expand.Folds && float64(len(folds))*t.view.drawn()/12 < enough; fold++ {
		folds = append(folds, fold)
	}
	return folds
}

// A heldOut is a round's ranker, by its links alone, with the texts that were hidden from it.
type heldOut struct {
	*snapshot
	examples  []rerank.Example // the round's own, and then names
	plain     []bool           // of each: it is a reserved text as it was given
	negatives []rerank.Example
	reworded  []rerank.Example
}

// Training has few samples, or none, of a text about something that the catalogue lacks or about nothing
// like it, so it makes both. These are their weights beside the true examples, chosen on validation folds.
const (
	outsiderShare = 0.0045
	openShare     = 0.04 // more, where every text is about another entity
	negativeShare = 0.034
	givenWeight   = 0.17 // of each one that was given: they are real, but a user lists more of them than a model will meet
)

// calibrate fits the reranker and then the abstention network, and measures accuracy on the reserved fold.
func (t *trainer) calibrate() error {
	var rounds []*heldOut
	var samples []rerank.Sample
	folds := t.calibrationRounds()
	outside := t.view.Corpus.Outside
	for _, fold := range folds {
		t.progress("Calibrating", 0.2)
		h, err := t.holdOut(judgingRound(fold, calibrationSeed), outside)
		if err != nil {
			return err
		}
		rounds, samples = append(rounds, h), append(samples, rerank.Collect(h.Ranker, h.absent, h.examples)...)
		outside = nil
	}
	t.fitReranker(samples)
	var trials []rerank.Trial
	for i, h := range rounds {
		t.progress("Calibrating", 0.6)
		more, err := t.try(h, folds, i)
		if err != nil {
			return err
		}
		trials = append(trials, more...)
	}
	const strength, iterations = 5, 30
	t.shared = t.shared.FitAbstention(trials, strength, iterations)
	return t.ctx.Err()
}

// The most texts that a round judges: its own, and those of each sort that are made from them.
const mostJudged, mostMade = 6000, 600

// sampleOf returns about one in so many examples, or fewer if those are many, and how many of them each stands for.
func sampleOf(examples []example, oneIn int) (some []example, each float64) {
	some = slices.Clone(examples[:min((len(examples)+oneIn-1)/oneIn, mostMade)])
	return some, float64(len(examples)) / float64(max(len(some), 1))
}

// holdOut draws a round's texts and makes more from them. outside has any that are known to be about nothing.
func (t *trainer) holdOut(r round, outside []string) (*heldOut, error) {
	r.hide(t.view)
	examples, maker := r.examples(t.view, mostJudged), newNegativeMaker(t.view, r.random)
	names := t.nameExamples(r, maker, 4+len(examples)/6)
	sources, perNegative := sampleOf(examples, 2)
	negatives := maker.negatives(slices.DeleteFunc(sources, func(x example) bool { return x.isUnfair }))
	sources, perReworded := sampleOf(examples, 3)
	reworded := maker.reworded(sources)
	var given []example
	for _, text := range outside[:min(len(outside), mostJudged)] {
		given = append(given, example{text: text, entity: noEntity})
	}
	b, err := t.snapshotFor(slices.Concat(examples, names, negatives, reworded, given))
	if err != nil {
		return nil, err
	}
	h := &heldOut{
		snapshot:  b,
		examples:  b.weighed(examples, 1),
		negatives: append(b.weighed(negatives, perNegative*negativeShare*maker.likeness()), b.weighed(given, givenWeight)...),
		reworded:  b.weighed(reworded, perReworded/3),
	}
	for _, x := range examples {
		h.plain = append(h.plain, x.plain && !x.isUnfair && r.fold == expand.Reserved)
	}
	for _, x := range names {
		h.examples = append(h.examples, rerank.Example{Text: x.text, Entities: []uint32{x.entity}, Weight: 1})
	}
	return h, nil
}

// fitReranker keeps only as much of the reranker as the samples show a use for.
func (t *trainer) fitReranker(samples []rerank.Sample) {
	schedule := rerank.Schedule{Steps: min(40+len(samples)/12, 300), Rate: 0.02, Strength: 4}
	start := t.shared
	t.shared = start.FitScoring(samples, schedule)
	var plain []rerank.Sample
	if t.meanings != nil {
		plain = rerank.WithoutMeaning(samples)
	}
	if plain != nil {
		// The vectors of a large catalogue take all their room, so they must earn more.
		// Under a size budget they also take the place of links, which the comparison cannot see.
		leastGain := 0.002
		if len(t.view.exposures) > manyEntities {
			if leastGain = 0.007; t.minWorth > leastWorth {
				leastGain = 0.03
			}
		}
		without := start.FitScoring(plain, schedule)
		lossWith, _ := t.shared.Loss(samples, ranking.MaxShortlist)
		if lossWithout, _ := without.Loss(plain, ranking.MaxShortlist); lossWithout < lossWith*(1+leastGain) {
			t.shared, t.meanings, samples = without, nil, plain
			t.view.Lexicon.Ordinary.Codes, t.view.Lexicon.Ordinary.Scales = nil, nil
		}
	}
	t.shortlist = t.shared.ChooseShortlist(samples)
}

// try judges a round's texts, the texts that were made from them, and those about entities that are taken out of the catalogue.
func (t *trainer) try(h *heldOut, folds []uint8, turn int) ([]rerank.Trial, error) {
	if err := t.install(h.snapshot); err != nil {
		return nil, err
	}
	trials := rerank.Try(h.Ranker, nil, h.examples)
	for i, plain := range h.plain {
		t.report.HeldOut, t.report.HeldOutRight = t.report.HeldOut+int(flag(plain)), t.report.HeldOutRight+int(flag(plain && trials[i].Right))
	}
	trials = append(trials, rerank.Try(h.Ranker, nil, h.negatives)...)
	// A name of several words, which chance hardly ever spells, still tells in a text with odd words.
	isVague := func(t rerank.Trial) bool { return t.Signals[ranking.SignalFullName] < 1 }
	trials = append(trials, slices.DeleteFunc(rerank.Try(h.Ranker, nil, h.reworded), isVague)...)
	if turn >= 3 {
		return trials, nil
	}
	r := judgingRound(folds[turn], outsiderSeed)
	r.missing = uint8(1 + turn)
	r.hide(t.view)
	outsiders := r.outsiders(t.view, min(len(h.plain), mostMade))
	lacking, err := t.snapshotFor(outsiders)
	if err == nil {
		err = t.install(lacking)
	}
	if err != nil {
		return nil, err
	}
	// The fewer the entities, the likelier that they are all there are.
	entities := float64(len(t.view.exposures))
	rounds := float64(len(folds))
	total := (outsiderShare + openShare*t.view.singletons()) * entities / (entities + 50) * float64(len(h.plain)) * rounds / min(rounds, 3)
	return append(trials, rerank.Try(lacking.Ranker, lacking.absent, lacking.weighed(outsiders, total/float64(max(len(outsiders), 1))))...), nil
}

// weighed gives examples their weights. One that the round changed, or whose entity it thinned, has less. Those about an
// entity that lost all its texts stand for the texts about entities that never had any, which may be most of the catalogue.
func (b *snapshot) weighed(examples []example, each float64) []rerank.Example {
	const least, most = 0.15, 3
	weighed := make([]rerank.Example, len(examples))
	for i, x := range examples {
		weight := each
		if _, isAbsent := slices.BinarySearch(b.absent, x.entity); x.entity != noEntity && !isAbsent {
			if weighed[i].Entities = append([]uint32{x.entity}, x.others...); !x.plain && b.entityFeatures[x.entity][hasTexts] > 0 {
				weight *= least
			} else if !x.plain {
				weight *= min(max(b.textlessWeight/2, least), most)
			}
		}
		weighed[i].Text, weighed[i].Weight = x.text, float32(weight)
	}
	return weighed
}

// nameExamples returns texts that are a name as people type it, alone or among a few everyday words. Popular entities are drawn more often.
func (t *trainer) nameExamples(r round, maker *negativeMaker, count int) (examples []example) {
	var entities urn
	for entity := range uint32(len(t.view.exposures)) {
		entities.add(entity, t.options.likelihood(entity))
	}
	for range count {
		entity := entities.draw(r.random)
		name := t.view.Graph.Names.At(entity)
		chance := func(share float64) bool { return r.random.Float64() < share }
		isPlain := !strings.Contains(name, " ") || name == strings.ToLower(name) // in small letters it would pass for ordinary words
		switch {
		case strings.Contains(name, "-") && chance(0.7):
			name = strings.ReplaceAll(name, "-", "")
		case strings.Count(name, " ") == 1 && chance(0.1):
			name = strings.ReplaceAll(name, " ", "")
		case chance(0.2):
			name = Mistype(name, r.random)
		}
		if chance(0.1) && len(t.options.Years) > 0 && t.options.Years[entity] > 0 {
			name += " " + strconv.Itoa(int(t.options.Years[entity]))
		}
		if chance(0.25) {
			name = strings.ToLower(name)
		}
		if chance(0.5) && (!isPlain || name != strings.ToLower(name)) {
			name = maker.filler() + " " + name + " " + maker.filler()
		}
		examples = append(examples, example{text: name, entity: entity})
	}
	return examples
}

// singletons is the share of the texts that are their entity's only one. By Good and Turing's
// estimate, it is how often the next text is about an entity that has had none.
func (v *view) singletons() float64 {
	var only, all float64
	for _, texts := range v.Corpus.Texts {
		only, all = only+float64(flag(len(texts) == 1)), all+float64(len(texts))
	}
	return only / max(all, 1)
}
