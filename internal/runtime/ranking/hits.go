package ranking

import "example.com/takg/internal/runtime/pack"

// A Hit is a run of links, set off by an occurrence.
type Hit struct {
	Occurrence int32
	Run        uint32
	gate       int32  // points for each step of a link's weight
	total      int32  // the gates of this hit and its repeats, or 0 in a repeat
	start, end uint32 // of its links
	first      int32  // the hit that it repeats, or itself
	channel    uint8
	kind       Kind
}

// Hits are also listed by their sort, which spares each pass over them a branch that it could not guess.
const (
	ofWords = iota
	toThemes
	ofNames
	sorts
)

var sortOf = [Kinds]uint8{Learned: ofWords, Described: ofWords, Themed: toThemes, WholeName: ofNames, PartName: ofNames}

// findHits lists the runs that the text sets off, with their gates.
func (s *Scorer) findHits() {
	s.listHits()
	s.warmLinks()
	hits, occurrences, cueOf, channels, scale := s.Hits, s.Occurrences, s.Gates.cueOf, s.Channels, s.scale
	for _, indices := range s.hitsOf[:ofNames] {
		for _, i := range indices {
			hit := &hits[i]
			hit.gate = toPoints(Open(occurrences[hit.Occurrence].Cues.logit(&cueOf[hit.channel])) * scale * channels[hit.channel].Unit)
			hits[hit.first].total += hit.gate // a term's links are walked once, however often it is mentioned
		}
	}
	s.findContexts()
	for at, i := range s.hitsOf[ofNames] {
		hit := &hits[i]
		occurrence := &occurrences[hit.Occurrence]
		gate := Open(occurrence.Cues.logit(&cueOf[hit.channel])) * s.Gates.contextGate(&s.contexts[at], hit.channel)
		if len(s.denials) > 0 && s.isDenied(occurrence.To-1) {
			gate *= deniedGate
		}
		hit.gate = toPoints(gate * scale * channels[hit.channel].Unit)
		hits[hit.first].total += hit.gate
	}
}

func (s *Scorer) listHits() {
	runs := s.warmRuns()
	hits, firstHit, count := pack.Resize(s.Hits, runs), pack.Resize(s.firstHit, len(s.Occurrences)), int32(0)
	links, channels := &s.Links, s.Channels
	s.matchHits = s.matchHits[:0]
	for i := range s.Occurrences {
		occurrence := &s.Occurrences[i]
		firstHit[i] = count
		first := firstHit[occurrence.first]
		for run, end := links.RunEnds.Span(occurrence.Term); run < end; run++ {
			hit, channel := &hits[count], links.Channel[run]
			hit.Occurrence, hit.Run, hit.total, hit.first, hit.channel, hit.kind = int32(i), run, 0, first, channel, channels[channel].Kind
			hit.start, hit.end = links.LinkEnds.Span(run)
			if channels[channel].ForMatches {
				s.matchHits = append(s.matchHits, *hit)
			} else {
				count, first = count+1, first+1
			}
		}
	}
	s.Hits, s.firstHit = hits[:count], firstHit
	for sort := range s.hitsOf {
		indices, count := pack.Resize(s.hitsOf[sort], len(s.Hits)+1), 0
		for i := range s.Hits {
			indices[count] = int32(i)
			count += int(flag(int(sortOf[s.Hits[i].kind]) == sort))
		}
		s.hitsOf[sort] = indices[:count]
	}
}

// findContexts finds the context of each hit of a name.
func (s *Scorer) findContexts() {
	s.contexts = pack.Resize(s.contexts, len(s.hitsOf[ofNames]))
	last := int32(-1)
	for at, i := range s.hitsOf[ofNames] {
		if occurrence := s.Hits[i].Occurrence; occurrence == last {
			s.contexts[at] = s.contexts[at-1]
		} else {
			s.contexts[at], last = s.Gates.rowsOf(s.Context(&s.Occurrences[occurrence])), occurrence
		}
	}
}

// Gate returns what an occurrence in the text last read multiplies a channel's weights by.
func (s *Scorer) Gate(occurrence *Occurrence, channel uint8) float64 {
	rows := s.Gates.rowsOf(s.Context(occurrence))
	if !s.Channels[channel].Kind.IsName() {
		rows = contextRows{} // which are all zeros
	}
	return Open(occurrence.Cues.logit(&s.Gates.cueOf[channel])) * s.Gates.contextGate(&rows, channel) * s.scale
}

// warmRuns brings the occurrences' runs into the cache, a column at a time. It returns their number. See lexicon.Reading.Warmed.
func (s *Scorer) warmRuns() (runs int) {
	links, warmed := &s.Links, uint32(0)
	if len(links.Channel) == 0 {
		return 0
	}
	for i := range s.Occurrences {
		first, end := links.RunEnds.Span(s.Occurrences[i].Term)
		runs += int(end - first)
	}
	for i := range s.Occurrences {
		last := max(links.RunEnds[s.Occurrences[i].Term], 1) - 1
		warmed += links.LinkEnds[last] + uint32(links.Channel[last])
	}
	s.Warmed = warmed
	return runs
}

func (s *Scorer) warmLinks() {
	gaps, weights, warmed := s.Links.Gaps, s.Links.Weights, byte(0)
	for i := range s.Hits {
		first, last := s.Hits[i].start, s.Hits[i].end-1
		warmed += gaps[first] + weights[first] + gaps[last] + weights[last]
	}
	s.Warmed = uint32(warmed)
}
