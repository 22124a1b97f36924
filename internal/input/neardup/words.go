package neardup

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/takg/internal/parallel"
)

// A word is a hash, whose lowest bits say what kind of word it is.
type word uint32

const (
	hasDigit  word = 1 << iota
	ideograph      // one character of a script without spaces, which counts as half a word

	kindBits = 2
)

// A corpus holds the words of some texts, end to end.
type corpus struct {
	words  []word
	wholes []passage // of each text
	parts  []passage // in the order of their texts
}

// A passage is a text, one of its lines, or a quotation in it.
type passage struct {
	start, end uint32 // in the words of its text's corpus
	hash       uint64
	text       int32
	quoted     bool
}

// corpusTexts is how many texts make a corpus, which one processor reads.
const corpusTexts = 1024

// corpora hold all the texts in order.
type corpora []corpus

func readCorpora(ctx context.Context, texts []string) corpora {
	all := make(corpora, (len(texts)+corpusTexts-1)/corpusTexts)
	scratch := make([][]word, parallel.Workers())
	parallel.For(len(all), func(worker, i int) {
		first := i * corpusTexts
		own := texts[first:min(first+corpusTexts, len(texts))]
		c := corpus{words: scratch[worker][:0], wholes: make([]passage, 0, len(own))}
		for j := 0; j < len(own) && ctx.Err() == nil; j++ {
			c.add(int32(first+j), own[j])
		}
		scratch[worker], c.words = c.words, slices.Clone(c.words)
		all[i] = c
	})
	return all
}

func (c corpora) wordsOf(p passage) []word { return c[p.text/corpusTexts].words[p.start:p.end] }

// add appends a text's words, without its tags, and its passages.
func (c *corpus) add(index int32, text string) {
	start := len(c.words)
	addPart := func(from, to int, quoted bool) {
		if length(c.words[from:to]) >= shortestQuotation {
			c.parts = append(c.parts, c.passage(index, from, to, quoted))
		}
	}
	quotation, isForwarded := -1, false
	hasLines := strings.Contains(text, "\n")
	for line := range strings.Lines(text) {
		from, line := len(c.words), strings.TrimSpace(line)
		isQuoted := isForwarded || strings.HasPrefix(line, ">")
		if isQuoted && quotation < 0 {
			quotation = from
		} else if !isQuoted && quotation >= 0 {
			addPart(quotation, from, true)
			quotation = -1
		}
		if hasLines && opensQuotation(line) {
			isForwarded = true
			continue
		}
		if isQuoted && isMailHeader(line) {
			continue
		}
		if c.words = appendWords(c.words, withoutTags(line)); hasLines && !isQuoted {
			addPart(from, len(c.words), false)
		}
	}
	if quotation > start {
		addPart(quotation, len(c.words), true)
	}
	if len(c.words) == start { // it is all tags or symbols, and they tell it apart
		c.words = append(c.words, hashOf(text))
	}
	c.wholes = append(c.wholes, c.passage(index, start, len(c.words), false))
}

func (c *corpus) passage(text int32, start, end int, quoted bool) passage {
	return passage{uint32(start), uint32(end), hashWords(c.words[start:end]), text, quoted}
}

// length counts words.
func length(words []word) int {
	halves := 2 * len(words)
	for _, w := range words {
		halves -= int(w & ideograph / ideograph)
	}
	return halves / 2
}

func hashWords(words []word) (hash uint64) {
	for _, w := range words {
		hash = (hash ^ hash>>29 ^ uint64(w)) * 0x9E3779B97F4A7C15
	}
	return hash
}

// FNV-1a's constants.
const (
	hashStart = 2166136261
	hashPrime = 16777619
)

func hashOf(text string) word {
	hash := word(hashStart)
	for _, r := range text {
		hash = (hash ^ word(r)) * hashPrime
	}
	return hash << kindBits
}

// appendWords cuts text at anything but letters and digits, and ignores letter case.
func appendWords(words []word, text string) []word {
	hash, kind := word(hashStart), word(0)
	for _, r := range text {
		isIdeograph := false
		switch {
		case 'a' <= r|0x20 && r|0x20 <= 'z':
			hash = (hash ^ word(r|0x20)) * hashPrime
			continue
		case '0' <= r && r <= '9':
			hash, kind = (hash^word(r))*hashPrime, hasDigit
			continue
		case r < utf8.RuneSelf:
		case r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			isIdeograph = true
		case unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			hash = (hash ^ word(unicode.ToLower(unicode.ToUpper(r)))) * hashPrime
			continue
		}
		if hash != hashStart {
			words, hash, kind = append(words, (hash^hash>>30)<<kindBits|kind), hashStart, 0
		}
		if isIdeograph {
			words = append(words, word(r)*hashPrime<<kindBits|ideograph)
		}
	}
	if hash != hashStart {
		words = append(words, (hash^hash>>30)<<kindBits|kind)
	}
	return words
}
