package expand

import (
	"cmp"
	"unicode/utf8"

	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/vocab"
)

// joinInflections returns, for each word, the most used word with the same stem.
// The model stores the outcome, so scoring needs no stemmer.
func joinInflections(words []*word, indexOf func(key string) uint32) []uint32 {
	heads, _ := vocab.GroupByStem(len(words), func(i int) string { return stemOf(words[i]) }, func(a, b int) bool { return words[a].outranks(words[b]) })
	joined := make([]uint32, len(words))
	for i, w := range words {
		switch base := cmp.Or(w.baseStem, words[heads[i]].baseStem); base {
		case "":
			joined[i] = heads[i]
		case w.Key:
			joined[i] = uint32(i)
		default:
			joined[i] = indexOf(base)
		}
	}
	for i, w := range words {
		if name, found := inflectedName(w, words, indexOf); found && joined[i] == uint32(i) {
			joined[i] = joined[name]
		}
	}
	for i := range joined {
		joined[i] = joined[joined[i]]
	}
	return joined
}

func (w *word) outranks(other *word) bool {
	if inherited := w.baseStem != ""; inherited != (other.baseStem != "") {
		return inherited
	}
	return w.Uses > other.Uses
}

// stemOf leaves English proper nouns alone, since Williams is not William, and
// words that name an entity, since "wonderfully" is not Wonder.
func stemOf(w *word) string {
	if forms := formsOf(w.Key); forms != nil {
		return forms[0]
	}
	if vocab.IsCyrillic(w.Key) || w.habit() < 2 && !w.isTitle && len(w.Key) > 3 {
		return vocab.Stem(w.Key)
	}
	return "=" + w.Key
}

// findStopTerms marks the stop words, and the phrases that have no other words.
// A large corpus shows them to be common, but a small one cannot.
func findStopTerms(lex *lexicon.Lexicon) []bool {
	stop := make([]bool, 0, lex.Terms())
	for word := range uint32(lex.Words.Len()) {
		stop = append(stop, vocab.IsStopWord(lex.Words.At(word)))
	}
	for phrase, prefix := range lex.Prefix {
		stop = append(stop, stop[prefix] && stop[lex.Suffix[phrase]])
	}
	return stop
}

// inflectedName finds the name that a proper noun is a case of, as in "Nolans" or "Ноланом".
func inflectedName(w *word, words []*word, indexOf func(key string) uint32) (name uint32, found bool) {
	if w.inName || w.baseStem != "" {
		return 0, false
	}
	stem := w.Key
	for range 2 {
		last, width := utf8.DecodeLastRuneInString(stem)
		if stem = stem[:len(stem)-width]; last != 's' && last < utf8.RuneSelf || utf8.RuneCountInString(stem) < 4 {
			break
		}
		if name = indexOf(stem); name != lexicon.Unknown && words[name].inName && (w.habit() >= 2 || words[name].isTitle) {
			return name, true
		}
	}
	return 0, false
}
