package refine

import (
	"math"
	"slices"

	"example.com/takg/core/graph"
	"example.com/takg/internal/input/catalog"
	"example.com/takg/internal/papers/featurize"
	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/train/expand"
	"example.com/takg/internal/vocab"
)

const (
	smoothing = 0.001 // μ
	// mostAware stands for 1/0, which JSON cannot spell.
	mostAware = 1e6
)

// RelationAwareness reports how evenly mentions reached through a relation
// cover the labels: 1/KL(prior ‖ labels given the relation). Jiang 2018, eq. 6.3 to 6.5.
func RelationAwareness(mentionsByLabel, prior []float64) float64 {
	var total, divergence float64
	for _, mentions := range mentionsByLabel {
		total += mentions
	}
	if total == 0 {
		return 0
	}
	for label, p := range prior {
		if p > 0 {
			divergence += p * math.Log(p*(total+smoothing)/(mentionsByLabel[label]+smoothing*p))
		}
	}
	return 1 / max(divergence, 1/mostAware)
}

// A nameIndex says which labelled texts have which names.
type nameIndex struct {
	texts   []catalog.Text
	prior   []float64
	lexicon *lexicon.Lexicon
	having  [][]uint32 // the texts of each term
	scratch lexicon.Reading
}

func newNameIndex(g *graph.Graph, names [][]string, texts []catalog.Text) (*nameIndex, error) {
	f, err := featurize.New(g, nil, featurize.Options{Anchoring: featurize.AllNodes, Names: names, MinTexts: 1})
	if err != nil {
		return nil, err
	}
	c := &nameIndex{texts: texts, prior: make([]float64, g.Entities()), lexicon: &f.Lexicon, having: make([][]uint32, f.Lexicon.Terms())}
	readings, found := parallel.PerWorker(func() *lexicon.Reading { return new(lexicon.Reading) }), make([][]uint32, len(texts))
	parallel.For(len(texts), func(worker, i int) {
		words := featurize.WordsOf(c.lexicon, readings[worker], texts[i].Text)
		for from := range words {
			vocab.LongestName(c.lexicon, words[from:], func(term uint32) bool {
				if start, end := f.SenseEnds.Span(term); start < end {
					found[i] = append(found[i], term)
				}
				return true
			})
		}
		slices.Sort(found[i])
	})
	for number, text := range texts {
		for _, label := range text.Entities {
			c.prior[label] += 1 / float64(len(texts)*len(text.Entities))
		}
		for _, term := range slices.Compact(found[number]) {
			c.having[term] = append(c.having[term], uint32(number))
		}
	}
	return c, nil
}

// textsOf lists the texts that have a name.
func (c *nameIndex) textsOf(name string) []uint32 {
	if term := featurize.TermOf(c.lexicon, &c.scratch, name); term != lexicon.Unknown {
		return c.having[term]
	}
	return nil
}

// nameAwareness is eq. 6.7.
func (c *nameIndex) nameAwareness(name string) float64 {
	var labels []uint32
	for _, number := range c.textsOf(name) {
		labels = append(labels, c.texts[number].Entities...)
	}
	slices.Sort(labels)
	var counts []float64
	for i, label := range labels {
		if i == 0 || label != labels[i-1] {
			counts = append(counts, 0)
		}
		counts[len(counts)-1]++
	}
	return expand.AttributeAwareness(counts)
}

// relationAwareness measures each relation by the names of the nodes that it reaches.
func (c *nameIndex) relationAwareness(g *graph.Graph, names [][]string) []float64 {
	reached := make([][]uint32, len(g.Relations))
	for subject := range uint32(g.Nodes()) {
		relations, objects := g.Edges(subject, false)
		for i, relation := range relations {
			reached[relation] = append(reached[relation], farEnd(g, subject, objects[i]))
		}
	}
	awareness, mentions := make([]float64, len(g.Relations)), make([]float64, g.Entities())
	for relation, nodes := range reached {
		clear(mentions)
		slices.Sort(nodes)
		for _, node := range slices.Compact(nodes) {
			for _, name := range names[node] {
				for _, number := range c.textsOf(name) {
					for _, label := range c.texts[number].Entities {
						mentions[label] += 1 / float64(len(c.texts[number].Entities))
					}
				}
			}
		}
		awareness[relation] = RelationAwareness(mentions, c.prior)
	}
	return awareness
}

// farEnd is the end of an edge that lies away from the entities.
func farEnd(g *graph.Graph, subject, object uint32) uint32 {
	if int(object) < g.Entities() && int(subject) >= g.Entities() {
		return subject
	}
	return object
}

// coverage is the share of the texts that have any of some names.
func (c *nameIndex) coverage(names [][]string) float64 {
	covered, seen, count := make([]bool, len(c.texts)), map[string]bool{}, 0
	for _, name := range slices.Concat(names...) {
		if seen[name] {
			continue
		}
		seen[name] = true
		for _, number := range c.textsOf(name) {
			if !covered[number] {
				covered[number], count = true, count+1
			}
		}
	}
	return float64(count) / float64(max(len(c.texts), 1))
}
