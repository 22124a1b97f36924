package expand

import (
	"cmp"
	"math"
	"slices"

	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/ranking"
)

// contextCounts learns what the words around a name say of it. A mention is true
// for a path when that path leads to it from the entity that its text is about.
// "director" stands before true mentions of directedBy more often than before
// names in general, and before true mentions of starredBy less often.
type contextCounts struct {
	*Pool
	// pathOf gives the channels of whole names and of parts one number, so they share their counts.
	pathOf []int
	totals []int
	// counts has, for each word that has stood by a name, a count for each place by any name and then by each path.
	counts [][]placeCounts
}

type placeCounts [ranking.Places]uint32

// anyName stands in place of a path for every mention that looks like a name, true or not.
const anyName = 0

func newContextCounts(p *Pool) *contextCounts {
	c := &contextCounts{Pool: p, counts: make([][]placeCounts, p.Lexicon.Words.Len()), totals: []int{anyName: 0}}
	for channel, first := range ranking.PathNumbers(p.Channels) {
		if int(first) < channel {
			c.pathOf = append(c.pathOf, c.pathOf[first])
		} else {
			c.pathOf, c.totals = append(c.pathOf, len(c.totals)), append(c.totals, 0)
		}
	}
	return c
}

func (c *contextCounts) countsOf(word uint32) []placeCounts {
	if c.counts[word] == nil {
		c.counts[word] = make([]placeCounts, len(c.totals))
	}
	return c.counts[word]
}

// see counts the names in a text about an entity, and reports whether any mention in it is true.
func (c *contextCounts) see(o *ranking.Observer, entity uint32) (mentioned bool) {
	for i := range o.Occurrences {
		occurrence := &o.Occurrences[i]
		aliases := c.AliasesOf(occurrence.Term)
		if len(aliases) == 0 || !occurrence.Stands() {
			continue
		}
		looksNamed := occurrence.IsCapitalised() || occurrence.IsCaseless() || lexicon.Trait(c.Lexicon.Traits[occurrence.Term]).Habit() >= 2
		if !looksNamed && mentioned {
			continue
		}
		context := o.Context(occurrence)
		if looksNamed {
			c.count(&context, anyName)
		}
		for len(aliases) > 0 {
			channel := aliases[0].Channel
			end, _ := slices.BinarySearchFunc(aliases, int(channel)+1, func(a Alias, c int) int { return int(a.Channel) - c })
			if at, isTrue := slices.BinarySearchFunc(aliases[:end], entity, func(a Alias, e uint32) int { return cmp.Compare(a.Entity, e) }); isTrue {
				mentioned = mentioned || looksNamed || c.Channels[channel].Kind == ranking.WholeName || !c.IsStop[occurrence.Term]
				// A star who also directs cannot show which of the two a context speaks of.
				if looksNamed && aliases[at].Peers == 1 {
					c.count(&context, c.pathOf[channel])
				}
			}
			aliases = aliases[end:]
		}
	}
	return mentioned
}

func (c *contextCounts) count(context *ranking.Context, path int) {
	c.totals[path]++
	for place, word := range context {
		// A neighbour that is itself a name says nothing that carries over to other names.
		if word != lexicon.Unknown && lexicon.Trait(c.Lexicon.Traits[word]).Habit() < 3 {
			c.countsOf(word)[path][place]++
		}
	}
}

func (c *contextCounts) add(other *contextCounts) {
	for word, paths := range other.counts {
		for path, places := range paths {
			for place, count := range places {
				c.countsOf(uint32(word))[path][place] += count
			}
		}
	}
	for path, total := range other.totals {
		c.totals[path] += total
	}
}

// odds tabulates the context words that say anything.
func (c *contextCounts) odds() (gates ranking.Gates) {
	var row []byte
	for word, paths := range c.counts {
		if paths == nil || len(gates.ContextWords) == ranking.MaxContextWords {
			continue
		}
		row = row[:0]
		for place := range ranking.Places {
			row = c.appendOdds(row, paths, place)
		}
		if slices.Max(row) > 0 {
			gates.ContextWords, gates.ContextOdds = append(gates.ContextWords, uint32(word)), append(gates.ContextOdds, row...)
		}
	}
	return gates
}

// appendOdds appends, for each channel, the odds that a word at a place gives it.
func (c *contextCounts) appendOdds(row []byte, paths []placeCounts, place int) []byte {
	context := paths[anyName][place]
	if context < minContextUses {
		return append(row, make([]byte, len(c.pathOf))...)
	}
	oddsFor := func(path int) (odds float64, isSure bool) {
		return contextOdds(float64(paths[path][place]), float64(context), float64(c.totals[path]), float64(c.totals[anyName]))
	}
	// Once a word surely speaks for one path, less proof is needed that it speaks against another.
	favours := slices.ContainsFunc(c.pathOf, func(path int) bool {
		odds, isSure := oddsFor(path)
		return isSure && odds >= 2*minOdds
	})
	for _, path := range c.pathOf {
		odds, isSure := oddsFor(path)
		if !isSure && (!favours || odds > -minOdds) {
			odds = 0
		}
		row = append(row, byte(int8(math.Round(odds/ranking.ContextUnit))))
	}
	return row
}

const (
	minContextUses = 3
	minOdds        = 0.5
)

// contextOdds is the pointwise mutual information of a context and a path, from
// the mentions that have both, the context, the path, and any. It is sure when it
// is both strong and too frequent to be chance.
func contextOdds(both, context, path, all float64) (odds float64, isSure bool) {
	expected := context * path / all
	variance := expected * (1 - context/all) * (1 - path/all)
	if variance <= 0 {
		return 0, false
	}
	odds = max(-4, min(portable.Log((both+1)/(expected+1)), 4))
	// The more mentions there are, the more contexts stand out by chance.
	return odds, math.Abs(odds) >= minOdds && max(both, expected) >= minContextUses && math.Abs(both-expected) >= 0.8*math.Sqrt(2*portable.Log(all)*variance)
}
