package ranking

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/takg/core/graph"
	"example.com/takg/core/rank"
	"example.com/takg/internal/runtime/align"
	"example.com/takg/internal/runtime/pack"
	"example.com/takg/internal/runtime/text"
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

// describe spells out a row of an entity's evidence.
func (s *Scorer) describe(evidence *rank.Evidence, entity uint32, p *piece) {
	x := &s.explainer
	start, end := s.bytesOf(p.from, p.to)
	evidence.Start, evidence.End = s.offsets.UTF16(start), s.offsets.UTF16(end)
	evidence.Text, evidence.Weight = s.source[start:end], p.points*point
	first, name := len(x.hops), s.graph.Names.At(entity)
	switch p.origin {
	case fromName, fromWord, fromTheme:
		s.describeLink(evidence, entity, &s.Hits[p.hit])
	case fromSpelling, fromFragment:
		if x.hops = append(x.hops, graph.Hop{Relation: graph.Self, To: name}); !s.hasAsWritten(entity, p.span) {
			x.hops = append(x.hops, graph.Hop{Relation: rank.SpeltLike, To: name})
		}
	case fromYear:
		x.hops = append(x.hops, graph.Hop{Relation: s.Reranker.YearField, To: s.Key(int(p.from))})
	case fromMeaning:
		x.hops = append(x.hops, graph.Hop{Relation: rank.SimilarTo, To: cmp.Or(s.nearestKeyword(entity, s.words[p.from].row), name)})
	case fromContradiction:
		x.hops = append(x.hops, graph.Hop{Relation: rank.Unexplained, To: evidence.Text})
	case fromCorrection:
		x.hops = append(x.hops, graph.Hop{Relation: rank.CorrectedTo, To: name})
	}
	evidence.Path = slices.Clip(x.hops[first:])
}

func (s *Scorer) describeLink(evidence *rank.Evidence, entity uint32, hit *Hit) {
	occurrence, channel, x := &s.Occurrences[hit.Occurrence], &s.Channels[hit.channel], &s.explainer
	isRespelt := occurrence.Regrouped || slices.Contains(s.Respelt[occurrence.From:occurrence.To], true)
	if !channel.Kind.IsName() {
		hop := graph.Hop{Relation: DescribedAs, To: x.lower(evidence.Text), Inferred: channel.Kind == Themed}
		if channel.Kind == Described {
			hop.Relation = Description
		}
		if isRespelt {
			hop.To = s.Lexicon.Spell(occurrence.Term)
		}
		x.hops = append(x.hops, hop)
	} else {
		s.appendPath(entity, channel, occurrence.Term, evidence.Text)
		evidence.Left, evidence.Right = s.contextThatCounted(occurrence, hit.channel)
	}
	if isRespelt {
		x.hops = append(x.hops, graph.Hop{Relation: rank.SpeltLike, To: s.asWritten(occurrence.Term, x.hops)})
	}
}

// asWritten spells a term as the name at the end of a path does.
func (s *Scorer) asWritten(term uint32, path []graph.Hop) string {
	if len(path) > 0 {
		x, name := &s.explainer, path[len(path)-1].To
		x.terms = s.Lexicon.AppendWords(x.terms[:0], term)
		s.Lexicon.ReadWords(&x.name, name)
		if at := indexOf(x.name.Terms, x.terms); at >= 0 {
			return name[x.name.List[at].Start:x.name.List[at+len(x.terms)-1].End]
		}
	}
	return s.Lexicon.Spell(term)
}

func indexOf(words, part []uint32) int {
	for at := 0; at+len(part) <= len(words); at++ {
		if slices.Equal(words[at:at+len(part)], part) {
			return at
		}
	}
	return -1
}

// hasAsWritten reports whether an entity's names have each of some words with no respelling.
func (s *Scorer) hasAsWritten(entity uint32, words span) bool {
	for _, token := range s.List[words.from:words.to] {
		has := func(name align.Phrase) bool {
			return slices.ContainsFunc(name.Words, func(w align.Word) bool { return w.Hash == token.Hash })
		}
		if !slices.ContainsFunc(s.namesOf(entity), has) {
			return false
		}
	}
	return true
}

// nearestKeyword returns the entity's own word that lies nearest to a row's, if any is near.
func (s *Scorer) nearestKeyword(entity uint32, row int32) (nearest string) {
	const near = 0.3 // a cosine that chance seldom gives
	m, table := &s.Reranker.Meanings, &s.Lexicon.Ordinary
	start, end := m.KeywordEnds.Span(entity)
	code := table.Code(row)
	best := near * math.Sqrt(float64(code.Dot(code)))
	for _, word := range m.Keywords[start:end] {
		key := s.Lexicon.Words.At(word)
		if own := table.Find(text.Hash(key)); table.HasVector(own) {
			other := table.Code(own)
			if dot := float64(other.Dot(code)); dot > 0 && dot/math.Sqrt(float64(other.Dot(other))) > best {
				best, nearest = dot/math.Sqrt(float64(other.Dot(other))), key
			}
		}
	}
	return nearest
}

// lower is strings.ToLower, without its allocation.
func (x *explainer) lower(words string) string {
	for i := range len(words) {
		if words[i]-'A' < 26 || words[i] >= utf8.RuneSelf {
			start := len(x.lowered)
			x.lowered = append(x.lowered, words[:i]...)
			for _, r := range words[i:] {
				x.lowered = utf8.AppendRune(x.lowered, unicode.ToLower(r))
			}
			return pack.View(x.lowered[start:])
		}
	}
	return words
}

// appendPath finds the trail that a link stands for. Links do not store it,
// because the graph can give it again: it ends at a node with the term in its name.
func (s *Scorer) appendPath(entity uint32, channel *Channel, term uint32, written string) {
	x := &s.explainer
	if len(channel.Path) == 0 {
		x.hops = append(x.hops, graph.Hop{Relation: graph.Self, To: s.graph.Names.At(entity)})
		return
	}
	x.terms = s.Lexicon.AppendWords(x.terms[:0], term)
	// Reading a name is slow, so those that have the letters as written, but for the first, are tried first.
	letters := written[1:]
	visit := func(trail []uint32) bool {
		if !s.isNamed(trail[len(trail)-1], channel.Kind, letters) {
			return true
		}
		for i, node := range trail {
			x.hops = append(x.hops, s.graph.Hop(channel.Path[i], node))
		}
		return false
	}
	if s.graph.WalkAround(entity, channel.Path, visit) {
		letters = ""
		s.graph.WalkAround(entity, channel.Path, visit)
	}
}

// isNamed reports whether the explainer's words are the whole, or a part, of one of a node's names that has some letters.
func (s *Scorer) isNamed(node uint32, kind Kind, letters string) bool {
	x := &s.explainer
	x.names = s.graph.AppendNames(x.names[:0], node)
	for _, name := range x.names {
		if !strings.Contains(name, letters) {
			continue
		}
		s.Lexicon.ReadWords(&x.name, name)
		if (kind == WholeName) == (len(x.name.Terms) == len(x.terms)) && indexOf(x.name.Terms, x.terms) >= 0 {
			return true
		}
	}
	return false
}

// contextThatCounted returns, on each side of an occurrence, the words up to the farthest that moved its gate.
func (s *Scorer) contextThatCounted(occurrence *Occurrence, channel uint8) (left, right string) {
	context := s.Context(occurrence)
	reach := func(near, far int) int32 {
		if s.Gates.Odds(context[far], far, channel) != 0 {
			return 2
		}
		return int32(flag(s.Gates.Odds(context[near], near, channel) != 0))
	}
	if words := reach(1, 0); words > 0 {
		left = s.source[s.List[occurrence.From-words].Start:s.List[occurrence.From-1].End]
	}
	if words := reach(2, 3); words > 0 {
		right = s.source[s.List[occurrence.To].Start:s.List[occurrence.To+words-1].End]
	}
	return left, right
}
