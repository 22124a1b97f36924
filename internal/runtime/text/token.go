// Package text splits a text into words, and folds each word into the key that
// it is matched by. It is the only tokeniser: training and scoring both use it.
package text

import "example.com/takg/internal/runtime/pack"

// A Shape is how a word is capitalised.
type Shape uint8

// The shapes of a word.
const (
	Lower    Shape = iota // "nolan"
	Capital               // "Nolan"
	Upper                 // "NOLAN"
	Caseless              // "300", or a script without capitals
)

// HasCase reports whether the word's script has capitals.
func (s Shape) HasCase() bool { return s != Caseless }

// A Mark is the most telling punctuation between two words.
type Mark uint8

// The marks, from the least telling to the most.
const (
	Glued      Mark   = iota // nothing: the next character of a script without spaces
	Space                    // white space, or a change of script
	Hyphen                   // - / _ or an apostrophe inside a name
	Possessive               // 's
	Comma                    // , ; and dashes
	Colon                    // :
	Bracket                  // ( ) [ ]
	Quote                    // " “ ” « » 「 」 and the like
	Marks      = iota        // the number of marks
)

// A Token is one word of a text.
type Token struct {
	Hash       uint64
	Start, End int32 // byte offsets into the text, less any possessive
	keyStart   int32 // in keys, or inSource
	keyEnd     int32
	Shape      Shape
	Before     Mark // what stands between the previous word and this one
	Opens      bool // the word opens a sentence
	Hashtag    bool // the word is part of a #hashtag
	HasDigit   bool // an ASCII one
	Private    bool // set by MarkPrivate
	unspaced   bool
}

// Continues reports whether only a space or a hyphen parts the word from the one before.
func (t *Token) Continues() bool { return t.Before <= Hyphen && !t.Opens }

// Tokens holds the words of one text. Its zero value is ready, and it reuses its
// memory from one Split to the next.
type Tokens struct {
	List []Token
	Last Mark // what follows the last word

	source string
	keys   []byte
	recent *recentLetters
}

// inSource marks a word that is its own key.
const inSource = -1

// Key returns word i without its accents, capitals or possessive. The string is
// valid until the next Split.
func (t *Tokens) Key(i int) string {
	token := &t.List[i]
	if token.keyStart == inSource {
		return t.source[token.Start:token.End]
	}
	return pack.View(t.keys[token.keyStart:token.keyEnd])
}

// After returns the mark that follows word i.
func (t *Tokens) After(i int) Mark {
	if i+1 < len(t.List) {
		return t.List[i+1].Before
	}
	return t.Last
}

// Hash is FNV-1a, which a Token carries for its key.
func Hash(key string) uint64 { return HashOn(hashSeed, key) }

// HashOn returns the hash of a key that begins with what gave hash, and goes on with key.
func HashOn(hash uint64, key string) uint64 {
	for i := range len(key) {
		hash = HashByte(hash, key[i])
	}
	return hash
}

// HashByte is HashOn for one byte.
func HashByte(hash uint64, b byte) uint64 { return (hash ^ uint64(b)) * hashPrime }

const hashSeed, hashPrime = 14695981039346656037, 1099511628211

// A Sieve rules out, by their hashes, most of the words that are not in a short list.
type Sieve [2048]bool

// SieveOf returns the sieve that some keys pass.
func SieveOf(keys []string) (s Sieve) {
	for _, key := range keys {
		s[Hash(key)%uint64(len(s))] = true
	}
	return s
}

// Passes reports whether a word may be in the list.
func (s *Sieve) Passes(word *Token) bool { return s[word.Hash%uint64(len(s))] }
