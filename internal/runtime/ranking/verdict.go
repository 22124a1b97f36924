package ranking

import (
	"math/bits"

	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/text"
)

// A Verdict sums up the scores of the text last read.
type Verdict struct {
	Leader  uint32
	Total   float64 // Σ exp(score − the leader's score)
	Support float64 // the leader's evidence, added up
	Signals Signals
}

// Signals describe a text and its scores as a whole. The constants that compute them are not tuned: they
// only bring each to a scale of about 1, and the abstention network fits what it is worth.
type Signals [SignalCount]float64

// The signals.
const (
	SignalConstant = iota
	SignalShare    // the leader's share of the probability
	SignalSurprise // minus its logarithm
	SignalSupport
	SignalLead // how far the runner-up is behind
	SignalLength
	SignalDrift // grows with how much is known of the leader

	SignalCommonness  // of the text's words in the training material, on average
	SignalRarity      // the share of them that are rare or unknown there
	SignalOddity      // the share that are uncommon there
	SignalJargon      // the share that are as common there as words of grammar
	SignalFamiliarity // known phrases for each word

	SignalOwnName     // what the leader's own name weighs
	SignalNeighbours  // what its neighbours' names weigh
	SignalFullName    // the most words in a whole name of the leader or a neighbour
	SignalWords       // what other words weigh, over what chance would give
	SignalThemes      // what its themes weigh, which would fit its like as well
	SignalExplained   // capitalised words that are linked to the leader
	SignalUnexplained // those that are linked to others only
	SignalStrange     // those that are linked to nothing
	// Format 1 lacks the rest.
	SignalEntities
	SignalRivalName // how much of its name the runner-up matches
	SignalRivalText
	SignalRivalCosine
	SignalFeatures // the first of the leader's Features
	SignalCount    = SignalFeatures + FeatureCount
)

// Judge returns the verdict, and false when every entity is excluded. It may be called once for each text.
func (s *Scorer) Judge() (Verdict, bool) { return s.judge(2) }

func (s *Scorer) judge(leaders int) (Verdict, bool) {
	s.findLeaders(max(leaders, 2))
	if len(s.leaders) == 0 {
		return Verdict{}, false
	}
	first := s.leaders[0]
	v := Verdict{Leader: first.entity, Total: s.sumExp(first.score)}
	e, _ := s.examined(first.entity)
	// What counts against every candidate alike does not undo what speaks for this one.
	v.Support = (float64(first.score) - float64(s.biasOf(first.entity))) * point
	lead := v.Support
	if len(s.leaders) > 1 {
		lead = (float64(first.score) - float64(s.leaders[1].score)) * point
	}
	const longest = 2048 // training sees few longer texts, so they count as this long
	v.Signals = Signals{
		SignalConstant: 1,
		SignalShare:    1 / v.Total,
		SignalSurprise: damp(v.Total-1) / 4,
		SignalSupport:  damp(v.Support) - 2,
		SignalLead:     damp(lead),
		SignalDrift:    damp(-float64(s.Bias.driftOf(first.entity))*BiasUnit) * 2,
		SignalLength:   damp(float64(min(len(s.Terms), longest)))/2 - 1.5,
	}
	for i, feature := range &e.Features {
		v.Signals[SignalFeatures+i] = float64(feature)
	}
	v.Signals[SignalEntities] = damp(float64(min(len(s.scores), 40_000)))/3 - 2
	if len(s.leaders) > 1 {
		rival, _ := s.examined(s.leaders[1].entity)
		v.Signals[SignalRivalName], v.Signals[SignalRivalText] = float64(rival.match.Name.Letters), float64(rival.match.Text.Letters)
		v.Signals[SignalRivalCosine] = float64(rival.Features[FeatureCosine])
	}
	s.judgeWording(&v.Signals)
	s.judgeNames(&v)
	return v, true
}

// judgeWording measures how like the training material the text is.
func (s *Scorer) judgeWording(signals *Signals) {
	var tally [lexicon.StopCommonness + 1]int
	var strange, phrases int
	for i, term := range s.Terms {
		trait := lexicon.Idle
		if term != lexicon.Unknown && !s.Respelt[i] {
			trait = lexicon.Trait(s.Lexicon.Traits[term])
		}
		tally[trait.Commonness()]++
		if trait&lexicon.Idle != 0 && trait.Commonness() == 0 && s.List[i].Shape == text.Capital && !s.List[i].Opens {
			strange++
		}
	}
	for i := range s.Occurrences {
		phrases += int(flag(s.Occurrences[i].To-s.Occurrences[i].From == 2))
	}
	var commonness int
	for level, count := range tally[:lexicon.StopCommonness] {
		commonness += level * count
	}
	content := float64(len(s.Terms) - tally[lexicon.StopCommonness] + 1)
	signals[SignalCommonness] = float64(commonness+7)/content/1.5 - 4.5
	signals[SignalRarity] = 4 * float64(tally[0]) / content
	signals[SignalOddity] = 4*float64(tally[1]+tally[2]+tally[3]+tally[4]+tally[5])/content - 1
	signals[SignalJargon] = damp(float64(tally[11]+tally[12]+tally[13]+tally[14]) * 12 / content)
	signals[SignalFamiliarity] = 2 * float64(phrases) / float64(len(s.Terms)+1)
	signals[SignalStrange] = damp(float64(strange))
}

// judgeNames measures how well the leader accounts for the names in the text. One
// that is missing from the catalogue leaves names that its stand-in cannot explain.
func (s *Scorer) judgeNames(v *Verdict) {
	signals, leader := &v.Signals, v.Leader
	e, bit := s.examined(leader)
	member := uint8(bits.TrailingZeros64(bit))
	if bit == 0 { // or else the reranker has found them
		member = 0
		s.findNameLinks([]uint32{leader})
	}
	var own, neighbours, explained float64
	longest, credited := int32(0), int32(-1)
	for _, link := range s.nameLinks {
		if link.member != member {
			continue
		}
		hit := &s.Hits[link.hit]
		occurrence, weight := &s.Occurrences[hit.Occurrence], float64(int64(hit.gate)*int64(link.weight))*point
		if occurrence.isCapitalName() && credited != hit.Occurrence && weight > 0 {
			explained, credited = explained+1, hit.Occurrence
		}
		if hit.kind == WholeName && weight > 1 {
			longest = max(longest, occurrence.To-occurrence.From, 1+int32(flag(s.Lexicon.IsPhrase(occurrence.Term))))
		}
		if hit.kind.IsName() && len(s.Channels[hit.channel].Path) == 0 {
			own += weight
		} else if hit.kind.IsName() {
			neighbours += weight
		}
	}
	signals[SignalOwnName], signals[SignalNeighbours] = damp(own), damp(neighbours)
	signals[SignalFullName] = float64(min(longest, 3)) / 2
	themes := float64(float64(s.themes.dot(s.StrengthsOf(leader))) * point)
	signals[SignalThemes] = damp(themes) - damp(-themes)
	words := v.Support - float64(float64(e.added-s.offset)*point) - own - neighbours - themes + float64(float64(s.Bias.driftOf(leader)*s.growth)*point)
	signals[SignalWords] = damp(words) - damp(-words)
	signals[SignalExplained], signals[SignalUnexplained] = damp(explained), damp(float64(s.capitalNames)-explained)
}

// damp is log(1 + x), and 0 below 0.
func damp(x float64) float64 {
	if x <= 0 {
		return 0
	}
	return float64(portable.RoughLog(float32(1 + x)))
}

func (s *Scorer) biasOf(entity uint32) int32 {
	return s.Bias.priorOf(entity) + s.Bias.driftOf(entity)*s.growth
}
