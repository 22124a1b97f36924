package ranking

import (
	"math"

	"example.com/takg/core/rank"
	"example.com/takg/internal/runtime/text"
)

// Scores are counted in points, of which 2^pointBits make one unit of log odds.
const pointBits = 18

const (
	point = 1.0 / (1 << pointBits)
	// excluded is the score of an entity that may not be the answer.
	excluded = math.MinInt32
)

// toPoints gives 0 for a score too large to count, which only a damaged model has.
func toPoints(score float64) int32 {
	if points := score / point; -1<<31 < points && points < 1<<31 {
		return int32(points)
	}
	return 0
}

// A Scorer holds the memory for scoring one text at a time.
type Scorer struct {
	Observer
	// Hits lists the runs of links that the text set off, in the order of the text.
	Hits []Hit

	*Ranker
	source       string
	growth       int32
	scale        float64
	scores       []int32 // of each entity
	padded       []int32 // the same, filled to whole blocks with excluded
	maxima       []int32 // of each block
	level        []bool  // of the first blocks: all its scores are the same
	hasMaxima    bool    // they are those of the scores as they stand
	themes       themeSum
	contexts     []contextRows // of the hits of names
	firstHit     []int32       // of each occurrence
	hitsOf       [sorts][]int32
	leaders      []leader
	tied         []leader // with the last of them
	heap         minHeap
	sought       [mostSought]int8 // the weights that a walk last found
	nameLinks    []nameLink
	capitalNames int // how many of the occurrences that they were sought for are capitalised
	denials      []span

	examination
	offset int32 // points that every entity has besides its own
	lifts  []lift

	claims    []claim
	claimants []uint32
	matchHits []Hit
	odds      []int32 // of each entity, that it is a match
	matched   []rank.Candidate
	apart     *Scorer // judges one claimant at a time
	original  string  // in that scorer, the text before any name was blanked out

	offsets    text.Offsets
	explainer  explainer
	prediction rank.Prediction
	best       string
}

// NewScorer returns a scorer for a prepared ranker.
func NewScorer(r *Ranker) *Scorer {
	padded := make([]int32, 2*len(r.packed.biases))
	return &Scorer{
		Ranker:     r,
		scores:     padded[:r.graph.Entities()],
		padded:     padded,
		maxima:     make([]int32, len(padded)/blockSize),
		prediction: rank.Prediction{Named: []rank.Named{}, Matches: []rank.Match{}, Candidates: []rank.Candidate{}},
	}
}

// Read scores source against every entity, by the links alone.
func (s *Scorer) Read(source string) {
	s.Observe(&s.Lexicon, source)
	s.source, s.growth, s.scale = source, s.Bias.growthAt(len(s.List)), s.Scale.At(len(s.List))
	s.offset, s.lifts, s.shortlist, s.outsider = 0, s.lifts[:0], s.shortlist[:0], Examined{}
	s.hasMaxima = false
	s.findDenials()
	s.findHits()
	s.themes = themeSum{}
	s.addHits(s.themes[:], s.hitsOf[toThemes])
	s.packed.start(s.padded, s.growth, &s.themes)
	for filler := len(s.scores); filler < len(s.padded); filler++ {
		s.padded[filler] = excluded
	}
	s.addHits(s.scores, s.hitsOf[ofWords])
	s.addHits(s.scores, s.hitsOf[ofNames])
	s.findLevel()
}

// Refine finishes the scores of the text last read, with the reranker and the corrections.
func (s *Scorer) Refine() {
	s.rerank()
	s.applyCorrections()
}

func (s *Scorer) addHits(targets []int32, hits []int32) {
	for _, i := range hits {
		if hit := &s.Hits[i]; hit.total != 0 {
			addRun(targets, s.Links.Gaps[hit.start:hit.end], s.Links.Weights[hit.start:hit.end], hit.total)
		}
	}
}

// Score returns an entity's score for the text last read.
func (s *Scorer) Score(entity uint32) float64 {
	return (float64(s.scores[entity]) + float64(s.offset)) * point
}

// IsExcluded reports whether Exclude has ruled an entity out.
func (s *Scorer) IsExcluded(entity uint32) bool { return s.scores[entity] == excluded }

// Exclude rules an entity out for the text last read, and returns the score that it had.
func (s *Scorer) Exclude(entity uint32) float64 {
	score := s.Score(entity)
	s.setScore(entity, excluded)
	return score
}
