package expand

import (
	"context"
	"slices"

	"example.com/takg/core/graph"
	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/pack"
	"example.com/takg/internal/runtime/ranking"
)

// An Alias ties a term to an entity through the name of a node in its neighbourhood.
type Alias struct {
	Entity   uint32
	HasCell  bool // the entity's material has the term. See [Pool.CellOf].
	Channel  uint8
	Place    uint8 // of the node among those that the path reaches, such as billing order
	Siblings uint8 // how many nodes the path reaches
	Peers    uint8 // how many of the entity's aliases have this term
	Part
}

// A Part is where a term lies in a name, in words.
type Part struct {
	Before, Words, After uint8
}

// IsWhole reports whether the term is all of the name.
func (p Part) IsWhole() bool { return p.Before == 0 && p.After == 0 }

// maxTrails is how many nodes one longer path may tie to an entity.
const maxTrails = 48

// findTerms makes the lexicon, the channels of names, and the aliases.
func (p *Pool) findTerms(ctx context.Context, options *Options) error {
	paths := [][]graph.Step{nil}
	if !options.NoPaths {
		paths = findPaths(p.Graph, options.Depth)
	}
	reaches := p.follow(paths)
	var others []uint32
	if options.Base != nil {
		others = p.keepChosen(reaches, options.Chosen)
	}
	reached := make([]bool, p.Graph.Nodes())
	for _, r := range reaches {
		for _, node := range r.nodes {
			reached[node] = true
		}
	}
	words := countWords(p.Graph, reached, p.Corpus, options.Base, &options.Ordinary)
	if err := ctx.Err(); err != nil {
		return err
	}
	terms := newTerms(words, options.MinTexts)
	if terms.addPairs(options.MinTexts); options.Base != nil {
		terms.addPhrasesOf(&options.Base.Lexicon, p.Corpus.Descriptions)
	}
	spellings := terms.spellNodes(p.Graph, reached)
	if err := p.index(terms, spellings); err != nil {
		return err
	}
	if p.listAliases(reaches, spellings); options.Base != nil {
		p.countUnlisted(others)
	}
	return nil
}

// A reach lists the nodes that one path leads to, entity after entity.
type reach struct {
	whole, part uint8 // its channels
	nodes       []uint32
	ends        pack.Ends
}

// follow returns the reach of each path that there are channels for.
func (p *Pool) follow(paths [][]graph.Step) (kept []*reach) {
	reaches := make([]reach, len(paths))
	parallel.For(len(paths), func(_, i int) {
		r := reach{ends: make(pack.Ends, p.Graph.Entities())}
		var own []uint32
		for entity := range r.ends {
			own = appendEnds(own[:0], p.Graph, uint32(entity), paths[i])
			r.nodes = append(r.nodes, own...)
			r.ends[entity] = uint32(len(r.nodes))
		}
		reaches[i] = r
	})
	for i, path := range paths {
		whole, _ := p.channel(ranking.WholeName, path, nameUnit)
		if part, found := p.channel(ranking.PartName, path, nameUnit); found {
			reaches[i].whole, reaches[i].part, kept = whole, part, append(kept, &reaches[i])
		}
	}
	return kept
}

func (r *reach) of(entity int) []uint32 {
	start, end := r.ends.Span(uint32(entity))
	return r.nodes[start:end]
}

// appendEnds appends the nodes that a path leads to. As in eq. 3.6, a longer path
// does not count for a node that is one step away.
func appendEnds(ends []uint32, g *graph.Graph, entity uint32, path []graph.Step) []uint32 {
	if len(path) == 0 {
		return append(ends, entity)
	}
	_, near := g.Edges(entity, false)
	g.WalkAround(entity, path, func(trail []uint32) bool {
		end := trail[len(trail)-1]
		if len(path) == 1 || !slices.Contains(near, end) && !slices.Contains(ends, end) {
			ends = append(ends, end)
		}
		return len(path) == 1 || len(ends) < maxTrails
	})
	return ends
}

// index fixes the numbers of the terms.
func (p *Pool) index(t *terms, s *spellings) (err error) {
	var old []uint32
	if p.Lexicon, old, err = t.Subset(func(uint32) bool { return true }); err != nil {
		return err
	}
	renumbered := make([]uint32, len(old))
	for term, before := range old {
		renumbered[before] = uint32(term)
	}
	for i := range s.list {
		if s.list[i].term = renumbered[s.list[i].term]; s.list[i].IsWhole() {
			p.markWholeName(s.list[i].term)
		}
	}
	return nil
}

func (p *Pool) markWholeName(term uint32) {
	p.Lexicon.Traits[term] |= byte(lexicon.NewTrait(0, 0, true))
}

// A cursor is where a term's next alias goes, and which entity and channel its last was of.
type cursor struct{ next, turn uint32 }

// listAliases goes over the aliases twice, to count them and then to put each straight in its place: an entity may have hundreds.
func (p *Pool) listAliases(reaches []*reach, s *spellings) {
	var byChannel [ranking.MaxChannels]*reach
	for _, r := range reaches {
		byChannel[r.whole], byChannel[r.part] = r, r
	}
	cursors, turn := make([]cursor, p.Lexicon.Terms()), uint32(0)
	pass := func(isListing bool) {
		for channel, r := range byChannel {
			for entity := 0; r != nil && entity < len(r.ends); entity++ {
				nodes := r.of(entity)
				turn++
				for place, node := range nodes {
					for _, s := range s.of(node) {
						// Of two Coens, the first stands for both.
						if c := &cursors[s.term]; s.IsWhole() == (channel == int(r.whole)) && c.turn != turn {
							if isListing {
								p.Aliases[c.next] = Alias{uint32(entity), false, uint8(channel), uint8(min(place, 255)), uint8(min(len(nodes), 255)), 1, s.Part}
							}
							*c = cursor{c.next + 1, turn}
						}
					}
				}
			}
		}
	}
	pass(false)
	p.AliasEnds = make(pack.Ends, len(cursors))
	var total uint32
	for term, c := range cursors {
		cursors[term], total = cursor{next: total}, total+c.next
		p.AliasEnds[term] = total
	}
	p.Aliases = make([]Alias, total)
	pass(true)
}

func (p *Pool) countPeers() {
	peers := make([]uint8, p.Graph.Entities())
	for term := range uint32(len(p.AliasEnds)) {
		aliases := p.AliasesOf(term)
		for _, alias := range aliases {
			peers[alias.Entity] = min(peers[alias.Entity], 254) + 1
		}
		for i := range aliases {
			aliases[i].Peers = peers[aliases[i].Entity]
		}
		for _, alias := range aliases {
			peers[alias.Entity] = 0
		}
	}
}

// AliasesOf returns a term's aliases.
func (p *Pool) AliasesOf(term uint32) []Alias {
	start, end := p.AliasEnds.Span(term)
	return p.Aliases[start:end]
}
