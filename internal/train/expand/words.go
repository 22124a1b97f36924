package expand

import (
	"slices"

	"example.com/takg/core/graph"
	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/runtime/text"
	"example.com/takg/internal/vocab"
)

// A word is a key with what the input shows of its use.
type word struct {
	vocab.Word
	texts     int  // distinct texts that have it
	elsewhere bool // it stands in a name, a description or background
	inName    bool
	isTitle   bool   // it is the whole of an entity's name, and written as a name
	baseStem  string // its stem in the base ranker, if that has it
}

// habit says how often the word is capitalised. See lexicon.Trait.
func (w *word) habit() int {
	switch share := (float64(w.Capital) + 0.25) / (float64(w.Lower+w.Capital) + 0.5); {
	case share < 0.1:
		return 0
	case share <= 0.5:
		return 1
	case share < 0.8:
		return 2
	}
	return 3
}

// A vocabulary has every word of the input, and the input as a stream of them.
type vocabulary struct {
	all   vocab.Vocabulary
	words []word // numbered as in all
	// Streams have the index of each word, and lexicon.Unknown wherever a phrase cannot go on.
	texts      [][]uint32
	background [][]uint32
	initials   map[uint32][]string // of each entity's names
	groups     []int               // of each text, as in Corpus

	tokens text.Tokens
}

// countWords reads the corpus and the names of the nodes. With a base, it reads only those that are reached.
func countWords(g *graph.Graph, reached []bool, corpus *Corpus, base *ranking.Ranker, ordinary *embedding.Table) *vocabulary {
	v := &vocabulary{groups: corpus.Groups}
	v.texts = v.all.Read(corpus.Distinct, vocab.Clause)
	v.background = v.all.Read(slices.Concat(append(corpus.Background, corpus.Spare)...), vocab.Clause)
	others := v.all.Read(slices.Concat(corpus.Loose, corpus.Descriptions), vocab.Clause)
	inTexts := vocab.DocumentFrequencies(v.texts, corpus.Groups, len(v.all.Words))
	elsewhere := vocab.DocumentFrequencies(append(others, v.background...), nil, len(v.all.Words))
	for i, w := range v.all.Words {
		v.words = append(v.words, word{Word: w, texts: inTexts[i], elsewhere: elsewhere[i] > 0})
	}
	if base != nil {
		v.inherit(base)
	}
	var names []string
	for node := range uint32(g.Nodes()) {
		if base != nil && !reached[node] {
			continue
		}
		names = g.AppendNames(names[:0], node)
		for _, name := range names {
			v.readName(name, int(node) < g.Entities())
		}
	}
	v.addVariants()
	v.addInitials(g, corpus, ordinary)
	return v
}

// readName counts each word once, however many names have it: titles capitalise everything.
func (v *vocabulary) readName(name string, ofEntity bool) {
	v.tokens.Split(name)
	for i := range v.tokens.List {
		w := v.intern(v.tokens.Key(i))
		if !w.inName && w.baseStem == "" {
			w.See(v.tokens.List[i].Shape)
		}
		w.inName, w.elsewhere = true, true
		w.isTitle = w.isTitle || ofEntity && len(v.tokens.List) == 1 && v.tokens.List[0].Shape != text.Lower
	}
}

func (v *vocabulary) intern(key string) *word {
	number := v.all.Add(key)
	if int(number) == len(v.words) {
		v.words = append(v.words, word{Word: v.all.Words[number]})
	}
	return &v.words[number]
}
