package expand

import (
	"slices"
	"unicode/utf8"

	"example.com/takg/core/graph"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/pack"
	"example.com/takg/internal/runtime/text"
)

// A spelling is one term of a node's names.
type spelling struct {
	term uint32
	Part
}

// spellings lists the terms of each node.
type spellings struct {
	list []spelling
	ends pack.Ends
}

func (s *spellings) of(node uint32) []spelling {
	start, end := s.ends.Span(node)
	return s.list[start:end]
}

// spellNodes makes terms of the names of the nodes that are reached.
func (t *terms) spellNodes(g *graph.Graph, reached []bool) *spellings {
	s := &spellings{ends: make(pack.Ends, g.Nodes())}
	speller := speller{initials: t.initials, word: t.ofKey, phrase: t.Phrase}
	for node, isReached := range reached {
		if isReached {
			s.list = append(s.list, speller.spell(g, uint32(node))...)
		}
		s.ends[node] = uint32(len(s.list))
	}
	return s
}

// A speller spells one node after another.
type speller struct {
	// These give a term, or lexicon.Unknown.
	word     func(key string) uint32
	phrase   func(words []uint32) uint32
	initials map[uint32][]string

	tokens text.Tokens
	found  []spelling
	names  []string
	name   []uint32 // its words
}

// add adds some words of the name.
func (t *speller) add(from, to int) {
	if term := t.phrase(t.name[from:to]); term != lexicon.Unknown {
		t.found = append(t.found, spelling{term, Part{uint8(from), uint8(to - from), uint8(len(t.name) - to)}})
	}
}

// spell lists a node's names and their sub-phrases (Jiang 2018, 6.2): each word,
// and each beginning and ending. Other runs of words are found through those.
func (t *speller) spell(g *graph.Graph, node uint32) []spelling {
	t.found, t.names = t.found[:0], g.AppendNames(t.names[:0], node)
	for _, name := range t.names {
		t.tokens.Split(name)
		count := min(len(t.tokens.List), 255)
		t.name = t.name[:0]
		for i := range count {
			t.name = append(t.name, t.word(t.tokens.Key(i)))
		}
		t.addPieces()
		isCut := func(at int) bool { return at == 0 || at == count || t.tokens.List[at].Before != text.Glued }
		for from := range min(count, lexicon.MaxPhrase) {
			cuts := 0
			for to := from + 1; isCut(from) && to <= min(count, from+lexicon.MaxPhrase); to++ {
				if !isCut(to) {
					continue
				}
				cuts++
				if whole := to-from == count; whole || cuts == 1 || cuts <= longestPart && (from == 0 || to == count) {
					t.add(from, to)
				}
			}
		}
	}
	for _, initials := range t.initials[node] {
		t.found = append(t.found, spelling{t.word(initials), Part{1, 1, 1}})
	}
	// A part of one name that is the whole of another counts once, as the whole.
	wholes := t.name[:0]
	for _, s := range t.found {
		if s.IsWhole() {
			wholes = append(wholes, s.term)
		}
	}
	return slices.DeleteFunc(t.found, func(s spelling) bool { return !s.IsWhole() && slices.Contains(wholes, s.term) })
}

const longestPart = 4

// addPieces adds the runs inside a name that a text may have alone: a model number such as
// "QZ-2000 XR5", a hyphenated word, and short runs of characters in a script without spaces.
func (t *speller) addPieces() {
	for from := range t.name {
		shortest, longest := 2, longestPart
		if first, _ := utf8.DecodeRuneInString(t.tokens.Key(from)); t.tokens.IsUnspaced(from) && first >= firstSyllabic {
			shortest, longest = 1, 2
		} else if t.tokens.IsUnspaced(from) {
			shortest, longest = 3, 3
		}
		for to := from + 1; to <= min(len(t.name), from+longest) && to-from < len(t.name); to++ {
			if to > from+1 && !t.isBound(to-1) {
				break
			} else if to-from >= shortest {
				t.add(from, to)
			}
		}
	}
}

// firstSyllabic begins the scripts in which one character is a syllable or more. In Thai it is only a letter.
const firstSyllabic = 0x2E80

// isBound reports whether a word of the name in t.tokens belongs with the one before it.
func (t *speller) isBound(word int) bool {
	const shortCode = 4
	key, previous, before := t.tokens.Key(word), t.tokens.Key(word-1), t.tokens.List[word].Before
	return before == text.Glued || before == text.Hyphen || before == text.Space && text.HasDigit(key) && (len(previous) <= shortCode || text.HasDigit(previous))
}
