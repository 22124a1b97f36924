package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/takg/core/estimate"
	"example.com/takg/core/model"
	"example.com/takg/core/rank"
)

// A Summary says what a model holds and has learned.
type Summary struct {
	model.Description
	Nodes    int              `json:"nodes"`
	Edges    int              `json:"edges"`
	Words    int              `json:"words"`
	Phrases  int              `json:"phrases"`
	Channels []ChannelSummary `json:"channels"`
	// Findings are the features of texts that most raise and lower each target.
	Findings map[string][]estimate.Finding `json:"findings"`
}

// A ChannelSummary describes the links that share a path of relations.
type ChannelSummary struct {
	Path       []string `json:"path"`
	Kind       string   `json:"kind"`
	Links      int      `json:"links"`
	MeanWeight float64  `json:"meanWeight"`
	Contexts   []string `json:"contexts"` // the words that most favour it, standing just before a name
}

// Inspect sums a model up.
func Inspect(m *model.Model) *Summary {
	r := m.Ranker
	channels := make([]ChannelSummary, len(r.Channels))
	eachLink(r, func(_ uint32, channel uint8, _ uint32, weight float64) {
		channels[channel].Links++
		channels[channel].MeanWeight += weight
	})
	for i := range channels {
		c := &channels[i]
		c.Path, c.Kind, c.Contexts = r.PathOf(uint8(i)), r.Channels[i].Kind.String(), favouringWords(r, uint8(i))
		c.MeanWeight /= float64(max(c.Links, 1))
	}
	channels = slices.DeleteFunc(channels, func(c ChannelSummary) bool { return c.Links == 0 })
	return &Summary{m.Describe(), m.Graph.Nodes(), len(m.Graph.Object), r.Lexicon.Words.Len(), len(r.Lexicon.Prefix), channels, m.Estimators.Findings()}
}

func favouringWords(r *rank.Ranker, channel uint8) []string {
	const justBefore, most = 1, 5
	odds := func(word uint32) float32 { return r.Gates.Odds(word, justBefore, channel) }
	words := slices.DeleteFunc(slices.Clone(r.Gates.ContextWords), func(word uint32) bool { return odds(word) <= 0 })
	slices.SortStableFunc(words, func(a, b uint32) int { return cmp.Compare(odds(b), odds(a)) })
	spelt := []string{}
	for _, word := range words[:min(len(words), most)] {
		spelt = append(spelt, r.Lexicon.Spell(word))
	}
	return spelt
}

// A Profile is an entity with the terms that point to it most.
type Profile struct {
	*model.Entity
	Links []Link `json:"links"`
}

// A Link is a term's weight for an entity, before its context is known.
type Link struct {
	Term   string   `json:"term"`
	Path   []string `json:"path"`
	Weight float64  `json:"weight"`
}

// InspectEntity describes the entity with an id, or with a name that no other has.
func InspectEntity(m *model.Model, idOrName string) (*Profile, error) {
	entity, err := findEntity(m, idOrName)
	if err != nil {
		return nil, err
	}
	r, links := m.Ranker, []Link{}
	eachLink(r, func(term uint32, channel uint8, target uint32, weight float64) {
		if target == entity && r.Channels[channel].Kind != rank.Shared {
			links = append(links, Link{r.Lexicon.Spell(term), r.PathOf(channel), weight})
		}
	})
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(b.Weight, a.Weight) })
	const most = 40
	described, _ := m.Entity(m.Graph.IDs.At(entity))
	return &Profile{described, links[:min(len(links), most)]}, nil
}

func findEntity(m *model.Model, idOrName string) (uint32, error) {
	entity, found := m.Graph.Entity(idOrName)
	if found {
		return entity, nil
	}
	var ids []string
	for e := range uint32(m.Graph.Entities()) {
		if strings.EqualFold(m.Graph.Names.At(e), idOrName) {
			entity, ids = e, append(ids, m.Graph.IDs.At(e))
		}
	}
	switch len(ids) {
	case 0:
		return 0, fmt.Errorf("the model has no entity with the id or the name %q", idOrName)
	case 1:
		return entity, nil
	}
	return 0, fmt.Errorf("several entities are named %q; give one of their ids: %s", idOrName, strings.Join(ids, ", "))
}

func eachLink(r *rank.Ranker, visit func(term uint32, channel uint8, target uint32, weight float64)) {
	for term := range uint32(r.Lexicon.Terms()) {
		for link := range r.Links.Of(term) {
			visit(term, link.Channel, link.Target, float64(link.Weight)*r.Channels[link.Channel].Unit)
		}
	}
}
