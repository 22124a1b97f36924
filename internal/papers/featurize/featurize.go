// Package featurize turns texts into the features of Jiang 2018, chapter 3, for
// any learner that gives each entity a weight for each feature, and turns those
// weights into a classifier.
package featurize

import (
	"fmt"
	"slices"

	"example.com/takg/core/graph"
	"example.com/takg/internal/runtime/classify"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/vocab"
)

// An Anchoring is what a name in a text stands for.
type Anchoring uint8

// The anchorings.
const (
	NoNames   Anchoring = iota // nothing: only n-grams and tags are features
	Nodes                      // the node: EF and CaEF
	AllNodes                   // the node, however far it is from any entity
	Paths                      // the shortest paths to it, each with its entity: ExPF and CaExPF
	BarePaths                  // those paths without their entities, as in eq. 7.1
)

// Options choose the features.
type Options struct {
	Anchoring Anchoring
	Depth     int   // θd: a node counts when it is this near an entity
	Lengths   []int // L: how many words a context may have; when empty, only 0
	Window    int   // W
	Grams     int   // the most words in an n-gram; 0 for no n-grams
	// MinTexts is how many distinct texts must have a feature that holds their words.
	MinTexts int
	Groups   []int // of each text, if some are near copies, which count once

	// Names, when set, replaces the graph's names and aliases of each node.
	Names [][]string
	// Tags, when set, gives facts of a node. Each is an anchor too, however far the node is from any entity.
	Tags func(node uint32) []graph.Hop
	// References are phrases such as "the director", each with the relation that it stands for under BarePaths.
	References [][2]string
}

// Check reports whether the options are within their limits.
func (o *Options) Check() error {
	switch {
	case o.Grams < 0 || o.Grams > classify.MaxGram:
		return fmt.Errorf("ClassifierOptions.NGrams is %d, but must be from 0 to %d", o.Grams, classify.MaxGram)
	case o.Window < 0 || o.Window > classify.MaxWindow:
		return fmt.Errorf("ClassifierOptions.Window is %d, but must be from 1 to %d", o.Window, classify.MaxWindow)
	case slices.ContainsFunc(o.Lengths, func(l int) bool { return l < 0 || l > classify.MaxLength }):
		return fmt.Errorf("ClassifierOptions.Lengths is %v, but each must be from 0 to %d", o.Lengths, classify.MaxLength)
	}
	return nil
}

// New returns the featurizer for a graph, with the words and phrases that enough of some distinct texts have.
func New(g *graph.Graph, texts []string, o Options) (*classify.Featurizer, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	f := &classify.Featurizer{Grams: o.Grams, Window: o.Window}
	if len(o.Lengths) == 0 {
		o.Lengths = []int{0}
	}
	for _, length := range o.Lengths {
		f.Lengths |= 1 << length
	}
	v := &vocabulary{}
	senses := findSenses(f, g, &o, v)
	longest := max(o.Grams, slices.Max(o.Lengths))
	if longest == 0 {
		texts = nil
	}
	v.addPhrases(v.addWords(texts, &o), longest, &o)
	for i := range senses {
		senses[i].term = v.phrase(senses[i].words)
	}
	f.Lexicon = v.Lexicon
	storeSenses(f, senses)
	return f, f.Lexicon.Prepare()
}

// WordsOf returns the terms of a text's words as they are spelt, in scratch's memory.
func WordsOf(l *lexicon.Lexicon, scratch *lexicon.Reading, text string) []uint32 {
	scratch.Split(text)
	scratch.Terms = scratch.Terms[:0]
	for i := range scratch.List {
		scratch.Terms = append(scratch.Terms, l.Word(scratch.Key(i)))
	}
	return scratch.Terms
}

// TermOf returns the term of a name, or lexicon.Unknown.
func TermOf(l *lexicon.Lexicon, scratch *lexicon.Reading, name string) uint32 {
	words := WordsOf(l, scratch, name)
	if term, length := vocab.LongestName(l, words, func(uint32) bool { return true }); length > 0 && length == len(words) {
		return term
	}
	return lexicon.Unknown
}
