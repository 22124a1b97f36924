package text

import (
	"unicode"
	"unicode/utf8"
)

// splitter is the state of one Split.
type splitter struct {
	*Tokens
	text   string
	at     int
	next   Token  // what is known so far of the coming word
	script script // of the previous word
}

// Split replaces t with the words of text.
func (t *Tokens) Split(text string) {
	t.List, t.keys = t.List[:0], t.keys[:0]
	s := splitter{Tokens: t, text: text, next: Token{Before: Space, Opens: true}}
	for s.at < len(text) {
		s.plainWords()
		if s.at < len(text) {
			s.step()
		}
	}
	t.Last = max(s.next.Before, Space)
}

// plainWords takes the commonest case by a short cut: ASCII words, in lower case
// after their first letter, that end at a space.
func (s *splitter) plainWords() {
	text := s.text
	for start := s.at; start < len(text) && !s.next.Hashtag; start = s.at {
		first := text[start] | 0x20
		if !isLower(first) {
			return
		}
		hash, end := (hashSeed^uint64(first))*hashPrime, start+1
		for ; end < len(text) && isLower(text[end]); end++ {
			hash = (hash ^ uint64(text[end])) * hashPrime
		}
		if end == len(text) || text[end] != ' ' {
			return
		}
		shape, keyStart := Lower, len(s.keys)
		s.keys = append(s.keys, text[start:end]...)
		if first != text[start] {
			shape, s.keys[keyStart] = Capital, first
		}
		s.List = append(s.List, Token{
			Start: int32(start), End: int32(end), Hash: hash, keyStart: int32(keyStart), keyEnd: int32(len(s.keys)),
			Shape: shape, Before: max(s.next.Before, Space), Opens: s.next.Opens,
		})
		s.at, s.next.Before, s.next.Opens, s.script = end+1, Space, false, spaced
	}
}

// step consumes one word or one character between words.
func (s *splitter) step() {
	r, width := s.runeAt(s.at)
	if script := scriptAt(r); script != notLetter {
		s.word(script)
		return
	}
	if word := s.symbolWord(r); word != "" {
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
func (s *splitter) symbolWord(r rune) string {
	if r == '&' {
		return "and"
	}
	if r != '+' && r != '#' || len(s.List) == 0 || int(s.List[len(s.List)-1].End) != s.at {
		return ""
	}
	if following, _ := s.runeAt(s.at + 1); scriptAt(following) != notLetter {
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
	for first := true; s.at < len(s.text); first = false {
		r, width := s.runeAt(s.at)
		if !first && !attaches(r) && (script != spaced || scriptAt(r) != spaced) {
			if script == spaced && s.bridge(r, width) {
				continue
			}
			break
		}
		capital := unicode.IsUpper(r)
		if capital && s.next.Hashtag && s.startsHump(width, smalls, first) {
			break
		}
		if capital {
			capitals++
		} else if unicode.IsLower(r) {
			smalls++
		}
		s.appendRune(r)
		s.at += width
	}
	hashtag := s.next.Hashtag
	s.finish(shapeOf(capitals, smalls))
	s.next.Hashtag = hashtag
	s.skipApostrophe()
}

func (s *splitter) appendRune(r rune) {
	if r >= utf8.RuneSelf {
		s.keys = appendFolded(s.keys, r, s.text[s.at:])
	} else {
		s.keys = append(s.keys, byte(r)|0x20) // digits have this bit already
	}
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
	following, _ := s.runeAt(s.at + width)
	return !first && (smalls > 0 || unicode.IsLower(following)) && s.text[s.next.Start:s.at] != "Mc"
}

// bridge steps over punctuation inside a word: "don't", "10,000" and "B.C.".
func (s *splitter) bridge(r rune, width int) bool {
	previous, after := s.text[s.at-1], s.at+width
	inside := false
	switch {
	case isApostrophe(r):
		letters := s.runLength(after, isLetter)
		inside = letters == 2 || letters == 1 && s.text[after]|0x20 != 's'
	case r == ',':
		inside = isDigit(previous) && s.runLength(after, isDigit) == 3
	case r == '.':
		lone := s.at-1 == int(s.next.Start) || s.text[s.at-2] == '.'
		inside = lone && isLetter(previous) && s.runLength(after, isLetter) == 1
	}
	if inside {
		s.at = after
	}
	return inside
}

// skipApostrophe consumes a possessive, or the apostrophe of a name such as O'Brien.
func (s *splitter) skipApostrophe() {
	r, width := s.runeAt(s.at)
	if !isApostrophe(r) {
		return
	}
	following, _ := s.runeAt(s.at + width)
	if following|0x20 == 's' && s.runLength(s.at+width, isLetter) == 1 {
		s.next.Before, s.at = Possessive, s.at+width+1
	} else if scriptAt(following) == spaced {
		s.next.Before, s.at = Hyphen, s.at+width
	}
}

// runLength counts the ASCII characters of a class at an offset, up to 4.
// It gives 4 too when the word goes on in other letters.
func (s *splitter) runLength(at int, in func(byte) bool) int {
	const enough = 4
	length := 0
	for ; length < enough && at+length < len(s.text) && in(s.text[at+length]); length++ {
	}
	if r, _ := s.runeAt(at + length); scriptAt(r) == spaced || attaches(r) {
		return enough
	}
	return length
}

func (s *splitter) begin(script script) {
	if script == spaced || script != s.script {
		s.next.Before = max(s.next.Before, Space)
	}
	s.script = script
	s.next.Start, s.next.keyStart = int32(s.at), int32(len(s.keys))
}

func (s *splitter) finish(shape Shape) {
	s.next.End, s.next.keyEnd, s.next.Shape = int32(s.at), int32(len(s.keys)), shape
	s.List = append(s.List, s.next)
	s.List[len(s.List)-1].Hash = Hash(s.Key(len(s.List) - 1))
	s.next = Token{}
}

func (s *splitter) runeAt(at int) (r rune, width int) { return utf8.DecodeRuneInString(s.text[at:]) }

// scriptAt is scriptOf with a short cut for ASCII.
func scriptAt(r rune) script {
	if r >= utf8.RuneSelf {
		return scriptOf(r)
	}
	if isLetter(byte(r)) || isDigit(byte(r)) {
		return spaced
	}
	return notLetter
}

func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
