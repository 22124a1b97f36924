package ranking

import (
	"math"
	"slices"

	"example.com/takg/internal/runtime/align"
	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/portable"
)

// The size of a shortlist. Its members are a set in 64 bits.
const (
	MaxShortlist = 48
	// byMeaning is how many more candidates are examined for their meaning alone.
	byMeaning = 8
	// ShortText is the most words in a text that always gets the longest shortlist: it may be just a name.
	ShortText = 8
	// smallCatalogue is the most entities that may all be compared with every text.
	smallCatalogue = 256
)

// An Examined is a candidate as the reranker sees it.
type Examined struct {
	Entity   uint32
	Place    int // by the links' scores, or MaxShortlist for one that only its meaning or its name brought in
	Features Features
	Amounts  Amounts

	pass            Pass
	added           int32 // points
	match           align.Match
	own, neighbours float32 // what the links of its names and of its neighbours' names weigh
	cosine          float32
	capitals        float32
	isAlias         bool
}

// examination is the memory for reranking one text.
type examination struct {
	shortlist []Examined // by entity
	members   []uint32   // those entities
	// outsider stands for every other entity, and is taken to explain nothing.
	outsider Examined
	words    []wordState
	mentions [2][]int32 // the words that are numbers, and those that are names
	spelling
	meaning
}

// wordState is what the reranker knows of one word of the text.
type wordState struct {
	explainers uint64 // the members of the shortlist that account for it
	row        int32  // among the ordinary words
	year       uint16 // its value, if it may be a year
	prominent  bool
}

const unsought = embedding.Absent - 1

// rowOf returns a word's row among the ordinary words, which most words never need.
func (s *Scorer) rowOf(word int) int32 {
	if s.words[word].row == unsought {
		s.words[word].row = s.Lexicon.Row(&s.Reading, word)
	}
	return s.words[word].row
}

// Examine returns the shortlist for the text last read, and what stands for all other entities.
func (s *Scorer) Examine() (shortlist []Examined, outsider *Examined) {
	x := &s.examination
	s.findProminent()
	s.sumMeaning()
	s.drawShortlist()
	s.weighNames()
	s.matchNames()
	x.outsider = Examined{}
	s.describeCandidates()
	return x.shortlist, &x.outsider
}

func (s *Scorer) drawShortlist() {
	x, size := &s.examination, s.Reranker.Shortlist
	if len(s.List) <= ShortText {
		size = MaxShortlist
	}
	s.findLeaders(size)
	x.shortlist = x.shortlist[:0]
	for place, l := range s.leaders {
		if place < 2 || len(s.scores) <= smallCatalogue || s.mayCatchUp(l) {
			x.shortlist = append(x.shortlist, Examined{Entity: l.entity, Place: place})
		}
	}
	for _, entity := range s.nearestInMeaning() {
		if _, bit := x.examined(entity); bit == 0 {
			x.shortlist = append(x.shortlist, Examined{Entity: entity, Place: MaxShortlist})
		}
	}
	s.addNamesakes()
	// Only the entities and their places are set, so only they need sorting.
	keys := s.explainer.order[:0]
	for i := range x.shortlist {
		keys = append(keys, uint64(x.shortlist[i].Entity)<<32|uint64(x.shortlist[i].Place))
	}
	slices.Sort(keys)
	x.members = x.members[:0]
	for i, key := range keys {
		x.members = append(x.members, uint32(key>>32))
		x.shortlist[i].Entity, x.shortlist[i].Place = uint32(key>>32), int(uint32(key))
	}
	s.explainer.order = keys
}

// mayCatchUp reports whether the reranker could put an entity first. The gap was chosen on validation texts.
func (s *Scorer) mayCatchUp(l leader) bool {
	const gap = 11 << pointBits
	return l.score > s.biasOf(l.entity) && int64(s.leaders[0].score)-int64(l.score) < gap
}

// addNamesakes examines the entities that the whole text is a name of, however faint its link is.
func (s *Scorer) addNamesakes() {
	x := &s.examination
	for i := 0; len(s.List) <= ShortText && i < len(s.Hits); i++ {
		hit := &s.Hits[i]
		if occurrence := &s.Occurrences[hit.Occurrence]; hit.kind != WholeName || int(occurrence.To-occurrence.From) < len(s.List) || len(s.Channels[hit.channel].Path) > 0 {
			continue
		}
		for entity := range s.Links.All(hit.Run) {
			if _, bit := x.examined(entity); bit == 0 && len(x.shortlist) < mostSought && !s.IsExcluded(entity) {
				x.shortlist = append(x.shortlist, Examined{Entity: entity, Place: MaxShortlist})
			}
		}
	}
}

// rerank adds the gated amounts to the shortlist's scores. What the outsider gets is kept apart, in offset.
func (s *Scorer) rerank() {
	if s.Reranker == nil || len(s.List) == 0 {
		return
	}
	shortlist, outsider := s.Examine()
	s.gate(outsider)
	s.offset = outsider.added
	for i := range shortlist {
		s.gate(&shortlist[i])
		s.setScore(shortlist[i].Entity, s.scores[shortlist[i].Entity]+shortlist[i].added-s.offset)
	}
}

func (s *Scorer) gate(e *Examined) {
	e.added = toPoints(float64(s.Reranker.Network.Apply(&e.pass, &e.Features, &e.Amounts)) * s.Reranker.Gain)
}

// examined returns an entity's member of the shortlist with its bit, or else the outsider.
func (x *examination) examined(entity uint32) (e *Examined, bit uint64) {
	for i := range x.shortlist {
		if x.shortlist[i].Entity == entity {
			return &x.shortlist[i], 1 << i
		}
	}
	return &x.outsider, 0
}

// LogTotal returns the logarithm of Σ exp(score) over the entities that are not excluded, or −∞.
func (s *Scorer) LogTotal() float64 {
	s.refreshMaxima()
	top := slices.Max(s.maxima)
	if top == excluded {
		return math.Inf(-1)
	}
	return float64(top)*point + portable.Log(s.sumExp(top))
}
