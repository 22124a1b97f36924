package rank

import (
	"example.com/takg/core/lexicon"
	"example.com/takg/core/portable"
)

// Doubt is a small network that gives the log odds that a text is about any
// entity of the catalogue at all. It changes probabilities, and never a score.
//
// Its weights are one row for the direct effect of each signal, then a row for
// each hidden unit, then the hidden units' effects.
type Doubt []float32

// The shape of a Doubt.
const (
	SignalCount  = 10
	DoubtUnits   = 8
	DoubtWeights = (DoubtUnits+1)*SignalCount + DoubtUnits
)

// Signals describe a text and its scores as a whole, each on a scale of about 1.
type Signals [SignalCount]float64

// The signals.
const (
	SignalConstant    = iota
	SignalShare       // the leader's share of the probability
	SignalSurprise    // minus its logarithm
	SignalSupport     // the leader's evidence
	SignalLead        // how far the runner-up is behind
	SignalLength      // of the text
	SignalCommonness  // of its words in the training material, on average
	SignalRarity      // the share of its words that are rare or unknown there
	SignalFamiliarity // known phrases for each word
	SignalBlank       // 1 when nothing speaks for the leader
)

// LogOdds applies the network.
func (d Doubt) LogOdds(signals *Signals) float64 {
	odds := dot(d, signals)
	for unit, effect := range d[(DoubtUnits+1)*SignalCount:] {
		if active := dot(d[(unit+1)*SignalCount:], signals); active > 0 {
			odds += float64(float64(effect) * active)
		}
	}
	return odds
}

func dot(row []float32, signals *Signals) (sum float64) {
	for i, signal := range signals {
		sum += float64(float64(row[i]) * signal)
	}
	return sum
}

// A Verdict sums up the scores of the text last read.
type Verdict struct {
	Leader  uint32
	Total   float64 // Σ exp(score − the leader's score)
	Signals Signals
}

// Judge returns the verdict, and false when every entity is excluded.
func (s *Scorer) Judge() (Verdict, bool) { return s.judge(2) }

func (s *Scorer) judge(leaders int) (Verdict, bool) {
	s.findLeaders(max(leaders, 2))
	if len(s.leaders) == 0 {
		return Verdict{}, false
	}
	first := s.leaders[0]
	total := sumExp(s.scores, first.score)
	support := (float64(first.score) - float64(s.biasOf(first.entity))) * point
	lead := support
	if len(s.leaders) > 1 {
		lead = (float64(first.score) - float64(s.leaders[1].score)) * point
	}
	commonness, rare := 0, 0
	for i, term := range s.Terms {
		level := 0
		if term != lexicon.Unknown && !s.Guessed[i] {
			level = lexicon.Trait(s.Lexicon.Traits[term]).Commonness()
		}
		commonness, rare = commonness+level, rare+int(flag(level == 0))
	}
	const longest = 2048 // training sees few longer texts, so they count as this long
	words := float64(max(len(s.Terms), 1))
	return Verdict{first.entity, total, Signals{
		SignalConstant:    1,
		SignalShare:       1 / total,
		SignalSurprise:    portable.Log(total) / 4,
		SignalSupport:     portable.Log(1+max(support, 0)) - 2,
		SignalLead:        portable.Log(1 + max(lead, 0)),
		SignalLength:      portable.Log(min(words, longest))/2 - 1.5,
		SignalCommonness:  float64(commonness)/words/2 - 4,
		SignalRarity:      4 * float64(rare) / words,
		SignalFamiliarity: 2 * float64(s.phrases()) / words,
		SignalBlank:       float64(flag(support <= 0)),
	}}, true
}

func (s *Scorer) phrases() (count int) {
	for _, mention := range s.Mentions {
		count += int(flag(mention.To-mention.From == 2))
	}
	return count
}

func (s *Scorer) biasOf(entity uint32) int32 {
	return bias(s.Bias.Prior[entity], s.Bias.Drift[entity], s.growth)
}
