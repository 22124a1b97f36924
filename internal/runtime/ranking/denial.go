package ranking

import (
	"slices"

	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/text"
)

// deniedGate is what is left of a name that a text only compares with or denies. It is set by hand.
const deniedGate = 0.25

// A span is the words from one up to another.
type span struct{ from, to int32 }

// findDenials lists the names that follow "not the", "better than" and the like.
func (s *Scorer) findDenials() {
	s.denials = s.denials[:0]
	next := 0 // among the occurrences
	for cue := range int32(len(s.List)) {
		if !mayDeny.Passes(&s.List[cue]) || !s.denies(int(cue)) {
			continue
		}
		from := cue + 1
		for int(from) < len(s.List) && from < cue+3 && isFunctionWord(s.Key(int(from))) {
			from++
		}
		to, isInName := from, false
		for int(to) < len(s.List) && s.continuesName(int(to), to == from) {
			to++
		}
		for ; next < len(s.Occurrences) && s.Occurrences[next].From <= from; next++ {
			if occurrence := &s.Occurrences[next]; occurrence.To > cue && lexicon.Trait(s.Lexicon.Traits[occurrence.Term]).IsWholeName() {
				isInName, to = isInName || occurrence.From <= cue, max(to, occurrence.To)
			}
		}
		if to > from && !isInName && !s.List[cue+1].Opens && s.List[cue+1].Before != text.Comma && len(s.denials) < maxRepeats {
			s.denials = append(s.denials, span{cue + 1, to})
		}
	}
}

func (s *Scorer) continuesName(word int, isFirst bool) bool {
	token, term := &s.List[word], s.Terms[word]
	if token.Opens || !isFirst && token.Before > text.Hyphen {
		return false
	}
	if s.mixedCase && token.Shape != text.Lower {
		return len(s.Key(word)) > 1 || token.Shape == text.Caseless && !isFirst
	}
	return term != lexicon.Unknown && lexicon.Trait(s.Lexicon.Traits[term]).Habit() == lexicon.Habits-1
}

// denialCues are those of English, German, French, Spanish and Russian that are no other word in those languages.
var denialCues = []string{
	"not", "isnt", "wasnt", "than", "unlike", "instead", "compared", "except", "nor",
	"nicht", "statt", "anstatt", "pas", "contrairement", "excepto", "не", "чем", "вместо",
}

var mayDeny = text.SieveOf(denialCues)

func (s *Scorer) denies(word int) bool {
	switch s.Key(word) {
	case "isnt", "wasnt": // unless it asks
		return !s.List[word].Opens
	case "pas", "nicht": // after a verb, these deny the verb
		return s.List[word].Opens || s.List[word].Before == text.Comma || slices.Contains([]string{"et", "mais", "non", "und", "aber"}, s.Key(word-1))
	case "than", "чем": // "nothing is better than" is about what follows
		for before := word - 1; before >= max(word-8, 0) && !s.List[before+1].Opens; before-- {
			if slices.Contains([]string{"no", "nothing", "never", "cant", "couldnt", "нет", "ничего"}, s.Key(before)) {
				return false
			}
		}
		return true
	}
	return slices.Contains(denialCues, s.Key(word))
}

func isFunctionWord(key string) bool {
	switch key {
	case "the", "a", "an", "my", "our", "your", "old", "of", "to", "with",
		"der", "die", "das", "den", "dem", "des", "le", "la", "l", "les", "au", "el":
		return true
	}
	return false
}

func (s *Scorer) isDenied(word int32) bool {
	return len(s.denials) > 0 && slices.ContainsFunc(s.denials, func(d span) bool { return d.from <= word && word < d.to })
}
