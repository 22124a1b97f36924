package learn

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/text"
)

// A negativeMaker makes texts about nothing in the catalogue. A text on another
// subject has the same small words and the same rhythm, but its other words are
// drawn with little regard to how common they are here, and it dwells on a few.
// So a negative is an example with its names, its jargon and some other words swapped.
type negativeMaker struct {
	*view
	lex            *lexicon.Lexicon
	random         *rand.Rand
	common, proper urn
	everyday       urn // the words that say least of any entity
	reading        lexicon.Reading
}

// An urn draws words in proportion to their weights.
type urn struct {
	words      []uint32
	cumulative []float64
	total      float64
}

func (u *urn) add(word uint32, weight float64) {
	u.total += weight
	u.words, u.cumulative = append(u.words, word), append(u.cumulative, u.total)
}

func (u *urn) draw(random *rand.Rand) uint32 {
	at, _ := slices.BinarySearch(u.cumulative, u.total*random.Float64())
	return u.words[at]
}

// flatness is the power of its count that a word is drawn by.
const flatness = 0.45

func newNegativeMaker(v *view, random *rand.Rand) *negativeMaker {
	m := &negativeMaker{view: v, lex: v.PlainLexicon(), random: random}
	for word := range uint32(v.Lexicon.Words.Len()) {
		u := &v.usages[word]
		if u.sum() > 0 && (m.isSmall(word) || u.commonness >= 7 && u.topicality <= 5 && m.urnFor(word) == &m.common) {
			m.everyday.add(word, float64(u.sum()))
		}
		if uses := u.sum(); uses > 0 && !m.isSmall(word) {
			m.urnFor(word).add(word, portable.Pow(float64(uses), flatness))
		}
	}
	return m
}

func (m *negativeMaker) negatives(examples []example) (negatives []example) {
	for _, x := range examples {
		// Other subjects come at every length.
		source := x.text
		for parts := int(portable.Pow(30, m.random.Float64()*m.random.Float64())); parts > 1 && len(source) < 3000; parts-- {
			source += "\n" + examples[m.random.IntN(len(examples))].text
		}
		negatives = append(negatives, example{text: m.swapWords(source, false), entity: noEntity})
	}
	return negatives
}

// reworded returns the examples with their names kept, and other words swapped.
// They stand for people who write unlike the training texts, and still say what they mean.
func (m *negativeMaker) reworded(examples []example) (reworded []example) {
	for _, x := range examples {
		reworded = append(reworded, example{text: m.swapWords(x.text, true), entity: x.entity, others: x.others})
	}
	return reworded
}

// filler returns up to four everyday words.
func (m *negativeMaker) filler() string {
	var words []string
	for range m.random.IntN(5) * min(len(m.everyday.words), 1) {
		words = append(words, m.lex.Words.At(m.everyday.draw(m.random)))
	}
	return strings.Join(words, " ")
}

// dwelling is how often a negative returns to a word that it has used.
const dwelling = 0.3

// likeness is how far negatives can stand for real texts on other subjects, from 0 to 1.
// Drawn from a small vocabulary, or made from texts of a few words, they are mostly the true texts over again.
func (m *negativeMaker) likeness() float64 {
	const everydayWords, fewWords, ofFewWords = 1500, 15, 0.2
	likeness := float64(len(m.common.words)) / float64(len(m.common.words)+everydayWords)
	if m.total.words < fewWords*m.total.texts {
		return likeness * ofFewWords
	}
	return likeness
}

// jargon is the commonness from which a word, such as "film", belongs to the subject.
const jargon = 11

const noEntity = math.MaxUint32

func (m *negativeMaker) swapWords(source string, keepNames bool) string {
	m.lex.ReadWords(&m.reading, source)
	var negative strings.Builder
	var drawn []string
	swaps, copied, share := map[uint32]string{}, 0, 0.1+0.3*m.random.Float64()
	for i, token := range m.reading.List {
		term := m.reading.Terms[i]
		if term == lexicon.Unknown || m.isSmall(term) || keepNames && token.Shape != text.Lower {
			continue
		}
		from := m.urnFor(term)
		if _, decided := swaps[term]; !decided {
			switch {
			case len(from.words) == 0 || token.Shape == text.Lower && m.usages[term].commonness < jargon && m.random.Float64() > share:
				swaps[term] = m.reading.Key(i)
			case len(drawn) > 0 && m.random.Float64() < dwelling:
				swaps[term] = drawn[m.random.IntN(len(drawn))]
			default:
				swaps[term] = m.lex.Words.At(from.draw(m.random))
				drawn = append(drawn, swaps[term])
			}
		}
		word := swaps[term]
		if _, width := utf8.DecodeRuneInString(word); token.Shape == text.Capital {
			word = strings.ToUpper(word[:width]) + word[width:]
		}
		negative.WriteString(source[copied:token.Start] + word)
		copied = int(token.End)
	}
	return negative.String() + source[copied:]
}

func (m *negativeMaker) urnFor(word uint32) *urn {
	if lexicon.Trait(m.lex.Traits[word]).Habit() >= 2 {
		return &m.proper
	}
	return &m.common
}

// isSmall reports whether any text in the language would have the word.
func (m *negativeMaker) isSmall(word uint32) bool {
	return m.IsStop[word] || m.usages[word].commonness >= 12 && utf8.RuneCountInString(m.lex.Words.At(word)) <= 3
}
