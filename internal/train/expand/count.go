package expand

import (
	"cmp"
	"context"
	"slices"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/ranking"
)

// A Cell counts a term in one entity's material.
type Cell struct {
	Entity uint32
	Counts uint32 // in Pool.Counts
}

// Counts are a term's uses in one entity's material.
type Counts struct {
	Texts      Tally // that have it
	Background uint32
	Spare      uint16 // the part of Background that is in the spare text
	Described  uint8
	Opening    uint8 // where in the description it first stands, from 0 to 255
}

// A Size measures one entity's material.
type Size struct {
	Texts, Words                   Tally
	Background, Spare, Description uint32 // in words
	Mentioning                     int    // texts that name the entity or one of its neighbours
}

// A counter counts one entity's material at a time.
type counter struct {
	*Pool
	ranking.Observer
	lex      *lexicon.Lexicon
	contexts *contextCounts

	slot     []uint32 // of each term in own, plus 1
	lastText []uint32 // of each term
	text     uint32
	own      []keyed[Counts] // of the entity, by term
	cells    []keyed[Cell]

	distinct []Counts
	indexOf  map[Counts]uint32 // in distinct
}

// count fills the cells and the sizes, and returns the counts of contexts.
func (p *Pool) count(ctx context.Context) *contextCounts {
	const shards = 64
	p.Sizes = make([]Size, p.Graph.Entities())
	counters := make([]*counter, min(parallel.Workers(), shards))
	for i := range counters {
		terms := p.Lexicon.Terms()
		counters[i] = &counter{Pool: p, lex: p.PlainLexicon(), contexts: newContextCounts(p), slot: make([]uint32, terms), lastText: make([]uint32, terms), indexOf: map[Counts]uint32{}}
	}
	cells, counted := make([][]keyed[Cell], shards), make([]int, shards)
	parallel.For(shards, func(worker, shard int) {
		c := counters[worker]
		c.cells = c.cells[:0]
		for entity, end := parallel.Share(len(p.Sizes), shard, shards); entity < end && ctx.Err() == nil; entity++ {
			c.countEntity(uint32(entity))
		}
		cells[shard], counted[shard] = slices.Clone(c.cells), worker
	})
	offsets := make([]uint32, len(counters))
	for worker, c := range counters {
		offsets[worker], p.Counts = uint32(len(p.Counts)), append(p.Counts, c.distinct...)
		if worker > 0 {
			counters[0].contexts.add(c.contexts)
		}
	}
	for shard, worker := range counted {
		for i := range cells[shard] {
			cells[shard][i].item.Counts += offsets[worker]
		}
	}
	p.Cells, p.CellEnds = groupBy(cells, p.Lexicon.Terms())
	p.Named = make([]bool, len(p.Cells))
	return counters[0].contexts
}

func (c *counter) countEntity(entity uint32) {
	size := &c.Sizes[entity]
	c.own = c.own[:0]
	for _, text := range c.Corpus.Texts[entity] {
		c.text++
		size.Texts[text.Fold]++
		size.Words[text.Fold] += c.read(text.Text, func(cell *Counts, term uint32, _ int32) {
			if c.lastText[term] != c.text {
				c.lastText[term] = c.text
				cell.Texts[text.Fold]++
			}
		})
		if c.contexts.see(&c.Observer, entity) {
			size.Mentioning++
		}
	}
	for _, text := range c.Corpus.Background[entity] {
		size.Background += c.read(text, func(cell *Counts, _ uint32, _ int32) { cell.Background++ })
		c.contexts.see(&c.Observer, entity)
	}
	size.Spare = c.read(c.Corpus.Spare[entity], func(cell *Counts, _ uint32, _ int32) { cell.Background, cell.Spare = cell.Background+1, cell.Spare+1 })
	size.Background += size.Spare
	c.contexts.see(&c.Observer, entity)
	if int(entity) < len(c.Corpus.Descriptions) {
		size.Description = c.read(c.Corpus.Descriptions[entity], func(cell *Counts, _ uint32, at int32) {
			if cell.Described == 0 {
				cell.Opening = uint8(min(at, 255))
			}
			cell.Described = min(cell.Described, 254) + 1
		})
	}
	for i := range c.own {
		own := &c.own[i]
		index, found := c.indexOf[own.item]
		if !found {
			index, c.distinct = uint32(len(c.distinct)), append(c.distinct, own.item)
			c.indexOf[own.item] = index
		}
		c.slot[own.key], c.cells = 0, append(c.cells, keyed[Cell]{own.key, Cell{entity, index}})
	}
}

// read calls see with the counts of each mention in a text, and returns the text's length.
func (c *counter) read(source string, see func(cell *Counts, term uint32, at int32)) uint32 {
	c.Observe(c.lex, source)
	c.MarkPrivate(source)
	for _, mention := range c.Mentions {
		// A rare word that only looks like a known one would teach the wrong thing of it.
		if c.List[mention.From].Private || c.List[mention.To-1].Private || c.Respelt[mention.From] || c.Respelt[mention.To-1] {
			continue
		}
		if c.slot[mention.Term] == 0 {
			c.own = append(c.own, keyed[Counts]{key: mention.Term})
			c.slot[mention.Term] = uint32(len(c.own))
		}
		see(&c.own[c.slot[mention.Term]-1].item, mention.Term, mention.From)
	}
	return uint32(len(c.List))
}

// CellsOf returns a term's cells, and the index of the first.
func (p *Pool) CellsOf(term uint32) (cells []Cell, first int) {
	start, end := p.CellEnds.Span(term)
	return p.Cells[start:end], int(start)
}

// Tells reports whether a term is an uncommon one from an entity's names or description.
func (p *Pool) Tells(term, entity uint32) bool {
	cells, _ := p.CellsOf(term)
	cell := p.CellOf(term, entity)
	return cell >= 0 && 10*len(cells) < len(p.Sizes) && (p.Named[cell] || p.Counts[p.Cells[cell].Counts].Described > 0)
}

// CellOf returns the index of the cell of a term and an entity, or −1.
func (p *Pool) CellOf(term, entity uint32) int32 {
	cells, first := p.CellsOf(term)
	if at, found := slices.BinarySearchFunc(cells, entity, func(c Cell, e uint32) int { return cmp.Compare(c.Entity, e) }); found {
		return int32(first + at)
	}
	return -1
}

// tie marks an alias and the cell of its term and entity, if there is one.
func (p *Pool) tie(term uint32, alias *Alias) {
	if cell := p.CellOf(term, alias.Entity); cell >= 0 {
		alias.HasCell, p.Named[cell] = true, true
	}
}
