package text

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	longNumber = 5 // digits in one word, such as an order number or a postcode
	longSeries = 7 // digits in consecutive numbers, such as a phone or card number
)

// MarkPrivate flags the words of email addresses, @handles, URLs' queries and long numbers in
// the text that was just split. Whatever learns words from texts must skip them.
func (t *Tokens) MarkPrivate(text string) {
	if strings.ContainsAny(text, "@＠%&=/[(") {
		t.markChains(func(i int) bool {
			gap := t.gapBefore(text, i)
			return gap != " " && !strings.ContainsAny(gap, " \t\n\r") || t.spellsAddress(text, i) || t.spellsAddress(text, i-1)
		},
			func(from, to int) int { return t.privateInAddress(text, from, to) })
	}
	if !bytes.ContainsFunc(t.keys, unicode.IsDigit) {
		return
	}
	t.markChains(func(i int) bool { return t.digits(i-1) > 0 && t.digits(i) > 0 && len(t.gapBefore(text, i)) <= 3 },
		func(from, to int) int {
			total, longest := 0, 0
			for i := from; i < to; i++ {
				total, longest = total+t.digits(i), max(longest, t.digits(i))
			}
			if total >= longSeries || longest >= longNumber {
				return from
			}
			return to
		})
}

// privateInAddress returns the first private word of a chain without spaces, or its end.
func (t *Tokens) privateInAddress(text string, from, to int) int {
	query, inURL := to, false
	for i := from; i < to; i++ {
		gap := t.gapBefore(text, i)
		if i == from && gap == " " {
			gap = ""
		} else if i == from {
			gap = gap[strings.LastIndexAny(gap, " \t\n\r")+1:]
		}
		// An address that was escaped twice leaves its code at the start of the next word.
		twice := strings.HasSuffix(gap, "%25") && strings.HasPrefix(t.Key(i), "40") || t.Key(i) == "commat"
		for at := 0; at < len(gap); {
			r, width := decodeAt(gap[at:])
			if r == '@' || r == '＠' {
				return from
			}
			if inURL && (r == '?' || r == '#' || r == ';') {
				query = min(query, i)
			} else if r == '=' && i > from {
				query = min(query, i-1)
			}
			at, inURL = at+width, inURL || r == '/'
		}
		if twice || t.spellsAddress(text, i) {
			return from
		}
	}
	return query
}

// spellsAddress reports whether word i is the "at" or the "dot" of "jo [at] mail (dot) example".
func (t *Tokens) spellsAddress(text string, i int) bool {
	return t.List[i].Before == Bracket && (t.Key(i) == "at" || t.Key(i) == "dot") && t.After(i) == Bracket && strings.ContainsAny(t.gapBefore(text, i), "[(")
}

// markChains divides the words into chains, and flags each from its first private word on.
func (t *Tokens) markChains(continues func(i int) bool, firstPrivate func(from, to int) int) {
	for from, to := 0, 1; from < len(t.List); from, to = to, to+1 {
		for to < len(t.List) && continues(to) {
			to++
		}
		for i := firstPrivate(from, to); i < to; i++ {
			t.List[i].Private = true
		}
	}
}

func (t *Tokens) gapBefore(text string, i int) string {
	if i == 0 {
		return text[:t.List[0].Start]
	}
	return text[t.List[i-1].End:t.List[i].Start]
}

func (t *Tokens) digits(i int) (count int) {
	key := t.Key(i)
	if !t.List[i].HasDigit && len(key) == utf8.RuneCountInString(key) {
		return 0
	}
	for _, r := range key {
		if unicode.IsDigit(r) {
			count++
		}
	}
	return count
}
