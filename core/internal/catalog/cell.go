package catalog

import (
	"iter"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/takg/core/value"
)

// clean removes the differences that a reader cannot see between two spellings of a name.
func clean(cell string) string {
	if isPlain(cell) {
		return cell
	}
	words := strings.FieldsFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
	return norm.NFC.String(strings.Join(words, " "))
}

// isPlain reports whether a cell is printable ASCII with single spaces between its words.
func isPlain(cell string) bool {
	last := byte(' ')
	for _, c := range []byte(cell) {
		if c < ' ' || c > '~' || c == ' ' && last == ' ' {
			return false
		}
		last = c
	}
	return last != ' '
}

// cellAt is a clean cell of a row, or "" when the table has no such column.
func cellAt(row []string, column int) string {
	if column < 0 {
		return ""
	}
	return clean(row[column])
}

// values yields the values that a cell lists.
func (in Inputs) values(cell string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for part := range strings.SplitSeq(cell, in.Separator) {
			if part = clean(part); !value.IsMissing(part) && !yield(part) {
				return
			}
		}
	}
}

var (
	emailAddress = regexp.MustCompile(`[^\s@]@[^\s@]+\.\pL{2}`)
	phoneNumber  = regexp.MustCompile(`^\+?\(?(\d[ ()./-]{0,2}){7,15}( ?(x|ext\.?) ?\d+)?$`)
)

// isAddress reports whether a value is a way to reach someone or something:
// an email address, a phone number or a URL. No text is recognised by one, and a model gets published.
func isAddress(value string) bool {
	switch {
	case strings.Contains(value, "://"), strings.HasPrefix(value, "www."):
		return true
	case strings.Contains(value, "@"):
		return emailAddress.MatchString(value)
	}
	const shortestPhone = 8
	return len(value) >= shortestPhone && strings.IndexByte("+(0123456789", value[0]) >= 0 &&
		strings.ContainsAny(value, "+ (.-") && phoneNumber.MatchString(value) && !yearRange.MatchString(value)
}

var yearRange = regexp.MustCompile(`^(1\d|20)\d\d ?- ?(1\d|20)\d\d$`)
