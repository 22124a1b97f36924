// Package vocab gathers the words of a body of texts, for whatever builds a lexicon from them.
package vocab

import (
	"maps"
	"slices"
	"strings"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/text"
)

// A Word is a key with what the texts show of its use.
type Word struct {
	Key            string
	Uses           int
	Lower, Capital int // its uses in mid-sentence
}

// A Vocabulary numbers words in the order that they are met. Its zero value is ready.
type Vocabulary struct {
	Words  []Word
	byHash map[uint64]uint32 // as in a lexicon, a word is known by its hash alone
}

// Find returns a key's number, or lexicon.Unknown.
func (v *Vocabulary) Find(key string) uint32 {
	if word, known := v.byHash[text.Hash(key)]; known {
		return word
	}
	return lexicon.Unknown
}

// Add returns a key's number, and adds the key if it is new.
func (v *Vocabulary) Add(key string) uint32 {
	hash := text.Hash(key)
	if word, known := v.byHash[hash]; known {
		return word
	}
	return v.insert(key, hash)
}

// Grow makes room for more words.
func (v *Vocabulary) Grow(more int) {
	byHash := make(map[uint64]uint32, len(v.Words)+more)
	maps.Copy(byHash, v.byHash)
	v.byHash, v.Words = byHash, slices.Grow(v.Words, more)
}

func (v *Vocabulary) insert(key string, hash uint64) uint32 {
	if v.byHash == nil {
		v.byHash = map[uint64]uint32{}
	}
	word := uint32(len(v.Words))
	v.byHash[hash], v.Words = word, append(v.Words, Word{Key: strings.Clone(key)})
	return word
}

// A Span is how far a phrase may run in a stream.
type Span uint8

// The spans. All but WholeText are for a model that will be published, so they also leave out private words.
const (
	WholeText Span = iota // a stream has one word for each token
	Sentence
	Clause
)

// longestWord is the most bytes in a word that a model may hold. Longer ones are codes and keys.
const longestWord = 64

// Read counts the words of some texts, and returns each as a stream: the numbers
// of its words, with lexicon.Unknown wherever a phrase cannot go on.
func (v *Vocabulary) Read(texts []string, span Span) (streams [][]uint32) {
	// Each worker counts a share by itself. Merged in order, they give what one would.
	streams, parts := make([][]uint32, len(texts)), make([]Vocabulary, parallel.Workers())
	parallel.For(len(parts), func(_, part int) {
		var tokens text.Tokens
		var own Vocabulary
		for i, end := parallel.Share(len(texts), part, len(parts)); i < end; i++ {
			streams[i] = own.read(&tokens, texts[i], span)
		}
		parts[part] = own
	})
	for part := range parts {
		start, end := parallel.Share(len(texts), part, len(parts))
		v.merge(parts[part], streams[start:end])
	}
	return streams
}

func (v *Vocabulary) read(tokens *text.Tokens, source string, span Span) []uint32 {
	tokens.Split(source)
	room := len(tokens.List)
	if span != WholeText {
		tokens.MarkPrivate(source)
		room += room / 4
	}
	stream := make([]uint32, 0, room)
	for i := range tokens.List {
		token := &tokens.List[i]
		if span != WholeText {
			private := token.Private || len(tokens.Key(i)) > longestWord
			if private || token.Opens || span == Clause && token.Before > text.Possessive {
				stream = append(stream, lexicon.Unknown)
			}
			if private {
				continue
			}
		}
		number, known := v.byHash[token.Hash]
		if !known {
			number = v.insert(tokens.Key(i), token.Hash)
		}
		stream = append(stream, number)
		word := &v.Words[number]
		if word.Uses++; !token.Opens {
			word.See(token.Shape)
		}
	}
	return stream
}

// See counts the case of one use in mid-sentence.
func (w *Word) See(shape text.Shape) {
	if shape == text.Lower {
		w.Lower++
	} else if shape.HasCase() {
		w.Capital++
	}
}

// merge adds another vocabulary's counts, and renumbers its streams.
func (v *Vocabulary) merge(other Vocabulary, streams [][]uint32) {
	if len(v.Words) == 0 {
		*v = other
		return
	}
	numbers := make([]uint32, len(other.Words))
	for i, more := range other.Words {
		numbers[i] = v.Add(more.Key)
		w := &v.Words[numbers[i]]
		w.Uses, w.Lower, w.Capital = w.Uses+more.Uses, w.Lower+more.Lower, w.Capital+more.Capital
	}
	Renumber(streams, numbers)
}

// Renumber replaces each word in some streams by its new number, such as its term.
func Renumber(streams [][]uint32, numbers []uint32) {
	for _, stream := range streams {
		for i, word := range stream {
			if word != lexicon.Unknown {
				stream[i] = numbers[word]
			}
		}
	}
}
