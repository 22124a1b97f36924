package ranking

import (
	"math/bits"
	"slices"

	"example.com/takg/core/graph"
	"example.com/takg/core/rank"
	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/lexicon"
)

// explainer is the memory for listing evidence.
type explainer struct {
	indices  []uint64  // each candidate's entity above its place, in order
	entities []uint32  // the same, alone
	pieces   [][]piece // of each candidate
	rows     []piece
	grouping []wordRows
	order    []uint64
	evidence []rank.Evidence
	hops     []graph.Hop
	lowered  []byte // the words at the ends of paths

	name  lexicon.Reading
	names []string
	terms []uint32
}

// A piece is what some words added to a candidate's score, in one way.
type piece struct {
	points float64
	span
	hit    int32 // for a piece of a link
	origin origin
}

// An origin is a kind of piece. Where several cover a word, the first kind names the row.
type origin uint8

const (
	fromName origin = iota
	fromSpelling
	fromYear
	fromWord
	fromTheme
	fromFragment // a few letters that the word shares with a name
	fromMeaning
	fromContradiction
	fromCorrection
)

var originOf = [Kinds]origin{Learned: fromWord, Described: fromWord, Themed: fromTheme, WholeName: fromName, PartName: fromName}

func (x *explainer) reset() {
	x.evidence, x.hops, x.lowered = x.evidence[:0], x.hops[:0], x.lowered[:0]
}

// explain goes over the hits again, and keeps what they added to the candidates.
func (s *Scorer) explain(candidates []rank.Candidate, limit int) {
	// Every piece is held until the weightiest are known, so a long list goes a few at a time.
	for start := 0; limit != 0 && start < len(candidates); start += 32 {
		s.explainFew(candidates[start:min(start+32, len(candidates))], limit)
	}
}

func (s *Scorer) explainFew(candidates []rank.Candidate, limit int) {
	x := &s.explainer
	x.sortCandidates(candidates)
	for i := range s.Hits {
		hit := &s.Hits[i]
		occurrence := &s.Occurrences[hit.Occurrence]
		p := piece{span: span{occurrence.From, occurrence.To}, hit: int32(i), origin: originOf[hit.kind]}
		if p.origin == fromTheme {
			s.collectThemed(hit, p, candidates)
		} else {
			s.collect(hit, p)
		}
	}
	for i := range candidates {
		x.pieces[i] = s.appendReranked(x.pieces[i], candidates[i].Entity)
		rows := s.group(x.pieces[i])
		if at := s.liftOf(candidates[i].Entity); at >= 0 {
			rows = append(rows, piece{points: float64(s.lifts[at].points), span: span{0, int32(len(s.List))}, origin: fromCorrection})
		}
		s.list(&candidates[i], rows, limit)
	}
}

func (x *explainer) sortCandidates(candidates []rank.Candidate) {
	for len(x.pieces) < len(candidates) {
		x.pieces = append(x.pieces, nil)
	}
	x.indices = x.indices[:0]
	for i := range candidates {
		x.indices, x.pieces[i] = append(x.indices, uint64(candidates[i].Entity)<<32|uint64(i)), x.pieces[i][:0]
	}
	slices.Sort(x.indices)
	x.entities = x.entities[:0]
	for _, index := range x.indices {
		x.entities = append(x.entities, uint32(index>>32))
	}
}

func (s *Scorer) collect(h *Hit, p piece) {
	x := &s.explainer
	for found := s.Links.seek(h.start, h.end, x.entities, s.sought[:]); found != 0; found &= found - 1 {
		at := bits.TrailingZeros64(found)
		place := uint32(x.indices[at])
		p.points = float64(h.gate) * float64(s.sought[at])
		x.pieces[place] = append(x.pieces[place], p)
	}
}

func (s *Scorer) collectThemed(h *Hit, p piece, candidates []rank.Candidate) {
	var themes themeSum
	addRun(themes[:], s.Links.Gaps[h.start:h.end], s.Links.Weights[h.start:h.end], h.gate)
	for i := range candidates {
		if p.points = float64(themes.dot(s.StrengthsOf(candidates[i].Entity))); p.points != 0 {
			s.explainer.pieces[i] = append(s.explainer.pieces[i], p)
		}
	}
}

// appendReranked shares each gated amount among the words that it came from.
func (s *Scorer) appendReranked(pieces []piece, entity uint32) []piece {
	if s.Reranker == nil || len(s.List) == 0 {
		return pieces
	}
	e, bit := s.examined(entity)
	for amount, gate := range e.pass.Gates {
		first, total := len(pieces), 0.0
		add := func(word int32, origin origin, share float64) {
			if share != 0 {
				pieces, total = append(pieces, piece{points: share, span: span{word, word + 1}, origin: origin}), total+share
			}
		}
		switch {
		case gate == 0:
		case amount == AmountName:
			for i := range s.window.Words {
				share := e.match.Share(&s.window, i)
				add(int32(s.start+i), [...]origin{fromFragment, fromSpelling}[flag(share > 0.9)], float64(share*s.window.Words[i].Weight))
			}
		case amount == AmountMeaning:
			table, code := &s.Lexicon.Ordinary, embedding.CodeAt(s.Reranker.Meanings.Codes, int(entity))
			for word := range min(len(s.List), MeaningWords) {
				if row := s.words[word].row; s.hasMeaning(word) {
					add(int32(word), fromMeaning, float64(table.Code(row).Dot(code)*int64(table.Scales[row])))
				}
			}
		default:
			for _, word := range s.mentions[flag(amount == AmountStranger)] {
				if stance := s.stanceOf(word, e, bit); amount == AmountYear && stance == itsYear {
					add(word, fromYear, 1)
				} else if amount != AmountYear && (stance == unexplained || stance == otherYear) {
					add(word, fromContradiction, 1)
				}
			}
		}
		for i := first; i < len(pieces); i++ {
			pieces[i].points *= float64(gate*e.Amounts[amount]) * s.Reranker.Gain / point / total
		}
	}
	return pieces
}
