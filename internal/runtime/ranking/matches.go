package ranking

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/takg/core/rank"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/pack"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/text"
)

// A claim is a mention of one entity's own name.
type claim struct {
	entity uint32
	span
}

const (
	// mostClaimants is how many named entities are each judged apart.
	mostClaimants = 6
	// claimantGap is how far behind the leader a named entity may be, and still be a subject.
	claimantGap = 14
)

// findMatches lists the entities that the text is about, each judged by itself.
func (s *Scorer) findMatches(options Options) {
	p := &s.prediction
	if len(s.MatchOffsets) > 0 {
		s.matchIndependently(options)
	} else if len(s.lifts) > 1 {
		s.matchCorrected(options)
	} else if claimants := s.findClaims(); len(claimants) > 1 && (len(s.lifts) == 0 || s.lifts[0].likeness < 1) {
		s.matchApart(claimants, options)
	}
	// Among entities that are judged independently, the best may be only the least unlikely.
	if p.Best != nil && (len(s.MatchOffsets) == 0 || len(p.Matches) == 0) && !slices.ContainsFunc(p.Matches, func(m rank.Match) bool { return m.ID == *p.Best }) {
		p.Matches = append(p.Matches, p.Candidates[0].Match())
	}
	slices.SortFunc(p.Matches, func(a, b rank.Match) int {
		return cmp.Or(cmp.Compare(b.Probability, a.Probability), strings.Compare(a.ID, b.ID))
	})
}

// MatchScale is what the links for matches are multiplied by in a text of some length.
func MatchScale(words int) float64 { return 3 / math.Sqrt(float64(words+24)) }

// matchIndependently is for a model whose training texts often had several entities. It leaves the scorer with the matches' hits.
func (s *Scorer) matchIndependently(options Options) {
	s.odds = append(s.odds[:0], make([]int32, len(s.scores))...)
	s.Hits, s.matchHits, s.shortlist, s.outsider = s.matchHits, s.Hits, s.shortlist[:0], Examined{}
	for i := range s.Hits {
		hit := &s.Hits[i]
		hit.gate = toPoints(MatchScale(len(s.List)) * s.Channels[hit.channel].Unit)
		addRun(s.odds, s.Links.Gaps[hit.start:hit.end], s.Links.Weights[hit.start:hit.end], hit.gate)
	}
	found := s.matched[:0]
	for entity, points := range s.odds {
		odds := float64(float64(points)*point) + float64(s.MatchOffsets[entity])
		probability := portable.Sigmoid(s.correctedBelief(uint32(entity), odds))
		if probability >= options.Threshold && s.scores[entity] != excluded && (points > 0 || s.liftOf(uint32(entity)) >= 0) {
			found = append(found, s.candidate(uint32(entity), probability))
		}
	}
	s.listMatches(found, options)
}

// matchCorrected is for a text like one that was corrected to several entities.
func (s *Scorer) matchCorrected(options Options) {
	const doubtful = -4 // log odds
	found := s.matched[:0]
	for _, l := range s.lifts {
		if probability := portable.Sigmoid(s.correctedBelief(l.entity, doubtful)); l.entity != NoEntity && !s.IsExcluded(l.entity) && probability >= options.Threshold {
			found = append(found, s.candidate(l.entity, probability))
		}
	}
	s.listMatches(found, options)
}

func (s *Scorer) listMatches(found []rank.Candidate, options Options) {
	const most = 32
	slices.SortStableFunc(found, func(a, b rank.Candidate) int { return cmp.Compare(b.Probability, a.Probability) })
	s.matched = found[:min(len(found), most)]
	s.explain(s.matched, options.Evidence)
	for i := range s.matched {
		s.prediction.Matches = append(s.prediction.Matches, s.matched[i].Match())
	}
}

// findClaims lists the names that each point to one likely entity, and returns those entities, the leader first.
func (s *Scorer) findClaims() []uint32 {
	first := s.leaders[0]
	s.claims, s.claimants = s.claims[:0], append(s.claimants[:0], first.entity)
	bar := int64(first.score) - claimantGap<<pointBits
	if len(s.List) > 2*clauseText { // a longer text names much in passing
		bar = max(bar, int64(s.lowestOfBest(mostClaimants)))
	}
	for _, i := range s.hitsOf[ofNames] {
		hit := &s.Hits[i]
		occurrence := &s.Occurrences[hit.Occurrence]
		if len(s.Channels[hit.channel].Path) > 0 || !occurrence.Stands() || s.isDenied(occurrence.To-1) || !s.looksLikeName(occurrence) {
			continue
		}
		c := claim{first.entity, span{occurrence.From, occurrence.To}}
		if s.Links.weightOf(hit.start, hit.end, first.entity) <= 0 {
			var isClear bool
			isNumber := c.to == c.from+1 && isDigits(s.Key(int(c.from)))
			if c.entity, isClear = s.likeliestOf(hit); !isClear || int64(s.scores[c.entity]) < bar || isNumber || s.isLinked(first.entity, occurrence.Term) || s.isInLongerName(c.entity, occurrence) {
				continue
			}
		}
		overlaps := func(other claim) bool { return other.from < c.to && c.from < other.to }
		if len(s.claims) == lexicon.MaxPhrase || slices.ContainsFunc(s.claims, overlaps) {
			continue
		}
		if s.claims = append(s.claims, c); !slices.Contains(s.claimants, c.entity) && len(s.claimants) < mostClaimants {
			s.claimants = append(s.claimants, c.entity)
		}
	}
	if !slices.ContainsFunc(s.claims, func(c claim) bool { return c.entity == first.entity }) {
		return nil
	}
	// Where capitals cannot show that they are names, as in "bill pay" or a shop's listing, they need a clause each.
	for i := 0; i+1 < len(s.claims) && (!s.mixedCase || s.Reranker != nil && s.Reranker.Descriptive > 0.5); i++ {
		if s.claims[i].entity != s.claims[i+1].entity && s.clauseBreak(i) == 0 {
			return nil
		}
	}
	return s.claimants
}

// likeliestOf returns the entity with the best score among those that a hit names, unless the hit is a part of several names.
func (s *Scorer) likeliestOf(hit *Hit) (likeliest uint32, isClear bool) {
	best, named := int32(excluded), 0
	for entity := range s.Links.All(hit.Run) {
		if named++; named > 1 && hit.kind != WholeName {
			return 0, false
		}
		if s.scores[entity] > best {
			best, likeliest = s.scores[entity], entity
		}
	}
	return likeliest, best != excluded
}

// matchApart predicts once for each claimant, with the others' names, or their clauses, blanked out.
func (s *Scorer) matchApart(claimants []uint32, options Options) {
	if s.apart == nil {
		s.apart = NewScorer(s.Ranker)
	}
	options.Top = 1
	s.apart.original = s.source
	for i, entity := range slices.Backward(claimants) {
		if i == 0 && s.prediction.Best != nil && len(s.prediction.Matches) == 0 {
			return // the leader is the only subject after all
		}
		if p := s.apart.predict(s.passageOf(entity), options); p.Best != nil && p.Candidates[0].Entity == entity {
			s.prediction.Matches = append(s.prediction.Matches, p.Candidates[0].Match())
			// Its evidence now belongs to the match.
			s.apart.explainer.evidence, s.apart.explainer.hops, s.apart.explainer.lowered = nil, nil, nil
		}
	}
}

// passageOf returns the words around an entity's first claim, each at its own offset, and without the others' claims.
func (s *Scorer) passageOf(entity uint32) string {
	const passageWords = 256
	own := s.claims[slices.IndexFunc(s.claims, func(c claim) bool { return c.entity == entity })]
	to := min(max(own.to+passageWords/2, passageWords), int32(len(s.List)))
	passage := []byte(s.source)
	blank := func(from, to int32) {
		for at, end := s.bytesOf(from, to); at < end; at++ {
			passage[at] = ' '
		}
	}
	for i, c := range s.claims {
		if c.entity != entity {
			blank(s.clauseStart(i), s.clauseEnd(i))
		}
	}
	if to > passageWords {
		blank(0, to-passageWords)
	}
	if int(to) < len(s.List) {
		passage = passage[:s.List[to].Start]
	}
	return pack.View(passage)
}

// In a text of up to this many words, what is said in a name's clause is taken to be said of it. A longer one is likelier to digress.
const clauseText = 40

// clauseBreak returns the first word of the clause between claim i and the next, or 0 if they share one.
func (s *Scorer) clauseBreak(i int) int32 {
	for word := s.claims[i+1].from; len(s.List) <= clauseText && word >= s.claims[i].to; word-- {
		switch key := s.Key(int(word)); {
		case s.List[word].Opens, s.List[word].Before == text.Comma, key == "and", key == "but", key == "while":
			return word
		}
	}
	return 0
}

func (s *Scorer) clauseStart(i int) int32 {
	if i == 0 {
		return s.claims[0].from
	}
	return cmp.Or(s.clauseBreak(i-1), s.claims[i].from)
}

func (s *Scorer) clauseEnd(i int) int32 {
	if i+1 < len(s.claims) {
		return cmp.Or(s.clauseBreak(i), s.claims[i].to)
	} else if i > 0 && s.clauseBreak(i-1) > 0 {
		return int32(len(s.List))
	}
	return s.claims[i].to
}
