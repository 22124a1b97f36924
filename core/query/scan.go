package query

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A SyntaxError says where a query stops making sense.
type SyntaxError struct {
	Line    int    `json:"line"`   // from 1
	Column  int    `json:"column"` // from 1, in characters
	Message string `json:"message"`
}

func (e *SyntaxError) Error() string {
	if e.Line > 1 {
		return fmt.Sprintf("%v at line %d, column %d: %s", ErrSyntax, e.Line, e.Column, e.Message)
	}
	return fmt.Sprintf("%v at column %d: %s", ErrSyntax, e.Column, e.Message)
}

func (e *SyntaxError) Unwrap() error { return ErrSyntax }

type kind uint8

const (
	endOfQuery kind = iota
	mark            // one character of punctuation
	variable
	bare // a name or a keyword
	quoted
	iri
)

type token struct {
	kind       kind
	text       string // without its ?, quotes or angle brackets
	start, end int
}

func (t token) isName() bool { return t.kind >= bare }

// is reports whether the token is a certain mark or keyword.
func (t token) is(text string) bool {
	return (t.kind == mark || t.kind == bare) && len(t.text) == len(text) && strings.EqualFold(t.text, text)
}

// A scanner holds a query's current token. It fails by panicking with a *SyntaxError.
type scanner struct {
	source          string
	token, previous token
}

func (s *scanner) fail(offset int, message string) {
	before := s.source[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	panic(&SyntaxError{1 + strings.Count(before, "\n"), 1 + utf8.RuneCountInString(line), message})
}

func (s *scanner) expected(what string) {
	found := "the query ends"
	if s.token.kind != endOfQuery {
		found = fmt.Sprintf("found %.40q", s.source[s.token.start:s.token.end])
	}
	s.fail(s.token.start, "expected "+what+", but "+found)
}

// take returns the current token, and moves on.
func (s *scanner) take() token {
	s.previous, s.token = s.token, s.peek()
	return s.previous
}

// accept moves past a mark or a keyword, if it is there.
func (s *scanner) accept(text string) bool {
	found := s.token.is(text)
	if found {
		s.take()
	}
	return found
}

func (s *scanner) require(text string) {
	if !s.accept(text) {
		s.expected(`"` + text + `"`)
	}
}

// peek returns the token after the current one.
func (s *scanner) peek() token {
	rest := strings.TrimLeftFunc(s.source[s.token.end:], unicode.IsSpace)
	for strings.HasPrefix(rest, "#") {
		_, rest, _ = strings.Cut(rest, "\n")
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
	}
	start := len(s.source) - len(rest)
	if rest == "" {
		return token{endOfQuery, "", start, start}
	}
	switch rest[0] {
	case '"', '\'':
		return s.quotation(start)
	case '<':
		text, _, closed := strings.Cut(rest[1:], ">")
		if !closed {
			s.fail(start, `this "<" has no ">"`)
		}
		return token{iri, text, start, start + len(text) + 2}
	case '?', '$':
		if length := wordLength(rest[1:], ""); length > 0 {
			return token{variable, rest[1 : 1+length], start, start + 1 + length}
		}
	}
	if length := wordLength(rest, ".:-'&%"); length > 0 {
		return token{bare, rest[:length], start, start + length}
	}
	_, width := utf8.DecodeRuneInString(rest)
	return token{mark, rest[:width], start, start + width}
}

// wordLength measures the word that text starts with. Some marks may be part of it, but a point never ends it.
func wordLength(text, marks string) (length int) {
	for at, r := range text {
		if r != '_' && !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) && (!strings.ContainsRune(marks, r) || r == '.' && at == 0) {
			break
		}
		if r != '.' {
			length = at + utf8.RuneLen(r)
		}
	}
	return length
}

// quotation reads a name in quotes, in which \ escapes the next character. A language tag may follow, and is not used.
func (s *scanner) quotation(start int) token {
	var text []byte
	for at := start + 1; at < len(s.source); at++ {
		if s.source[at] == s.source[start] {
			if at++; strings.HasPrefix(s.source[at:], "@") {
				at += 1 + wordLength(s.source[at+1:], "-")
			}
			return token{quoted, string(text), start, at}
		}
		if s.source[at] == '\\' && at+1 < len(s.source) {
			at++
		}
		text = append(text, s.source[at])
	}
	s.fail(start, "this quotation is not closed")
	return token{}
}
