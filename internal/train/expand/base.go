package expand

import (
	"slices"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/pack"
	"example.com/takg/internal/runtime/ranking"
)

// inherit adds a base ranker's words, as it knows them.
func (v *vocabulary) inherit(base *ranking.Ranker) {
	lex := &base.Lexicon
	v.words = slices.Grow(v.words, len(lex.Stem))
	v.all.Grow(len(lex.Stem))
	for i, stem := range lex.Stem {
		w := v.intern(lex.Words.At(uint32(i)))
		w.elsewhere, w.baseStem = true, lex.Words.At(stem)
		const settled = 1 << 20 // so many uses that the habit stays as it was
		w.Capital = int(settled * [lexicon.Habits]float64{0, 0.3, 0.65, 1}[lexicon.Trait(lex.Traits[stem]).Habit()])
		w.Lower = settled - w.Capital
		for run, end := base.Links.RunEnds.Span(uint32(i)); run < end; run++ {
			channel := &base.Channels[base.Links.Channel[run]]
			w.inName, w.isTitle = w.inName || channel.Kind.IsName(), w.isTitle || channel.Kind == ranking.WholeName && len(channel.Path) == 0
		}
	}
}

// addPhrasesOf adds the phrases of a base lexicon that some texts have. Their words must be there already.
func (t *terms) addPhrasesOf(base *lexicon.Lexicon, texts []string) {
	var reading lexicon.Reading
	var words []uint32
	for _, text := range texts {
		if text == "" {
			continue
		}
		base.Read(&reading, text)
		for _, mention := range reading.Mentions {
			words = base.AppendWords(words[:0], mention.Term)
			for i, word := range words {
				words[i] = t.ofKey(base.Words.At(word))
			}
			t.Phrase(words)
		}
	}
}

// keepChosen narrows the reaches to some entities, and returns how many times the others reach each node.
func (p *Pool) keepChosen(reaches []*reach, chosen []bool) (others []uint32) {
	others = make([]uint32, p.Graph.Nodes())
	for _, r := range reaches {
		all := *r
		r.nodes, r.ends = nil, make(pack.Ends, len(chosen))
		for entity, isChosen := range chosen {
			if isChosen {
				r.nodes = append(r.nodes, all.of(entity)...)
			} else {
				for _, node := range all.of(entity) {
					others[node]++
				}
			}
			r.ends[entity] = uint32(len(r.nodes))
		}
	}
	return others
}

// countUnlisted spells the nodes that the other entities reach, in the terms that there are, and so tells how rare a name is.
func (p *Pool) countUnlisted(others []uint32) {
	const shards = 16
	extend := func(words []uint32) uint32 {
		term := words[0]
		for _, word := range words[1:] {
			if term == lexicon.Unknown {
				break
			}
			term = p.Lexicon.Extend(term, word)
		}
		return term
	}
	type tally struct {
		aliases  uint32
		lastNode uint32 // plus 1
		isWhole  bool
	}
	tallies := parallel.PerWorker(func() []tally { return make([]tally, p.Lexicon.Terms()) })
	parallel.For(shards, func(worker, shard int) {
		speller, own := speller{word: p.Lexicon.Word, phrase: extend}, tallies[worker]
		for node, end := parallel.Share(len(others), shard, shards); node < end; node++ {
			if others[node] == 0 {
				continue
			}
			for _, s := range speller.spell(p.Graph, uint32(node)) {
				if t := &own[s.term]; t.lastNode != uint32(node)+1 {
					*t = tally{t.aliases + others[node], uint32(node) + 1, t.isWhole || s.IsWhole()}
				}
			}
		}
	})
	p.Unlisted = make([]uint32, p.Lexicon.Terms())
	for _, own := range tallies {
		for term, t := range own {
			if p.Unlisted[term] += t.aliases; t.isWhole {
				p.markWholeName(uint32(term))
			}
		}
	}
}
