package private

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A style is how much a value reads like running text.
type style uint8

const (
	term     style = iota // a name, a title, a keyword, or a list of them
	phrase                // it is prose if its column has many like it
	sentence              // it is prose wherever it stands
)

// These lengths, in words, keep the keywords, awards and ingredients of the film and ice-cream catalogues.
const (
	wordsInTerm     = 3
	wordsInPhrase   = 6
	wordsInSentence = 14
)

// clauseWords are pronouns and auxiliary verbs, which a name rarely has in lower case.
var clauseWords = words(`is are was were has have had will would should must not do don't does didn't isn't won't can't cannot we he she they i our his her their him them please
	ist sind wird wurde hat nicht wir bitte est sont pas nous été está fue hay não foi niet wordt не был`)

func styleOf(value string) style {
	if len(value) < len("We do not.") {
		return term
	}
	var count, capitals, small, ideographs int
	hasClause := false
	for word := range strings.FieldsSeq(value) {
		first, _ := utf8.DecodeRuneInString(word)
		switch {
		case unicode.IsUpper(first):
			capitals++
		case first >= 0x2E80 || unicode.Is(unicode.Thai, first):
			ideographs += utf8.RuneCountInString(word) - 1
			fallthrough
		case unicode.IsLetter(first):
			small++
		default:
			continue
		}
		count++
	}
	count, small = count+ideographs/3, small+ideographs/3
	if count < wordsInTerm {
		return term
	}
	isShouted := capitals == count && strings.ToUpper(value) == value
	if !isShouted && 2*small < count-1 && count < 2*wordsInSentence || isTermList(value) { // a title has capitals
		return term
	}
	for word := range strings.FieldsSeq(value) {
		if isShouted {
			word = strings.ToLower(word)
		}
		hasClause = hasClause || len(word) <= len("wouldn't") && slices.Contains(clauseWords, word)
	}
	switch isStopped := hasStop(value); {
	case count >= wordsInSentence, isStopped && (hasClause && !isShouted || count >= wordsInPhrase && endsSentence(value)), hasClause && count > wordsInPhrase+1:
		return sentence
	case count >= wordsInPhrase, isStopped, hasClause:
		return phrase
	}
	return term
}

// hasStop looks for the end of a sentence, but not for that of "Inc." or "St.".
func hasStop(value string) bool {
	const longestAbbreviation = 4
	for word := range strings.FieldsSeq(value) {
		if body, found := strings.CutSuffix(word, "."); found && !strings.Contains(body, ".") && (len(body) > longestAbbreviation || body == strings.ToLower(body) && len(body) > 2) {
			return true
		}
	}
	return strings.ContainsFunc(value, func(r rune) bool { return r == '。' || r == '！' || r == '？' }) || endsSentence(value) && !strings.HasSuffix(value, ".")
}

func endsSentence(value string) bool {
	last, _ := utf8.DecodeLastRuneInString(value)
	return strings.ContainsRune(".!?。！？", last)
}

// isTermList recognises "milk, cane sugar, salt" in a table whose separator is not the comma.
func isTermList(value string) bool {
	items := 1 + strings.Count(value, ",") + strings.Count(value, ";") + strings.Count(value, "、") + strings.Count(value, ">")
	return items >= 3 && strings.Count(value, " ") < wordsInTerm*items && !strings.Contains(value, "。")
}
