// Package ranking scores a text against every entity of a catalogue.
//
// A ranker is a list of weighted links from terms to entities. Each link stands
// for a path in the graph, and belongs to the channel of that path's relations.
// A mention of a term adds each of its links' weights to an entity's score,
// multiplied by a gate that depends on the channel and on the mention's context:
//
//	score(entity) = bias(entity, length) + scale(length) · Σ gate(mention, channel) · weight(link)
//
// The sum is made in whole numbers, so that it is exact, and the same everywhere.
package ranking

import (
	"errors"
	"slices"
	"sync"

	"example.com/takg/core/graph"
	"example.com/takg/internal/runtime/concurrent"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/pack"
)

// A Kind says how a term is tied to the node at the end of a channel's path.
type Kind uint8

// The kinds of channel.
const (
	Learned   Kind   = iota // texts about the entity use the term
	Described               // the entity's description does
	Themed                  // texts about entities of the same themes do
	WholeName               // the term is the node's name
	PartName                // the term is a part of it, such as a surname
	Kinds     = iota        // the number of kinds
)

// IsName reports whether the kind's terms come from names.
func (k Kind) IsName() bool { return k >= WholeName }

func (k Kind) String() string {
	return [Kinds]string{"words in texts", "words in descriptions", "words of a theme", "whole names", "parts of names"}[k]
}

// A Channel is a family of links that share a path of relations and a kind.
type Channel struct {
	Kind Kind
	Path []graph.Step // empty for the entity itself
	Unit float64      // what one step of a link's weight adds to a score
	// ForMatches is set for links that add to no score, but to the log odds that their entity is a match.
	ForMatches bool
}

var shownAs = [Kinds]Kind{Learned: Learned, Described: Described, Themed: Learned, WholeName: WholeName, PartName: WholeName}

// PathNumbers returns, for each channel, the first that shows as the same path.
func PathNumbers(channels []Channel) []uint8 {
	numbers := make([]uint8, len(channels))
	for i, c := range channels {
		numbers[i] = uint8(slices.IndexFunc(channels, func(other Channel) bool {
			return shownAs[other.Kind] == shownAs[c.Kind] && slices.Equal(other.Path, c.Path)
		}))
	}
	return numbers
}

// MaxChannels is the most channels that a ranker may have.
const MaxChannels = 256

// A Ranker holds what training learned. Prepare must precede its use.
type Ranker struct {
	Lexicon  lexicon.Lexicon
	Channels []Channel
	Links    Links
	// Strengths has, entity after entity, a signed byte for each theme.
	Strengths  []byte
	Gates      Gates
	Bias       Bias
	Scale      Curve // by the text's length
	Abstention Abstention
	Reranker   *Reranker // nil in a model of format 1
	// MatchOffsets, where training texts often had several entities, has the log odds that each is a match before any evidence.
	MatchOffsets []float32
	Corrections  []Correction
	// NamedWeight is what an entity's own name must weigh for a text to name it outright.
	NamedWeight float64
	// Recipe is how training weighed the links, kept for weighing those of entities
	// that are added later. Scoring does not read it.
	Recipe []byte

	graph   *graph.Graph
	packed  packedBiases
	idOrder func() []uint32
}

// Blank returns a prepared ranker that knows no words, for a model that only holds a graph.
func Blank(g *graph.Graph) (*Ranker, error) {
	zeros := make([]uint32, g.Entities())
	r := &Ranker{
		Strengths: make([]byte, Themes*g.Entities()),
		Gates:     Gates{ContextGain: make([]float32, Places)},
		Bias:      Bias{Prior: zeros, Drift: zeros, Growth: make(Curve, Knots)},
		Scale:     make(Curve, Knots), Abstention: make(Abstention, AbstentionWeights),
	}
	return r, errors.Join(r.Lexicon.Prepare(), r.Prepare(g))
}

// Record lists the ranker's stored columns.
func (r *Ranker) Record() pack.Record {
	return pack.Record{
		pack.Named("lexicon", pack.Nested(r.Lexicon.Record())),
		pack.Named("channels", pack.Records(&r.Channels, (*Channel).record)),
		pack.Named("links", pack.Nested(r.Links.record())),
		pack.Named("strengths", pack.Bytes(&r.Strengths)),
		pack.Named("gates", pack.Nested(r.Gates.record())),
		pack.Named("bias", pack.Nested(r.Bias.record())),
		pack.Named("scale", pack.Floats((*[]float32)(&r.Scale))),
		pack.Named("doubt", pack.Floats((*[]float32)(&r.Abstention))),
		pack.Named("reranker", pack.Optional(&r.Reranker, (*Reranker).record)),
		pack.Named("matchOffsets", pack.Floats(&r.MatchOffsets)),
		pack.Named("corrections", pack.Records(&r.Corrections, (*Correction).record)),
		pack.Named("namedWeight", pack.Float(&r.NamedWeight)),
		pack.Named("recipe", pack.Bytes(&r.Recipe)),
	}
}

func (c *Channel) record() pack.Record {
	return pack.Record{
		pack.Named("kind", pack.Int(&c.Kind)),
		pack.Named("path", pack.List(&c.Path, pack.Int[graph.Step])),
		pack.Named("unit", pack.Float(&c.Unit)),
		pack.Named("forMatches", pack.Bool(&c.ForMatches)),
	}
}

// Prepare ties the ranker to its graph and its prepared lexicon, and checks
// that its columns agree, so that no text can make a scorer leave them.
func (r *Ranker) Prepare(g *graph.Graph) error {
	r.graph, r.Abstention = g, r.Abstention.widened()
	r.idOrder = sync.OnceValue(func() []uint32 { return sortByID(g) })
	if len(r.Channels) > MaxChannels || slices.ContainsFunc(r.Channels, r.isUnsound) {
		return errors.New("a channel is malformed")
	}
	if len(r.Scale) != Knots || len(r.Abstention) != AbstentionWeights || len(r.MatchOffsets) > 0 && len(r.MatchOffsets) != g.Entities() {
		return errors.New("the calibration is malformed")
	}
	if len(r.Strengths) != Themes*g.Entities() {
		return errors.New("the themes are malformed")
	}
	var linksErr error
	concurrent.Do(func() { linksErr = r.Links.check(r.Lexicon.Terms(), r.Channels, g.Entities()) }, func() { IndexNames(&r.Lexicon, g) })
	err := errors.Join(
		linksErr,
		r.Gates.prepare(r.Lexicon.Words.Len(), len(r.Channels)),
		r.Bias.check(g.Entities()),
		checkCorrections(r.Corrections, g.Entities()),
	)
	if err == nil && r.Reranker != nil {
		err = r.Reranker.check(r.Lexicon.Words.Len(), g.Entities())
	}
	if err == nil {
		r.packBiases()
	}
	return err
}

// IndexNames lets a lexicon find the entities' names in any grouping, unless it can already.
func IndexNames(lex *lexicon.Lexicon, g *graph.Graph) {
	if lex.IsIndexed() {
		return
	}
	var names []string
	for entity := range uint32(g.Entities()) {
		names = g.AppendNames(names, entity)
	}
	lex.IndexNames(names)
}

// MaxDepth is the most steps that a channel's path may have.
const MaxDepth = 8

func (r *Ranker) isUnsound(c Channel) bool {
	leaves := func(s graph.Step) bool { return int(s.Relation()) >= len(r.graph.Relations) }
	sound := c.Kind < Kinds && c.Unit > 0 && c.Unit <= 1 && len(c.Path) <= MaxDepth && (!c.ForMatches || c.Kind == Learned)
	return !sound || slices.ContainsFunc(c.Path, leaves)
}
