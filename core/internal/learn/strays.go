package learn

import (
	"math"
	"slices"
	"strings"

	"example.com/takg/core/internal/expand"
	"example.com/takg/core/lexicon"
	"example.com/takg/core/text"
)

// strays makes texts about nothing in the catalogue. A text on another subject has
// the same small words and the same rhythm, but its other words are drawn with
// little regard to how common they are here. So each stray is an example with
// most of its words swapped, the same word always for the same.
func (r round) strays(v *view, baked *baking, examples []example) []string {
	var words []uint32
	var cumulative []float64
	total := 0.0
	for word := range uint32(v.Lexicon.Words.Len()) {
		if u := &v.usages[word]; u.sum() > 0 && !isSmall(baked, word) {
			total += math.Pow(float64(u.sum()), expand.Knob("flat", 0.7))
			words, cumulative = append(words, word), append(cumulative, total)
		}
	}
	var strays []string
	var reading lexicon.Reading
	for i := 0; i < len(examples)/2 && len(words) > 0; i++ {
		source := examples[i].text
		// Other subjects come at every length.
		for parts := int(math.Pow(30, r.random.Float64()*r.random.Float64())); parts > 1 && len(source) < 10000; parts-- {
			source += "\n" + examples[r.random.IntN(len(examples))].text
		}
		baked.Lexicon.ReadWords(&reading, source)
		var stray strings.Builder
		swaps, copied, share := map[uint32]string{}, 0, 0.6+0.4*r.random.Float64()
		for j, token := range reading.List {
			term := reading.Terms[j]
			if term == lexicon.Unknown || isSmall(baked, term) {
				continue
			}
			if _, decided := swaps[term]; !decided {
				swaps[term] = reading.Key(j)
				if r.random.Float64() < share || lexicon.Trait(baked.Lexicon.Traits[term]).Habit() >= 2 || token.Shape == text.Capital {
					at, _ := slices.BinarySearch(cumulative, total*r.random.Float64())
					swaps[term] = spell(&baked.Lexicon, words[at])
				}
			}
			stray.WriteString(source[copied:token.Start])
			stray.WriteString(swaps[term])
			copied = int(token.End)
		}
		strays = append(strays, stray.String()+source[copied:])
	}
	return strays
}

// isSmall reports whether a word is so common that any text in the language would have it.
func isSmall(baked *baking, word uint32) bool {
	return lexicon.Trait(baked.Lexicon.Traits[word]).Commonness() >= 10 && len(baked.Lexicon.Words.At(word)) <= int(expand.Knob("small", 3))
}

// spell writes a word as texts usually do.
func spell(lex *lexicon.Lexicon, word uint32) string {
	key := lex.Words.At(word)
	if lexicon.Trait(lex.Traits[word]).Habit() < 2 {
		return key
	}
	for at := range key {
		if at > 0 {
			return strings.ToUpper(key[:at]) + key[at:]
		}
	}
	return strings.ToUpper(key)
}
