// Package learn weighs the links of a task-aware graph, and quantises them into a ranker.
//
// A conditional-logit model is fitted on texts that are hidden from the counts
// they are scored against. A link's weight is a prior from counting, scaled by a
// small network that sees only statistics, never which word or entity it is. So all
// entities share what is learned, and one without texts is scored like the rest.
package learn

import (
	"context"
	"math"

	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/expand"
	"example.com/takg/internal/train/rerank"
	"example.com/takg/internal/train/vectors"
)

// Options steer training.
type Options struct {
	// Excess, when set, says by how many bytes a model with some ranker would be over its size budget.
	Excess func(*ranking.Ranker) (int, error)
	// NoContexts ignores the punctuation and the capitals beside a mention, to measure what they add.
	NoContexts bool
	// Vectors are those that the pool was built with, and VectorBytes is how much of the model they may take.
	Vectors     *vectors.Space
	VectorBytes int
	// Popularity, when set, has the logarithm of how often each entity is spoken of, less the mean.
	Popularity []float64
	// Years, when set, has each entity's year or 0, from the column YearField.
	Years     []uint32
	YearField string
	// Shared replaces the built-in weights. With LinksOnly, the ranker is left as rerank.Collect needs it.
	Shared    *rerank.Weights
	LinksOnly bool
	// Progress, when set, is told the stage and how much of it is done, from 0 to 1.
	Progress func(stage string, done float64)
}

// likelihood is how often an entity is spoken of, beside the typical one.
func (o *Options) likelihood(entity uint32) float64 {
	if o.Popularity == nil {
		return 1
	}
	return portable.Exp(o.Popularity[entity])
}

// A Report says how training went.
type Report struct {
	Labelled     int `json:"labelled"`   // distinct texts, once for each of their entities
	Mentioning   int `json:"mentioning"` // those that name their entity or one of its neighbours
	HeldOut      int `json:"heldOut"`    // texts that no weight was fitted on
	HeldOutRight int `json:"heldOutRight"`
	Unlearned    int `json:"unlearned"` // entities with texts, none of whose words the model could keep
	// Uncalibrated is set when texts were given, but for too few entities to fit anything that all share.
	Uncalibrated bool `json:"uncalibrated"`
	Links        int  `json:"links"`
	Trimmed      int  `json:"trimmed"` // links that were not worth their size
}

type trainer struct {
	finish
	ctx         context.Context //nolint:containedctx // it lives for one call of Train
	options     Options
	view        *view
	weights     *weights
	meanings    *meanings // nil without vectors
	shared      *rerank.Weights
	shortlist   int
	descriptive float64
	labelled    int
	report      Report
}

// Train returns the ranker for a pool. The same pool gives the same ranker with any number of processors.
func Train(ctx context.Context, pool *expand.Pool, options Options) (*ranking.Ranker, Report, error) {
	t := &trainer{
		shared: options.Shared, shortlist: ranking.MaxShortlist, descriptive: descriptiveShare(pool),
		ctx: ctx, options: options, view: newView(pool), weights: initialWeights(len(pool.Channels)),
	}
	t.meanings = newMeanings(t.view)
	if t.view.sampleByPopularity(&options); t.shared == nil {
		t.shared = rerank.Builtin()
	}
	for entity, texts := range pool.Corpus.Texts {
		t.labelled += len(texts)
		t.report.Mentioning += pool.Sizes[entity].Mentioning
	}
	t.report.Labelled, t.report.Uncalibrated = t.labelled, t.view.isPartial || t.labelled == 0 && len(pool.Corpus.Outside) > 0
	stages := []func() error{t.chooseTable, t.chooseLinks}
	if t.view.isPartial {
		t.weights.prior[logTexts] = 0
	} else if t.labelled > 0 {
		stages = []func() error{t.chooseTable, t.fit, t.fitResiduals, t.chooseLinks}
	}
	if t.labelled > 0 && !t.view.isPartial && !options.LinksOnly {
		stages = append(stages, t.calibrate, t.fitMatching, t.chooseLinks)
	}
	for _, stage := range stages {
		if err := stage(); err != nil {
			return nil, Report{}, err
		}
	}
	t.showAll()
	ranker, err := t.publish()
	return ranker, t.report, err
}

// snapshotFor is rebuild, with a reranker.
func (t *trainer) snapshotFor(examples []example) (*snapshot, error) {
	b, err := t.rebuild(examples)
	if err == nil {
		b.Reranker = t.reranker()
	}
	return b, err
}

func (t *trainer) chooseTable() (err error) {
	if t.view.Lexicon.Ordinary.Words() > 0 {
		t.view.Lexicon.Ordinary, err = chooseTable(t.options.Vectors, &t.view.Lexicon, new(t.meanings.quantise(t.view.exposures)), t.options.VectorBytes)
	}
	if len(t.view.Lexicon.Ordinary.Scales) == 0 {
		t.meanings = nil
	}
	return err
}

// reranker describes the entities as the view exposes them, to a reranker that has no weights yet.
func (t *trainer) reranker() *ranking.Reranker {
	const some = 300 // texts, which make Labelled a half
	r := &ranking.Reranker{
		Temperature: 1, Shortlist: ranking.MaxShortlist, Labelled: float64(t.labelled) / float64(t.labelled+some),
		Descriptive: t.descriptive, Years: t.options.Years, YearField: t.options.YearField, Meanings: t.meanings.quantise(t.view.exposures),
	}
	if t.view.isPartial {
		r.Labelled = 0
	}
	for entity := 0; r.Labelled > 0 && entity < len(t.view.exposures); entity++ {
		r.Texts = append(r.Texts, byte(roundTo(ln(1+t.view.exposures[entity].texts), 1.0/ranking.LogSteps)))
	}
	for _, popularity := range t.options.Popularity {
		r.Popularity = append(r.Popularity, byte(roundTo(float32(math.Round(4*popularity)/4), 1.0/ranking.LogSteps)))
	}
	return r
}

// install finishes a snapshot with the reranker as it stands.
func (t *trainer) install(b *snapshot) error {
	if t.meanings == nil {
		b.Reranker.Meanings, b.Lexicon.Ordinary = ranking.Meanings{}, t.view.Lexicon.Ordinary
	}
	b.Reranker.Shortlist, b.Reranker.Network = t.shortlist, make(ranking.Network, ranking.NetworkWeights)
	if !t.options.LinksOnly {
		t.shared.Install(b.Ranker)
	}
	return b.Prepare(t.view.Graph)
}

// prepareExamples draws a round's examples, and builds a snapshot that scores them by its links alone.
func (t *trainer) prepareExamples(r round, limit int) (*snapshot, []example, error) {
	r.hide(t.view)
	examples := r.examples(t.view, limit)
	quantised, err := t.rebuild(examples)
	if err == nil {
		quantised.Lexicon.Ordinary = t.view.PlainLexicon().Ordinary
	}
	return quantised, examples, err
}

// rebuild weighs and quantises the links of only the terms that some examples need.
func (t *trainer) rebuild(examples []example) (*snapshot, error) {
	if err := t.ctx.Err(); err != nil {
		return nil, err
	}
	t.view.weigh(t.weights, t.view.termsFor(examples))
	return t.view.quantise(t.weights, &t.finish)
}

func (t *trainer) showAll() {
	t.view.showAll()
	t.view.weigh(t.weights, nil)
}

func (t *trainer) progress(stage string, done float64) {
	if t.options.Progress != nil {
		t.options.Progress(stage, done)
	}
}
