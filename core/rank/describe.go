package rank

import (
	"slices"
	"strings"

	"example.com/takg/core/graph"
)

// The relations that tie a node to a word.
const (
	DescribedAs = "describedAs"
	Description = "description"
)

// PathOf names the relations on a channel's path.
func (r *Ranker) PathOf(channel uint8) (relations []string) {
	c := &r.Channels[channel]
	for _, step := range c.Path {
		relations = append(relations, r.graph.StepName(step))
	}
	switch {
	case c.Kind == Described:
		return append(relations, Description)
	case !c.Kind.IsName():
		return append(relations, DescribedAs)
	case len(relations) == 0:
		return []string{graph.Self}
	}
	return relations
}

// describe spells out a piece of an entity's evidence.
func (s *Scorer) describe(entity uint32, p piece) Evidence {
	hit := s.Hits[p.hit]
	sighting, channel, x := &s.Sightings[hit.Sighting], &s.Channels[hit.channel], &s.explainer
	start, end := s.span(sighting)
	evidence := Evidence{
		Start: s.offsets.UTF16(start), End: s.offsets.UTF16(end), Text: s.source[start:end], Weight: p.points * point,
	}
	first := len(x.hops)
	switch channel.Kind {
	case Shared:
		x.hops = append(x.hops, s.graph.Hop(channel.Path[0], s.Groups.Node[p.group]))
		fallthrough
	case Learned:
		x.hops = append(x.hops, graph.Hop{Relation: DescribedAs, To: strings.ToLower(evidence.Text)})
	case Described:
		x.hops = append(x.hops, graph.Hop{Relation: Description, To: strings.ToLower(evidence.Text)})
	case WholeName, PartName:
		s.appendPath(entity, channel, sighting.Term)
		evidence.Left, evidence.Right = s.contextThatCounted(sighting, hit.channel)
	}
	evidence.Path = slices.Clip(x.hops[first:])
	return evidence
}

// appendPath finds the trail that a link stands for. Links do not store it,
// because the graph can give it again: it ends at a node with the term in its name.
func (s *Scorer) appendPath(entity uint32, channel *Channel, term uint32) {
	x := &s.explainer
	if len(channel.Path) == 0 {
		x.hops = append(x.hops, graph.Hop{Relation: graph.Self, To: s.graph.Names.At(entity)})
		return
	}
	x.words = s.Lexicon.AppendWords(x.words[:0], term)
	s.graph.WalkAround(entity, channel.Path, func(trail []uint32) bool {
		if !s.isNamed(trail[len(trail)-1], channel.Kind) {
			return true
		}
		for i, node := range trail {
			x.hops = append(x.hops, s.graph.Hop(channel.Path[i], node))
		}
		return false
	})
}

// isNamed reports whether the explainer's words are the whole, or a part, of one of a node's names.
func (s *Scorer) isNamed(node uint32, kind Kind) bool {
	x := &s.explainer
	x.names = s.graph.AppendNames(x.names[:0], node)
	for _, name := range x.names {
		s.Lexicon.ReadWords(&x.name, name)
		spare := len(x.name.Terms) - len(x.words)
		if (kind == WholeName) != (spare == 0) {
			continue
		}
		for skip := 0; skip <= spare; skip++ {
			if slices.Equal(x.name.Terms[skip:skip+len(x.words)], x.words) {
				return true
			}
		}
	}
	return false
}

// contextThatCounted returns, on each side of a sighting, the words up to the farthest that moved its gate.
func (s *Scorer) contextThatCounted(sighting *Sighting, channel uint8) (left, right string) {
	context := s.Context(sighting)
	reach := func(near, far int) int32 {
		if s.Gates.Odds(context[far], far, channel) != 0 {
			return 2
		}
		return int32(flag(s.Gates.Odds(context[near], near, channel) != 0))
	}
	if words := reach(1, 0); words > 0 {
		left = s.source[s.List[sighting.From-words].Start:s.List[sighting.From-1].End]
	}
	if words := reach(2, 3); words > 0 {
		right = s.source[s.List[sighting.To].Start:s.List[sighting.To+words-1].End]
	}
	return left, right
}
