package text

import (
	"maps"
	"slices"
	"strings"
)

// Digits returns word i in digits if it is an English number word or a Roman numeral, and otherwise "".
// The "twenty" of "twenty-one" is "2", so that the two words spell "21".
func (t *Tokens) Digits(i int) string {
	if !mayBeNumeral.Passes(&t.List[i]) {
		return ""
	}
	return t.numeral(i)
}

func (t *Tokens) numeral(i int) string {
	digits := digitsOf[t.Key(i)]
	if len(digits) == 2 && digits[0] > '1' && i+1 < len(t.List) && t.Key(i) != "xx" && len(digitsOf[t.Key(i+1)]) == 1 {
		return digits[:1]
	}
	return digits
}

// Each spelling is followed by its digits.
const numerals = "zero 0 one 1 two 2 three 3 four 4 five 5 six 6 seven 7 eight 8 nine 9 ten 10 eleven 11 twelve 12 thirteen 13 " +
	"fourteen 14 fifteen 15 sixteen 16 seventeen 17 eighteen 18 nineteen 19 twenty 20 thirty 30 forty 40 fifty 50 sixty 60 " +
	"seventy 70 eighty 80 ninety 90 first 1st second 2nd third 3rd fourth 4th fifth 5th sixth 6th seventh 7th eighth 8th " +
	"ninth 9th tenth 10th i 1 ii 2 iii 3 iv 4 v 5 vi 6 vii 7 viii 8 ix 9 x 10 xi 11 xii 12 xiii 13 xiv 14 xv 15 xvi 16 " +
	"xvii 17 xviii 18 xix 19 xx 20"

var mayBeNumeral = SieveOf(slices.Collect(maps.Keys(digitsOf)))

var digitsOf = func() map[string]string {
	digits := map[string]string{}
	for fields := strings.Fields(numerals); len(fields) > 0; fields = fields[2:] {
		digits[fields[0]] = fields[1]
	}
	return digits
}()

// IsUmlautE reports whether a letter is the e of "ae", "oe" or "ue", which German writes for an umlaut.
func IsUmlautE(previous, letter rune) bool {
	return letter == 'e' && (previous == 'a' || previous == 'o' || previous == 'u')
}

// HasDigit reports whether a key has an ASCII digit.
func HasDigit(key string) bool {
	for i := range len(key) {
		if isDigit(key[i]) {
			return true
		}
	}
	return false
}

// IsUnspaced reports whether word i is one character of a script without spaces.
func (t *Tokens) IsUnspaced(i int) bool { return t.List[i].unspaced }

// AroundApostrophe returns the keys on each side of an apostrophe in word i, as in "Ankara'da"
// and "l'Or". Both are "" if it has none, or is an English contraction.
func (t *Tokens) AroundApostrophe(i int) (before, after string) {
	written, key := t.source[t.List[i].Start:t.List[i].End], t.Key(i)
	letters := 0
	for letters < min(len(written), len(key), 3) && isLetter(written[len(written)-1-letters]) {
		letters++
	}
	if letters == 0 || letters == 3 || !strings.ContainsFunc(written, isApostrophe) {
		return "", ""
	}
	switch before, after = key[:len(key)-letters], key[len(key)-letters:]; after {
	case "t", "d", "m", "ll", "re", "ve":
		return "", ""
	}
	return before, after
}
