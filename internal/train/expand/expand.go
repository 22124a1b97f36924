// Package expand builds the task-aware graph (Jiang 2018, chapter 6). It expands a
// catalogue's neighbourhood with aliases and with the words that texts use of each
// entity, counts them, and trims what cannot tell entities apart. Package learn
// then weighs what is left.
package expand

import (
	"context"
	"slices"

	"example.com/takg/core/graph"
	"example.com/takg/internal/input/catalog"
	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/pack"
	"example.com/takg/internal/runtime/ranking"
)

// Options steer the expansion.
type Options struct {
	Depth      int  // the most steps in a path
	MinTexts   int  // how many texts must have a word that is nowhere else
	NoPaths    bool // leave out the graph, to measure what it adds
	NoContexts bool // leave out the words around a name, likewise
	Coarse     bool // round words' weights more, so that more of them fit a size budget
	// Ordinary has the words of the texts' language, with their vectors. It may be empty.
	Ordinary embedding.Table
	// Base is a ranker whose words and channels keep their meaning. The pool then has all its
	// words, but only the phrases and the aliases of the entities that are Chosen.
	Base   *ranking.Ranker
	Chosen []bool
}

// A Pool holds every link that training may choose from, with its counts.
type Pool struct {
	Graph    *graph.Graph
	Corpus   *Corpus
	MinTexts int
	NoPaths  bool

	Lexicon  lexicon.Lexicon
	IsStop   []bool // of each term
	Channels []ranking.Channel
	Contexts ranking.Gates // only the context words and their odds

	// Cells lists, term after term, the entities whose material has the term.
	Cells    []Cell
	CellEnds pack.Ends
	Counts   []Counts // most cells have the same few, so they share them
	Named    []bool   // of each cell: an alias has the same term and entity, and takes the counts over
	// Aliases lists, term after term, the names that have the term, by channel and then entity.
	Aliases   []Alias
	AliasEnds pack.Ends
	Unlisted  []uint32 // with a Base, about how many more each term has, of the entities that are not Chosen
	Sizes     []Size   // of each entity's material
}

// The channels that every ranker has.
const (
	LearnedChannel = iota
	DescribedChannel
	ThemedChannel
)

// Build expands a catalogue.
func Build(ctx context.Context, c *catalog.Catalog, options Options) (*Pool, error) {
	p := &Pool{Graph: c.Graph, Corpus: newCorpus(c), MinTexts: options.MinTexts, NoPaths: options.NoPaths}
	p.Channels = []ranking.Channel{{Kind: ranking.Learned, Unit: wordUnit}, {Kind: ranking.Described, Unit: wordUnit}, {Kind: ranking.Themed, Unit: themeUnit}}
	if p.Corpus.IsDeep() {
		p.Channels[LearnedChannel].Unit = deepWordUnit
	}
	if options.Coarse && !p.Corpus.IsDeep() {
		p.Channels[LearnedChannel].Unit, p.Channels[DescribedChannel].Unit = 2*wordUnit, 2*wordUnit
	}
	if options.Base != nil {
		p.Channels = slices.Clone(options.Base.Channels)
	}
	if err := p.findTerms(ctx, &options); err != nil {
		return nil, err
	}
	if p.Corpus.IsMultiLabel() && len(p.Channels) < ranking.MaxChannels {
		p.Channels = append(p.Channels, ranking.Channel{Kind: ranking.Learned, Unit: nameUnit, ForMatches: true})
	}
	p.Lexicon.Ordinary = options.Ordinary
	ranking.IndexNames(&p.Lexicon, c.Graph)
	p.countPeers()
	p.IsStop = findStopTerms(&p.Lexicon)
	contexts := p.count(ctx)
	if !options.NoContexts {
		p.Contexts = contexts.odds()
	}
	p.trimAliases()
	return p, ctx.Err()
}

// PlainLexicon returns the lexicon without its vectors. It finds the same terms, and spends no time on what an unknown word may mean.
func (p *Pool) PlainLexicon() *lexicon.Lexicon {
	plain := p.Lexicon
	plain.Ordinary.Codes, plain.Ordinary.Scales = nil, nil
	return &plain
}

// What one step of a weight adds to a score. Finer steps cost size and gain nothing.
const (
	wordUnit     = 1.0 / 5
	deepWordUnit = 1.0 / 24
	themeUnit    = 1.0 / 16 / ranking.ThemeSteps
	nameUnit     = 1.0 / 4
)

// groupBy sorts items by a key below keys, keeping their order otherwise, and returns where each key's items end.
func groupBy[T any](parts [][]keyed[T], keys int) ([]T, pack.Ends) {
	next := make(pack.Ends, keys)
	for _, part := range parts {
		for i := range part {
			next[part[i].key]++
		}
	}
	var total uint32
	for key, count := range next {
		next[key], total = total, total+count
	}
	sorted := make([]T, total)
	for _, part := range parts {
		for i := range part {
			sorted[next[part[i].key]] = part[i].item
			next[part[i].key]++
		}
	}
	return sorted, next
}

type keyed[T any] struct {
	key  uint32
	item T
}
