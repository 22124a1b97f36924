package text

import (
	"unicode"
	"unicode/utf8"

	"example.com/takg/internal/runtime/pack"
)

// splitter is the state of one Split.
type splitter struct {
	*Tokens
	at     int
	next   Token  // what is known so far of the coming word
	script script // of the previous word
}

// Split replaces t with the words of text.
func (t *Tokens) Split(text string) {
	s := t.start(text)
	for s.at < len(text) {
		s.plainWords()
		if s.at < len(text) {
			s.step()
		}
	}
	t.Last = max(s.next.Before, Space)
}

func (t *Tokens) start(text string) splitter {
	t.List, t.keys, t.source = t.List[:0], t.keys[:0], text
	return splitter{Tokens: t, next: Token{Before: Space, Opens: true}}
}

// plainWords takes the commonest case by a short cut: ASCII words, in lower case
// after their first letter, that end at a space or at simple punctuation.
func (s *splitter) plainWords() {
	text := s.source
	for start := s.at; start < len(text) && !s.next.Hashtag; start = s.at {
		for text[start] == ' ' && start+1 < len(text) {
			start++
			s.at, s.next.Before = start, max(s.next.Before, Space)
		}
		first := text[start] | 0x20
		if !isLower(first) {
			return
		}
		hash, end := HashByte(hashSeed, first), start+1
		for ; end < len(text) && isLower(text[end]); end++ {
			hash = HashByte(hash, text[end])
		}
		if end == len(text) {
			return
		}
		after := text[end]
		if after != ' ' && after != ',' && after != '-' && (after != '.' || end-start == 1) {
			return
		}
		s.List = append(s.List, Token{
			Start: int32(start), End: int32(end), Hash: hash, keyStart: inSource, Before: max(s.next.Before, Space), Opens: s.next.Opens,
		})
		if first != text[start] {
			token := &s.List[len(s.List)-1]
			token.Shape, token.keyStart = Capital, int32(len(s.keys))
			s.keys = append(append(s.keys, first), text[start+1:end]...)
			token.keyEnd = int32(len(s.keys))
		}
		s.at, s.next.Before, s.next.Opens, s.script = end+1, Space, false, spaced
		if after != ' ' {
			s.next.Before, s.next.Opens = markOf(rune(after))
		}
	}
}

// step consumes one word or one character between words.
func (s *splitter) step() {
	l, width := s.letterAt(s.at)
	if l.script != notLetter {
		s.word(l.script)
		return
	}
	r := l.r
	if r == '<' && width == 1 {
		if length, breaks := tagAt(s.source[s.at:]); length > 0 {
			s.at, s.next.Before, s.next.Opens = s.at+length, max(s.next.Before, Space), s.next.Opens || breaks
			return
		}
	}
	if word := s.symbolWord(r, width); word != "" {
		s.begin(spaced)
		s.keys = append(s.keys, word...)
		s.at += width
		s.finish(Lower)
		return
	}
	mark, stop := markOf(r)
	if mark == Hyphen && s.next.Before != Glued {
		mark = Comma // a hyphen after a space or another hyphen is a dash
	}
	s.next.Before = max(s.next.Before, mark)
	s.next.Opens = s.next.Opens || stop && !s.isInitial(r)
	s.next.Hashtag = r == '#'
	s.at += width
}

// symbolWord spells the symbols that tell names apart, as in "B&Q", "S21+" and "C#".
func (s *splitter) symbolWord(r rune, width int) string {
	if r == '&' {
		return "and"
	}
	if r != '+' && r != '#' || len(s.List) == 0 || int(s.List[len(s.List)-1].End) != s.at {
		return ""
	}
	last := len(s.List) - 1
	// A version may follow, as in "C++17" and "C#10". In "2+2" and "order#12" the symbol is punctuation.
	takesVersion := r == '+' && s.Key(last) == "plus" || r == '#' && len(s.Key(last)) == 1
	if following, _ := s.letterAt(s.at + width); following.script == spaced && (!takesVersion || !unicode.IsDigit(following.r)) {
		return ""
	}
	if r == '+' {
		return "plus"
	}
	return "sharp"
}

// isInitial reports whether r is the dot in a name such as "Samuel L. Jackson".
func (s *splitter) isInitial(r rune) bool {
	if r != '.' || len(s.List) == 0 {
		return false
	}
	last := s.List[len(s.List)-1]
	return last.End-last.Start == 1 && last.Shape == Capital
}

func (s *splitter) word(script script) {
	s.begin(script)
	capitals, smalls := 0, 0
	for first := true; s.at < len(s.source); first = false {
		l, width := s.letterAt(s.at)
		if !first && !l.attaches && (script != spaced || l.script != spaced) {
			if script == spaced && s.bridge(l.r, width) {
				continue
			}
			break
		}
		if l.capital && s.next.Hashtag && s.startsHump(width, smalls, first) {
			break
		}
		if l.capital {
			capitals++
		} else if l.small {
			smalls++
		}
		s.keys = l.appendTo(s.keys)
		s.at += width
	}
	hashtag := s.next.Hashtag
	s.finish(shapeOf(capitals, smalls))
	s.next.Hashtag = hashtag
	s.skipApostrophe()
}

func shapeOf(capitals, smalls int) Shape {
	switch {
	case capitals > 1 && smalls == 0:
		return Upper
	case capitals > 0:
		return Capital
	case smalls > 0:
		return Lower
	}
	return Caseless
}

// startsHump reports whether the capital at hand starts a new word of a hashtag,
// as in #KnivesOut and #AStarIsBorn, but not #McQueen.
func (s *splitter) startsHump(width, smalls int, first bool) bool {
	following, _ := utf8.DecodeRuneInString(s.source[s.at+width:])
	return !first && (smalls > 0 || unicode.IsLower(following)) && s.source[s.next.Start:s.at] != "Mc"
}

// bridge steps over punctuation inside a word: "don't", "10,000" and "B.C.".
func (s *splitter) bridge(r rune, width int) bool {
	previous, after := s.source[s.at-1], s.at+width
	inside := false
	switch {
	case isApostrophe(r):
		letters := s.runLength(after, isLetter)
		inside = letters == 2 || letters == 1 && s.source[after]|0x20 != 's'
	case r == ',':
		inside = isDigit(previous) && s.runLength(after, isDigit) == 3
	case r == '.':
		lone := s.at-1 == int(s.next.Start) || s.source[s.at-2] == '.'
		inside = lone && isLetter(previous) && s.runLength(after, isLetter) == 1
	}
	if inside {
		s.at = after
	}
	return inside
}

// skipApostrophe consumes a possessive, or the apostrophe of a name such as O'Brien.
func (s *splitter) skipApostrophe() {
	l, width := s.letterAt(s.at)
	if !isApostrophe(l.r) {
		return
	}
	following, _ := s.letterAt(s.at + width)
	if following.r|0x20 == 's' && s.runLength(s.at+width, isLetter) == 1 {
		s.next.Before, s.at = Possessive, s.at+width+1
	} else if following.script == spaced {
		s.next.Before, s.at = Hyphen, s.at+width
	}
}

// runLength counts the ASCII characters of a class at an offset, up to 4.
// It gives 4 too when the word goes on in other letters.
func (s *splitter) runLength(at int, in func(byte) bool) int {
	const enough = 4
	length := 0
	for ; length < enough && at+length < len(s.source) && in(s.source[at+length]); length++ {
	}
	if l, _ := s.letterAt(at + length); l.script == spaced || l.attaches {
		return enough
	}
	return length
}

func (s *splitter) begin(script script) {
	if script == spaced || script != s.script {
		s.next.Before = max(s.next.Before, Space)
	}
	s.script = script
	s.next.Start, s.next.keyStart, s.next.unspaced = int32(s.at), int32(len(s.keys)), script != spaced && script != superscript
}

func (s *splitter) finish(shape Shape) {
	s.next.End, s.next.keyEnd, s.next.Shape = int32(s.at), int32(len(s.keys)), shape
	key := pack.View(s.keys[s.next.keyStart:])
	s.next.Hash, s.next.HasDigit = Hash(key), HasDigit(key)
	s.List = append(s.List, s.next)
	s.next = Token{}
}

func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
