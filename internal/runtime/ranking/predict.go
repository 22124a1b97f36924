package ranking

import (
	"cmp"

	"example.com/takg/core/rank"
	"example.com/takg/internal/runtime/portable"
)

// Options say how much of a prediction is wanted.
type Options struct {
	Top       int      // how many candidates to list
	Evidence  int      // how many pieces of evidence to list for each, or AllEvidence
	Among     []uint32 // when not nil, the only entities that may be the answer
	Threshold float64  // the least probability of an answer
}

// Predict says which entity source is about. The result is valid until the next call.
func (s *Scorer) Predict(source string, options Options) *rank.Prediction {
	p := s.predict(source, options)
	if len(s.leaders) > 0 {
		s.findMatches(options)
	}
	p.Candidates = p.Candidates[:min(options.Top, len(p.Candidates))]
	return p
}

// predict is Predict without the matches. It lists the leader even if no candidate is wanted.
func (s *Scorer) predict(source string, options Options) *rank.Prediction {
	s.Read(source)
	s.Refine()
	s.source = cmp.Or(s.original, source)
	s.offsets.Reset(s.source)
	p := &s.prediction
	p.Best, p.Named, p.Matches, p.Candidates = nil, p.Named[:0], p.Matches[:0], p.Candidates[:0]
	if options.Among != nil {
		s.keepOnly(options.Among)
	}
	top := max(min(options.Top, len(s.scores)), 1)
	verdict, found := s.judge(top)
	if !found {
		return p
	}
	p.Named = s.appendNamed(p.Named, verdict.Leader)
	probability := portable.Sigmoid(s.correctedBelief(verdict.Leader, s.Abstention.LogOdds(&verdict.Signals))) / verdict.Total
	// A bias alone is no answer, however it favours one entity, and another number is another thing.
	isTaught := s.liftOf(verdict.Leader) >= 0
	if !isTaught && (verdict.Support <= 0 || s.hasOtherNumber(verdict.Leader)) {
		probability = min(probability, 1/(2+verdict.Total))
	}
	if probability >= options.Threshold && (verdict.Support > 0 || isTaught) {
		s.best = s.graph.IDs.At(verdict.Leader)
		p.Best = &s.best
	}
	for _, l := range s.leaders[:min(top, len(s.leaders))] {
		p.Candidates = append(p.Candidates, s.candidate(l.entity, probability*portable.Exp(s.Score(l.entity)-s.Score(verdict.Leader))))
	}
	s.explainer.reset()
	s.explain(p.Candidates, options.Evidence)
	return p
}

func (s *Scorer) candidate(entity uint32, probability float64) rank.Candidate {
	score, bias := s.Score(entity), float64(s.biasOf(entity))*point
	return rank.Candidate{
		Entity: entity, ID: s.graph.IDs.At(entity), Name: cmp.Or(s.graph.Names.At(entity), s.graph.IDs.At(entity)),
		Probability: probability, Score: score, Bias: bias, Rest: score - bias, Evidence: []rank.Evidence{},
	}
}

// keepOnly excludes every entity but those given.
func (s *Scorer) keepOnly(entities []uint32) {
	kept := s.leaders[:0]
	for _, entity := range entities {
		kept = append(kept, leader{s.scores[entity], entity})
	}
	for entity := range s.scores {
		s.scores[entity] = excluded
	}
	for _, l := range kept {
		s.scores[l.entity] = l.score
	}
	s.leaders, s.level, s.hasMaxima = kept, s.level[:0], false
}

// bytesOf returns the byte offsets of some words.
func (s *Scorer) bytesOf(from, to int32) (start, end int32) {
	return s.List[from].Start, s.List[to-1].End
}
