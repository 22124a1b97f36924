package expand

import (
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/ranking"
)

// inherit adds a base ranker's words, as it knows them.
func (v *vocabulary) inherit(base *ranking.Ranker) {
	lex := &base.Lexicon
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
				words[i] = t.termOf[t.all.Find(base.Words.At(word))]
			}
			t.Phrase(words)
		}
	}
}
