package rank

import (
	"example.com/takg/core/lexicon"
	"example.com/takg/core/text"
)

// Cues say how a mention is written and what stands around it. Each is a row of
// the gate table, from its own range of rows.
type Cues [cueCount]uint8

const (
	casingCue = iota
	leftCue
	rightCue
	coverCue
	repetitionCue
	lengthCue
	cueCount
)

// IsOrdinary reports whether a row of the gate table describes the commonest mention of a kind.
func IsOrdinary(kind Kind, row int) bool {
	casing := casingRows + lowered*habits*2
	if kind.IsName() {
		casing = casingRows + (capitalised*habits+lexicon.Habits-1)*2
	}
	const spaced = int(text.Space) * 2
	return row == casing || row == leftRows+spaced || row == rightRows+spaced ||
		row == coverRows || row == repetitionRows || row == lengthRows+1
}

// IsBorder reports whether a row of the gate table describes what stands beside a mention.
func IsBorder(row int) bool { return leftRows <= row && row < coverRows }

// How a mention is capitalised, given its place in the sentence.
const (
	lowered = iota
	opening // capitalised, but so is any first word
	capitalised
	shouted
	noSignal // a number, a script without capitals, or a text all in one case
	casings
)

// What longer mention contains a mention.
const (
	uncovered = iota
	inPhrase
	inWholeName
	covers
)

// How closely the text spells the term.
const (
	faithful    = iota
	guessed     // an unknown inflection
	interrupted // a phrase with punctuation inside
	fidelities
)

// habits are a term's habits of capitalisation, and one more for stop words. The
// film It needs its capital far more than the film Heat does.
const habits = lexicon.Habits + 1

func habitOf(trait lexicon.Trait) uint8 {
	if trait.Commonness() == lexicon.StopCommonness {
		return lexicon.Habits
	}
	return uint8(trait.Habit())
}

const (
	borders     = text.Marks + 1 // a mark, or the edge of the sentence
	repetitions = 5
	lengths     = 4
	// openingWords is about how long a title or a subject line is.
	openingWords = 7
	// maxRepeats is how many mentions of one term count. More tell nothing new.
	maxRepeats = 12
)

// The first row of each cue.
const (
	casingRows     = 0
	leftRows       = casingRows + casings*habits*2
	rightRows      = leftRows + borders*2
	coverRows      = rightRows + borders*2
	repetitionRows = coverRows + covers*fidelities*2
	lengthRows     = repetitionRows + repetitions
	// CueRows is the number of rows in the gate table.
	CueRows = lengthRows + lengths*2
)

var repetitionOf = [maxRepeats]uint8{0, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4}

// A Sighting is a mention with its cues.
type Sighting struct {
	lexicon.Mention
	Cues   Cues
	casing uint8
	cover  uint8
}

// Stands reports whether the mention is not just a part of a longer name.
func (s *Sighting) Stands() bool { return s.cover != inWholeName }

// IsCaseless reports whether capitals say nothing of the mention.
func (s *Sighting) IsCaseless() bool { return s.casing == noSignal }

// IsCapitalised reports whether the mention has capitals that its place does not call for.
func (s *Sighting) IsCapitalised() bool { return s.casing == capitalised || s.casing == shouted }

// An Observer reads a text and describes each mention in it. Its zero value is
// ready, and it reuses its memory.
type Observer struct {
	lexicon.Reading
	Sightings []Sighting
	repeats   []uint8 // of each term, so far
}

// Observe replaces o with what lex finds in source.
func (o *Observer) Observe(lex *lexicon.Lexicon, source string) {
	lex.Read(&o.Reading, source)
	if len(o.repeats) < lex.Terms() {
		o.repeats = make([]uint8, lex.Terms())
	}
	o.Sightings = o.Sightings[:0]
	mixedCase, length := o.isMixedCase(), lengthRows+lengthOf(len(o.List))
	var phraseEnd, nameEnd int32
	for _, mention := range o.Mentions {
		trait := lexicon.Trait(lex.Traits[mention.Term])
		if trait&lexicon.Idle != 0 {
			continue
		}
		s := Sighting{Mention: mention, casing: noSignal}
		if mention.To <= nameEnd {
			s.cover = inWholeName
		} else if mention.To <= phraseEnd {
			s.cover = inPhrase
		}
		phraseEnd = max(phraseEnd, mention.To)
		if trait.IsWholeName() {
			nameEnd = max(nameEnd, mention.To)
		}
		repeats := o.repeats[mention.Term]
		if repeats == maxRepeats {
			continue
		}
		o.repeats[mention.Term]++
		first, last := int(mention.From), int(mention.To-1)
		if mixedCase {
			s.casing = o.casing(first, last)
		}
		phrase := flag(lex.IsPhrase(mention.Term))
		s.Cues = Cues{
			casingRows + (s.casing*habits+habitOf(trait))*2 + phrase,
			leftRows + o.border(first, first-1),
			rightRows + o.border(last+1, last+1),
			coverRows + (s.cover*fidelities+o.fidelity(first, last))*2 + phrase,
			repetitionRows + repetitionOf[repeats],
			length + lengths*flag(mention.From < openingWords),
		}
		o.Sightings = append(o.Sightings, s)
	}
	for i := range o.Sightings {
		o.repeats[o.Sightings[i].Term] = 0
	}
}

// isMixedCase reports whether the writer uses both capitals and small letters.
func (o *Observer) isMixedCase() bool {
	var lower, raised bool
	for i := range o.List {
		word := &o.List[i]
		lower = lower || word.Shape == text.Lower
		raised = raised || word.Shape == text.Capital || word.Shape == text.Upper
		if lower && raised {
			return true
		}
	}
	return false
}

// casing judges a phrase by its ends, since "of" and "the" stay small inside a title.
func (o *Observer) casing(first, last int) uint8 {
	head, tail := &o.List[first], &o.List[last]
	switch {
	case tail.Shape == text.Lower && head.Hashtag:
		return noSignal
	case tail.Shape == text.Lower:
		return lowered
	case head.Shape == text.Lower || tail.Shape == text.Capital && tail.Opens:
		return opening
	case tail.Shape == text.Upper:
		return shouted
	case tail.Shape == text.Caseless && (first == last || head.Shape == text.Caseless):
		return noSignal
	}
	return capitalised
}

// border describes the gap before word next, and whether the neighbour across it
// is capitalised, as the rest of someone else's name would be.
func (o *Observer) border(next, neighbour int) uint8 {
	if next == len(o.List) {
		return edge(o.Last)
	}
	if o.List[next].Opens {
		return edge(o.List[next].Before)
	}
	across := &o.List[neighbour]
	return uint8(o.List[next].Before)*2 + flag(across.Shape == text.Capital && !across.Opens)
}

// edge is the border at the start or end of a sentence, where only a quote matters.
func edge(mark text.Mark) uint8 { return text.Marks*2 + flag(mark == text.Quote) }

func (o *Observer) fidelity(first, last int) uint8 {
	for i := first + 1; i <= last; i++ {
		if o.List[i].Opens || o.List[i].Before == text.Comma || o.List[i].Before > text.Colon {
			return interrupted
		}
	}
	return flag(o.Guessed[last]) * guessed
}

func lengthOf(words int) uint8 { return flag(words > 12) + flag(words > 48) + flag(words > 200) }

func flag(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// PriorLeans returns what common sense says of each cue, for one kind of channel.
// Training starts from it, and with few texts stays near it.
func PriorLeans(kind Kind) (leans [CueRows]float32) {
	for repetition := range repetitions {
		leans[repetitionRows+repetition] = -0.8 * float32(repetition)
	}
	for row := range fidelities * 2 {
		leans[coverRows+inWholeName*fidelities*2+row] = -2
	}
	for cover := range covers {
		leans[coverRows+(cover*fidelities+guessed)*2] -= 0.5
		leans[coverRows+(cover*fidelities+interrupted)*2+1] -= 0.5
	}
	if kind.IsName() {
		for casing, lean := range [casings]float32{lowered: -8, opening: -8, capitalised: 1, noSignal: -4} {
			leans[casingRows+(casing*habits+lexicon.Habits)*2] = lean
		}
		for habit := range lexicon.Habits {
			leans[casingRows+(lowered*habits+habit)*2] = -0.7
			leans[casingRows+(capitalised*habits+habit)*2] = 0.4
			leans[casingRows+(capitalised*habits+habit)*2+1] = 0.4
		}
	}
	return leans
}
