package expand

import (
	"cmp"
	"math"
	"slices"

	"example.com/takg/core/lexicon"
	"example.com/takg/core/rank"
)

// contextCounts learns what the words around a name say of it. A mention is true
// for a channel when that channel ties it to the entity that its text is about.
// "director" stands before true mentions of directedBy and false ones of starredBy.
type contextCounts struct {
	*Pool
	// counts has, for a word at a place in a channel, the false and the true mentions.
	counts map[contextKey]*[2]int
	totals [rank.MaxChannels][2]int
}

type contextKey struct {
	word           uint32
	place, channel uint8
}

func newContextCounts(p *Pool) *contextCounts {
	return &contextCounts{Pool: p, counts: map[contextKey]*[2]int{}}
}

func (c *contextCounts) blank() *contextCounts { return newContextCounts(c.Pool) }

// see counts the names in a text about an entity, and reports whether any is true.
func (c *contextCounts) see(o *rank.Observer, entity uint32) (mentioned bool) {
	for i := range o.Sightings {
		sighting := &o.Sightings[i]
		aliases := c.AliasesOf(sighting.Term)
		looksNamed := sighting.IsCapitalised() || lexicon.Trait(c.Lexicon.Traits[sighting.Term]).Habit() >= 2
		if len(aliases) == 0 || !sighting.Stands() || !looksNamed && !sighting.IsCaseless() {
			continue
		}
		context := o.Context(sighting)
		for len(aliases) > 0 {
			channel := aliases[0].Channel
			end, _ := slices.BinarySearchFunc(aliases, int(channel)+1, func(a Alias, c int) int { return int(a.Channel) - c })
			truth := 0
			if _, found := slices.BinarySearchFunc(aliases[:end], entity, func(a Alias, e uint32) int { return cmp.Compare(a.Entity, e) }); found {
				truth, mentioned = 1, true
			}
			c.totals[channel][truth]++
			for place, word := range context {
				if word != lexicon.Unknown && lexicon.Trait(c.Lexicon.Traits[word]).Habit() < 3 {
					c.at(contextKey{word, uint8(place), channel})[truth]++
				}
			}
			aliases = aliases[end:]
		}
	}
	return mentioned
}

func (c *contextCounts) at(key contextKey) *[2]int {
	counts := c.counts[key]
	if counts == nil {
		counts = new([2]int)
		c.counts[key] = counts
	}
	return counts
}

func (c *contextCounts) add(other *contextCounts) {
	for key, counts := range other.counts {
		sum := c.at(key)
		sum[0], sum[1] = sum[0]+counts[0], sum[1]+counts[1]
	}
	for channel, counts := range other.totals {
		c.totals[channel][0] += counts[0]
		c.totals[channel][1] += counts[1]
	}
}

// odds keeps the contexts that are both strong and too frequent to be chance.
func (c *contextCounts) odds() (gates rank.Gates) {
	steps := map[contextKey]int8{}
	for key, counts := range c.counts {
		if step := int8(math.Round(contextOdds(*counts, c.totals[key.channel]) / rank.ContextUnit)); step != 0 {
			steps[key], gates.ContextWords = step, append(gates.ContextWords, key.word)
		}
	}
	slices.Sort(gates.ContextWords)
	gates.ContextWords = slices.Compact(gates.ContextWords)
	gates.ContextWords = gates.ContextWords[:min(len(gates.ContextWords), rank.MaxContextWords)]
	for _, word := range gates.ContextWords {
		for place := range uint8(rank.Places) {
			for channel := range c.Channels {
				gates.ContextOdds = append(gates.ContextOdds, byte(steps[contextKey{word, place, uint8(channel)}]))
			}
		}
	}
	return gates
}

var minOdds, minDev = Knob("codds", 0.4), Knob("cdev", 0.8)

// contextOdds is the log odds ratio of a true mention, given the context, or 0 if that is in doubt.
func contextOdds(counts, totals [2]int) float64 {
	all := float64(totals[0] + totals[1])
	seen, rate := float64(counts[0]+counts[1]), float64(totals[1])/all
	if rate == 0 || rate == 1 {
		return 0
	}
	deviations := math.Abs(float64(counts[1])-seen*rate) / math.Sqrt(seen*rate*(1-rate))
	pseudo := 1 / min(rate, 1-rate)
	odds := math.Log((float64(counts[1])/rate + pseudo) / (float64(counts[0])/(1-rate) + pseudo))
	// The more mentions there are, the more contexts stand out by chance.
	if seen < 3 || math.Abs(odds) < minOdds || deviations < minDev*math.Sqrt(2*math.Log(all)) {
		return 0
	}
	return odds
}
