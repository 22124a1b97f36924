package rank

import (
	"math"

	"example.com/takg/core/lexicon"
	"example.com/takg/core/text"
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
	source   string
	growth   int32
	scale    float64
	scores   []int32 // of each entity
	groups   [MaxGroups]int32
	profiles []profileScore
	firstHit []int // of each sighting
	leaders  []leader
	rows     contextRows // of the mention last gated
	rowsOf   lexicon.Mention

	offsets    text.Offsets
	explainer  explainer
	prediction Prediction
	best       string
}

// A Hit is a run of links, set off by a sighting.
type Hit struct {
	Sighting   int32
	Run        uint32
	gate       int32  // points for each step of a link's weight
	total      int32  // the gates of this hit and its repeats, or 0 in a repeat
	start, end uint32 // of its links
	channel    uint8
	kind       Kind
}

// NewScorer returns a scorer for a prepared ranker.
func NewScorer(r *Ranker) *Scorer {
	return &Scorer{
		Ranker:     r,
		scores:     make([]int32, r.graph.Entities()),
		profiles:   make([]profileScore, len(r.Groups.Parent)),
		prediction: Prediction{Named: []Named{}, Candidates: []Candidate{}},
	}
}

// Read scores source against every entity.
func (s *Scorer) Read(source string) {
	s.Observe(&s.Lexicon, source)
	s.source, s.growth, s.scale = source, s.Bias.growthAt(len(s.List)), s.Scale.At(len(s.List))
	s.rowsOf = lexicon.Mention{}
	s.findHits()
	clear(s.scores)
	clear(s.groups[:len(s.Groups.Node)])
	for i := range s.Hits {
		hit, targets := &s.Hits[i], s.scores
		if hit.kind == Shared {
			targets = s.groups[:]
		}
		if hit.total != 0 {
			addRun(targets, s.Links.Gaps[hit.start:hit.end], s.Links.Weights[hit.start:hit.end], hit.total)
		}
	}
	s.Groups.sumProfiles(s.profiles, &s.groups)
	addStandings(s.scores, s.standings, s.profiles, s.growth)
}

// Score returns an entity's score for the text last read.
func (s *Scorer) Score(entity uint32) float64 { return float64(s.scores[entity]) * point }

// Exclude rules an entity out for the text last read, and returns the score that it had.
func (s *Scorer) Exclude(entity uint32) float64 {
	score := s.Score(entity)
	s.scores[entity] = excluded
	return score
}

// Gate returns what a sighting in the text last read multiplies a channel's weights by.
func (s *Scorer) Gate(sighting *Sighting, channel uint8) float64 {
	gate := Open(float64(s.Gates.cueLean(&sighting.Cues, channel))) * s.scale
	if s.Channels[channel].Kind.IsName() && sighting.Stands() {
		if s.rowsOf != sighting.Mention {
			s.rows, s.rowsOf = s.Gates.rowsOf(s.Context(sighting)), sighting.Mention
		}
		gate *= Open(float64(s.Gates.contextLean(&s.rows, channel)))
	}
	return gate
}

// findHits lists the runs before it opens their gates. A loop that only fetches
// lets the processor wait for many terms' runs at once.
func (s *Scorer) findHits() {
	s.Hits, s.firstHit = s.Hits[:0], s.firstHit[:0]
	for i := range s.Sightings {
		s.firstHit = append(s.firstHit, len(s.Hits))
		for run, end := s.Links.RunEnds.Span(s.Sightings[i].Term); run < end; run++ {
			start, end := s.Links.LinkEnds.Span(run)
			s.Hits = append(s.Hits, Hit{Sighting: int32(i), Run: run, start: start, end: end, channel: s.Links.Channel[run]})
		}
	}
	for i := range s.Hits {
		hit := &s.Hits[i]
		channel := &s.Channels[hit.channel]
		hit.kind, hit.gate = channel.Kind, toPoints(s.Gate(&s.Sightings[hit.Sighting], hit.channel)*channel.Unit)
		// A term's links are walked once, however often it is mentioned.
		s.Hits[i-s.firstHit[hit.Sighting]+s.firstHit[s.Sightings[hit.Sighting].first]].total += hit.gate
	}
}

// addStandings adds each entity's bias and its profile's score, four entities a turn.
func addStandings(scores []int32, standings []standing, profiles []profileScore, growth int32) {
	for ; len(scores) >= 4 && len(standings) >= 4; scores, standings = scores[4:], standings[4:] {
		scores[0] += standings[0].bias(growth) + profiles[standings[0].profile].counted
		scores[1] += standings[1].bias(growth) + profiles[standings[1].profile].counted
		scores[2] += standings[2].bias(growth) + profiles[standings[2].profile].counted
		scores[3] += standings[3].bias(growth) + profiles[standings[3].profile].counted
	}
	for e := range scores {
		scores[e] += standings[e].bias(growth) + profiles[standings[e].profile].counted
	}
}
