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
	Cell     int32 // the counts of the same term and entity, or −1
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
	reached, isChosen := p.reached(reaches, everyEntity), everyEntity
	named := reached
	if options.Base != nil {
		isChosen = func(entity int) bool { return options.Chosen[entity] }
		named = p.reached(reaches, isChosen)
	}
	words := countWords(p.Graph, named, p.Corpus, options.Base, &options.Ordinary)
	if err := ctx.Err(); err != nil {
		return err
	}
	terms := newTerms(words, options.MinTexts)
	if terms.addPairs(options.MinTexts); options.Base != nil {
		terms.addPhrasesOf(&options.Base.Lexicon, p.Corpus.Descriptions)
	}
	spellings := terms.spellNodes(p.Graph, named, reached)
	if err := p.index(terms, spellings); err != nil {
		return err
	}
	p.listAliases(reaches, spellings, isChosen)
	return nil
}

// A reach lists the nodes that one path leads to, entity after entity.
type reach struct {
	nodes []uint32
	ends  pack.Ends
}

// follow gives each path its two channels, and returns the reach of each channel of names.
func (p *Pool) follow(paths [][]graph.Step) []*reach {
	reaches, byChannel := make([]reach, len(paths)), make([]*reach, ranking.MaxChannels)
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
			byChannel[whole], byChannel[part] = &reaches[i], &reaches[i]
		}
	}
	return byChannel
}

func (r *reach) of(entity int) []uint32 {
	start, end := r.ends.Span(uint32(entity))
	return r.nodes[start:end]
}

// reached marks the nodes that any path leads to from the chosen entities.
func (p *Pool) reached(reaches []*reach, isChosen func(entity int) bool) []bool {
	marks := make([]bool, p.Graph.Nodes())
	for channel, r := range reaches {
		for entity := 0; r != nil && p.Channels[channel].Kind == ranking.WholeName && entity < len(r.ends); entity++ {
			if isChosen(entity) {
				for _, node := range r.of(entity) {
					marks[node] = true
				}
			}
		}
	}
	return marks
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
		s.list[i].term = renumbered[s.list[i].term]
	}
	return nil
}

// listAliases lists the aliases of the chosen entities, and only counts those of the others. There are
// tens for each entity, so it goes over them twice, to put each straight in its place.
func (p *Pool) listAliases(reaches []*reach, s *spellings, isChosen func(entity int) bool) {
	next := make(pack.Ends, p.Lexicon.Terms())
	p.Unlisted = make([]uint32, p.Lexicon.Terms())
	p.eachAlias(reaches, s, everyEntity, func(term uint32, alias Alias) {
		if alias.IsWhole() {
			p.Lexicon.Traits[term] |= byte(lexicon.NewTrait(0, 0, true))
		}
		if isChosen(int(alias.Entity)) {
			next[term]++
		} else {
			p.Unlisted[term]++
		}
	})
	p.Aliases, p.AliasEnds = make([]Alias, next.CountsToStarts()), next
	p.eachAlias(reaches, s, isChosen, func(term uint32, alias Alias) {
		p.Aliases[next[term]] = alias
		next[term]++
	})
}

func everyEntity(int) bool { return true }

// eachAlias visits aliases by channel and then entity. Where those give a term twice, as two Coens do, it visits the first.
func (p *Pool) eachAlias(reaches []*reach, s *spellings, isChosen func(entity int) bool, visit func(term uint32, alias Alias)) {
	seen := make([]bool, p.Lexicon.Terms())
	var terms []uint32
	for channel, r := range reaches {
		for entity := 0; r != nil && entity < len(r.ends); entity++ {
			if !isChosen(entity) {
				continue
			}
			nodes, isWhole := r.of(entity), p.Channels[channel].Kind == ranking.WholeName
			for place, node := range nodes {
				for _, s := range s.of(node) {
					if s.IsWhole() == isWhole && !seen[s.term] {
						seen[s.term], terms = true, append(terms, s.term)
						visit(s.term, Alias{uint32(entity), -1, uint8(channel), uint8(min(place, 255)), uint8(min(len(nodes), 255)), 1, s.Part})
					}
				}
			}
			for _, term := range terms {
				seen[term] = false
			}
			terms = terms[:0]
		}
	}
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
