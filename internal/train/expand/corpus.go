package expand

import (
	"cmp"
	"hash/crc64"
	"slices"
	"strings"

	"example.com/takg/core/graph"
	"example.com/takg/internal/input/catalog"
)

// Texts are dealt into folds, so that each can be scored against counts that leave it out.
const (
	Folds    = 8
	Reserved = Folds // one more fold, which no weight is fitted on
)

// A Tally is a count for each fold.
type Tally [Folds + 1]uint32

// Outside sums the folds that are not in the set hidden. It has no branch, since the set changes from one entity to the next.
func (t *Tally) Outside(hidden uint16) uint32 {
	m := &shownMasks[hidden%uint16(len(shownMasks))]
	return t[0]&m[0] + t[1]&m[1] + t[2]&m[2] + t[3]&m[3] + t[4]&m[4] + t[5]&m[5] + t[6]&m[6] + t[7]&m[7] + t[Reserved]&m[Reserved]
}

// shownMasks has, for each set of folds, all ones in the folds outside it.
var shownMasks = func() (masks [1 << (Folds + 1)]Tally) {
	for hidden := range masks {
		for fold := range masks[hidden] {
			masks[hidden][fold] = uint32(hidden>>fold&1) - 1
		}
	}
	return masks
}()

// A Corpus is each entity's material.
type Corpus struct {
	Texts        [][]Text
	Background   [][]string
	Spare        []string // the rest of each entity's background, which training may hide to make a long test
	Descriptions []string
	// Distinct has each different text once, labelled or not.
	Distinct []string
	Groups   []int    // of each of those; near copies share one, and stand together
	Outside  []string // the texts that are marked as about nothing in the catalogue
	// Loose is background about no entity. It only teaches which words exist.
	Loose []string
}

// A Text is a sample of what users will paste.
type Text struct {
	Text     string
	Entities []uint32
	Group    int // as in Corpus.Groups
	Fold     uint8
	IsName   bool // it is just a name of its entity, which is no fair test
}

// Others returns the entities of a text but for one.
func (t *Text) Others(entity uint32) []uint32 {
	if len(t.Entities) < 2 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.Entities), func(other uint32) bool { return other == entity })
}

// newCorpus sorts the material by entity. A text that is given again counts once
// for each entity, and all its near copies share a fold: otherwise it would vouch for itself.
func newCorpus(c *catalog.Catalog) *Corpus {
	entities := c.Graph.Entities()
	corpus := &Corpus{Texts: make([][]Text, entities), Background: make([][]string, entities), Descriptions: c.Descriptions}
	for _, text := range c.Background {
		if len(text.Entities) == 0 {
			corpus.Loose = append(corpus.Loose, text.Text)
		}
		for _, entity := range text.Entities {
			corpus.Background[entity] = append(corpus.Background[entity], text.Text)
		}
	}
	corpus.setAside()
	corpus.makeRoom(c.Texts)
	dealt := make([]int, entities)
	cards := shuffle(c.Texts)
	reserveEvery := max(12, len(cards)/mostReserved)
	group, fold, rows := 0, -1, map[uint32]int{}
	for start, end := 0, 0; start < len(cards); start = end {
		if start == 0 || cards[start].group != cards[start-1].group {
			group, fold = group+1, -1
		}
		text := Text{Text: cards[start].Text.Text, Group: group}
		var labels []uint32
		for end = start; end < len(cards) && cards[end].hash == cards[start].hash; end++ {
			if labels = append(labels, cards[end].Entities...); len(cards[end].Entities) > len(text.Entities) {
				text.Entities = cards[end].Entities
			}
		}
		if len(labels) == 0 && cards[start].None {
			corpus.Outside = append(corpus.Outside, text.Text)
			continue
		}
		if corpus.Distinct, corpus.Groups = append(corpus.Distinct, text.Text), append(corpus.Groups, group); len(labels) == 0 {
			continue
		}
		slices.Sort(labels)
		if fold < 0 && group%reserveEvery == 0 {
			fold = Reserved
		} else if fold < 0 {
			fold = (dealt[labels[0]] + int(labels[0])) % Folds
			dealt[labels[0]]++
		}
		clear(rows)
		for _, entity := range labels {
			rows[entity]++
		}
		for _, entity := range slices.Compact(labels) {
			isSame := func(name string) bool { return graph.Key(name) == graph.Key(text.Text) }
			text.Fold, text.IsName = uint8(fold), rows[entity] > 1 && slices.ContainsFunc(c.Graph.AppendNames(nil, entity), isSame)
			corpus.Texts[entity] = append(corpus.Texts[entity], text)
			// A name is no one's own words, and how often it stood for the entity tells it from namesakes.
			for copies := 1; text.IsName && copies < min(rows[entity], Folds); copies++ {
				text.Fold = uint8((fold + copies) % Folds)
				corpus.Texts[entity] = append(corpus.Texts[entity], text)
			}
		}
	}
	return corpus
}

// makeRoom gives each entity room for a text from each of its rows, which is the most that it can get.
func (c *Corpus) makeRoom(rows []catalog.Text) {
	counts, total := make([]int, len(c.Texts)), 0
	for i := range rows {
		for _, entity := range rows[i].Entities {
			counts[entity]++
			total++
		}
	}
	room := make([]Text, total)
	for entity, count := range counts {
		c.Texts[entity], room = room[:0:count], room[count:]
	}
	c.Distinct, c.Groups = make([]string, 0, len(rows)), make([]int, 0, len(rows))
}

const mostReserved = 4000

// IsDeep reports whether the typical text's entity has so many texts that it can
// have weights of its own, and that even its faint words are worth keeping. In short
// texts, such as requests, every word counts, so fewer are enough.
func (c *Corpus) IsDeep() bool {
	const manyTexts, manyShortTexts, shortBytes = 40, 8, 80
	var texts, squares, bytes, textless int
	for _, own := range c.Texts {
		texts, squares, textless = texts+len(own), squares+len(own)*len(own), textless+1-min(len(own), 1)
		for i := range own {
			bytes += len(own[i].Text)
		}
	}
	return squares > manyTexts*texts || squares > manyShortTexts*texts && bytes < shortBytes*texts && 2*textless < len(c.Texts) && texts >= 50*(Folds+4)
}

// IsMultiLabel reports whether enough texts have several entities to learn each entity's own odds.
func (c *Corpus) IsMultiLabel() bool {
	const fewest = 10 // texts for each entity, on average
	var texts, several int
	for _, own := range c.Texts {
		for i := range own {
			texts, several = texts+1, several+min(len(own[i].Entities)-1, 1)
		}
	}
	return texts >= fewest*len(c.Texts) && 5*several > texts
}

// setAside moves the last third of each entity's last background text to Spare.
func (c *Corpus) setAside() {
	const mostBytes = 9000
	c.Spare = make([]string, len(c.Background))
	for entity, texts := range c.Background {
		if last := len(texts) - 1; last >= 0 {
			text := texts[last]
			start := len(text) - min(len(text)/3, mostBytes)
			if stop := strings.Index(text[start:], ". "); stop >= 0 {
				texts[last], c.Spare[entity] = text[:start+stop+2], text[start+stop+2:]
			}
		}
	}
}

type card struct {
	hash, group uint64 // the group's is the least hash among near copies
	*catalog.Text
}

// shuffle orders texts by a hash, which puts copies side by side, and makes the
// model the same however the rows were ordered.
func shuffle(texts []catalog.Text) []card {
	table := crc64.MakeTable(crc64.ECMA)
	cards, least := make([]card, len(texts)), map[int]uint64{}
	for i := range texts {
		cards[i] = card{crc64.Checksum([]byte(strings.ToLower(strings.TrimSpace(texts[i].Text))), table), 0, &texts[i]}
		if old, found := least[texts[i].Group]; !found || cards[i].hash < old {
			least[texts[i].Group] = cards[i].hash
		}
	}
	for i := range cards {
		cards[i].group = least[cards[i].Group]
	}
	slices.SortFunc(cards, func(a, b card) int {
		if a.hash != b.hash {
			return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.hash, b.hash))
		}
		return strings.Compare(a.Text.Text, b.Text.Text)
	})
	return cards
}
