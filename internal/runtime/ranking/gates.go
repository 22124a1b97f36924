package ranking

import (
	"errors"
	"math"

	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/pack"
)

// Gates decide how much a mention counts in each channel. "Lee" after "director"
// opens the channel directedBy, and half closes starredBy.
type Gates struct {
	Cue []float32 // CueRows rows, each with a logit for every channel

	// A context word has, for each place and channel, a signed byte: the log odds
	// that it adds to a name's being meant, in steps of ContextUnit.
	ContextWords []uint32
	ContextOdds  []byte
	ContextGain  []float32 // for each place, the logit that one unit of log odds gives

	channels   int
	cueOf      [][1 << 8]float32 // Cue by channel, and wide enough for any cue to index
	odds       []byte            // ContextOdds, after a row of zeros for the words that it lacks
	contextRow []uint16          // in odds, of Unknown and then of each word
}

// ContextUnit is one step of a context word's log odds.
const ContextUnit = 1.0 / 8

// Places is the number of places around a mention where a word is context:
// two before it, then two after it.
const Places = 4

// A Context has the word at each place, or lexicon.Unknown.
type Context [Places]uint32

func (g *Gates) record() pack.Record {
	return pack.Record{
		pack.Named("cue", pack.Floats(&g.Cue)),
		pack.Named("contextWords", pack.Deltas(&g.ContextWords)),
		pack.Named("contextOdds", pack.Bytes(&g.ContextOdds)),
		pack.Named("contextGain", pack.Floats(&g.ContextGain)),
	}
}

// MaxContextWords is the most context words that a ranker may have.
const MaxContextWords = math.MaxUint16

func (g *Gates) prepare(words, channels int) error {
	if len(g.Cue) != CueRows*channels || len(g.ContextGain) != Places || len(g.ContextWords) > MaxContextWords ||
		len(g.ContextOdds) != len(g.ContextWords)*Places*channels || !pack.Below(g.ContextWords, words) {
		return errors.New("the gates' columns disagree")
	}
	g.channels, g.contextRow = channels, make([]uint16, 1+words)
	g.odds = append(make([]byte, Places*channels), g.ContextOdds...)
	g.cueOf = make([][1 << 8]float32, channels)
	for i, logit := range g.Cue {
		g.cueOf[i%channels][i/channels] = logit
	}
	for row, word := range g.ContextWords {
		g.contextRow[word+1] = uint16(row + 1)
	}
	return nil
}

// Context returns the words around a mention, within its sentence. A part of a
// longer name has none: its context belongs to that name.
func (o *Observer) Context(s *Occurrence) Context {
	context := Context{lexicon.Unknown, lexicon.Unknown, lexicon.Unknown, lexicon.Unknown}
	if !s.Stands() {
		return context
	}
	for word, place := s.From, 1; place >= 0 && !o.List[word].Opens; word, place = word-1, place-1 {
		context[place] = o.Terms[word-1]
	}
	for word, place := int(s.To), 2; place < Places && word < len(o.List) && !o.List[word].Opens; word, place = word+1, place+1 {
		context[place] = o.Terms[word]
	}
	return context
}

// Odds returns the log odds that a word at a place adds to a name in a channel.
func (g *Gates) Odds(word uint32, place int, channel uint8) float32 {
	return float32(int8(g.odds[g.rowOf(word, place)+int(channel)])) * ContextUnit
}

// contextRows has, for each place, where its word's odds start.
type contextRows [Places]int

func (g *Gates) rowsOf(context Context) contextRows {
	return contextRows{g.rowOf(context[0], 0), g.rowOf(context[1], 1), g.rowOf(context[2], 2), g.rowOf(context[3], 3)}
}

// rowOf needs no branch, because Unknown plus 1 is 0.
func (g *Gates) rowOf(word uint32, place int) int {
	return (int(g.contextRow[word+1])*Places + place) * g.channels
}

func (c *Cues) logit(table *[1 << 8]float32) float64 {
	return float64(table[c[0]] + table[c[1]] + table[c[2]] + table[c[3]] + table[c[4]] + table[c[5]])
}

func (g *Gates) contextGate(rows *contextRows, channel uint8) float64 {
	odds, gain := g.odds[channel:], (*[Places]float32)(g.ContextGain)
	logit := float32(gain[0]*float32(int8(odds[rows[0]]))) + float32(gain[1]*float32(int8(odds[rows[1]]))) +
		float32(gain[2]*float32(int8(odds[rows[2]]))) + float32(gain[3]*float32(int8(odds[rows[3]])))
	return Open(float64(logit) * ContextUnit)
}

// Open turns a logit into a gate: 1 at 0, falling towards 0 on one side and rising
// like the logit on the other. It needs only a square root, which is exact everywhere.
func Open(logit float64) float64 { return (logit + math.Sqrt(float64(logit*logit)+4)) / 2 }
