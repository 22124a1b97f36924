package ranking

import (
	"math"
	"slices"

	"example.com/takg/core/rank"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/pack"
)

// A wordRows is what grouping knows of one word. Its numbers count from 1.
type wordRows struct {
	piece, row int32 // that it has to itself, and that it is in
	inPhrase   bool  // a piece of several words covers it
}

// group makes one row of each mention. The most telling pieces claim their words
// first, and a piece that overlaps a row joins it. So "DiCaprio and" is part of "Leonardo DiCaprio".
func (s *Scorer) group(pieces []piece) []piece {
	x := &s.explainer
	pieces = s.mergeByWord(pieces)
	// Most words have no rival, and so need no sorting.
	rows, contested := x.rows[:0], x.order[:0]
	for i := range pieces {
		if p := &pieces[i]; x.grouping[p.from].inPhrase || p.runsOn() {
			contested = append(contested, x.order[i]|uint64(i))
		} else {
			rows = append(rows, *p)
		}
	}
	slices.Sort(contested)
	x.rows = rows
	for _, key := range contested {
		p := &pieces[key&(1<<24-1)]
		if row := s.rowFor(p); row > 0 {
			x.rows[row-1].points += p.points
			continue
		}
		x.rows = append(x.rows, *p)
		for word := p.from; word < p.to; word++ {
			x.grouping[word].row = int32(len(x.rows))
		}
	}
	return x.rows
}

// mergeByWord adds up the pieces of each single word, under the most telling. It leaves each one's precedence in the explainer's order.
func (s *Scorer) mergeByWord(pieces []piece) []piece {
	x := &s.explainer
	x.grouping, x.order = pack.Resize(x.grouping, len(s.List)), pack.Resize(x.order, len(pieces))
	clear(x.grouping)
	words, order, count := x.grouping, x.order, int32(0)
	for i := range pieces {
		p := &pieces[i]
		word, precedence := &words[p.from], s.precedence(p)
		switch {
		case p.to > p.from+1:
			for covered := p.from; covered < p.to; covered++ {
				words[covered].inPhrase = true
			}
		case word.piece == 0:
			word.piece = count + 1
		default:
			kept := &pieces[word.piece-1]
			if kept.points += p.points; precedence < order[word.piece-1] {
				kept.hit, kept.origin, order[word.piece-1] = p.hit, p.origin, precedence
			}
			continue
		}
		pieces[count], order[count], count = *p, precedence, count+1
	}
	return pieces[:count]
}

// precedence sorts the most telling piece first. Its low 24 bits are free.
func (s *Scorer) precedence(p *piece) uint64 {
	const telling = 0.25 / point // a fainter name is likely an ordinary word
	class := uint64(255)
	if p.origin == fromWord {
		class -= uint64(flag(p.points > 0))
	} else if p.origin <= fromYear && p.points >= telling && (p.origin != fromSpelling || s.window.Words[int(p.from)-s.start].Weight > 0.3) {
		class = uint64(p.origin)<<6 | uint64(lexicon.MaxPhrase-(p.to-p.from))
	}
	return class<<56 | uint64(^p.size())<<24
}

// size is in the order of the weight's absolute value.
func (p *piece) size() uint32 { return math.Float32bits(float32(p.points)) &^ (1 << 31) }

// runsOn reports whether the piece shares a row with a neighbour of its kind, as the words of one unexplained or respelt name do.
func (p *piece) runsOn() bool { return p.origin == fromContradiction || p.origin == fromSpelling }

// rowFor returns the row, plus 1, that a piece belongs in, or 0.
func (s *Scorer) rowFor(p *piece) (row int32) {
	x := &s.explainer
	for word := p.from; word < p.to; word++ {
		if own := x.grouping[word].row; own > 0 && (row == 0 || own < row) {
			row = own
		}
	}
	if row > 0 || !p.runsOn() {
		return row
	}
	for _, beside := range [...]int32{p.from - 1, p.to} {
		if beside < 0 || int(beside) == len(s.List) || x.grouping[beside].row == 0 || !s.List[max(beside, p.from)].Continues() {
			continue
		}
		if row = x.grouping[beside].row; x.rows[row-1].origin == p.origin {
			r := &x.rows[row-1]
			r.span, x.grouping[p.from].row = span{min(r.from, p.from), max(r.to, p.to)}, row
			return row
		}
	}
	return 0
}

// list gives a candidate its weightiest rows.
func (s *Scorer) list(candidate *rank.Candidate, rows []piece, limit int) {
	x := &s.explainer
	if limit == rank.AllEvidence || limit >= len(rows) {
		limit = len(rows)
	}
	if limit == 0 {
		candidate.Rest = 0
		return
	}
	s.heap.reset(limit, 0)
	least := int32(0)
	for i := 0; 2*limit < len(rows) && i < len(rows); i++ {
		if size := int32(rows[i].size()); size > least {
			least = s.heap.replaceLowest(size)
		}
	}
	x.order = x.order[:0]
	for i := range rows {
		if size := rows[i].size(); int32(size) >= least {
			x.order = append(x.order, uint64(^size)<<32|uint64(i))
		}
	}
	slices.Sort(x.order)
	first := len(x.evidence)
	for _, key := range x.order[:limit] {
		p := &rows[uint32(key)]
		x.evidence = append(x.evidence, rank.Evidence{})
		s.describe(&x.evidence[len(x.evidence)-1], candidate.Entity, p)
		candidate.Rest -= p.points * point
	}
	if candidate.Evidence = slices.Clip(x.evidence[first:]); limit == len(rows) {
		candidate.Rest = 0
	}
}
