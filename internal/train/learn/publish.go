package learn

import (
	"fmt"
	"slices"

	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/ranking"
)

// A BudgetError says that a model cannot be as small as was asked.
type BudgetError struct{ Excess int }

func (e *BudgetError) Error() string {
	return fmt.Sprintf("the graph and its names alone are %d bytes over the size budget", e.Excess)
}

// leastWorth trims the links that make a model larger and slower, and no better.
const leastWorth = 0.2

// chooseLinks finds the least worth that meets the size budget, by the secant
// method on its logarithm: each try costs a compression.
func (t *trainer) chooseLinks() error {
	t.minWorth = leastWorth
	if t.options.Excess == nil {
		return nil
	}
	t.showAll()
	const (
		slack     = 512 // for the bytes that calibration has yet to change
		mostWorth = 1e12
	)
	excessAt := func(logWorth float64) (float64, error) {
		t.minWorth = float32(portable.Exp(logWorth))
		ranker, err := t.draft(true)
		if err != nil {
			return 0, err
		}
		excess, err := t.options.Excess(ranker)
		return float64(excess + slack), err
	}
	low, high := portable.Log(float64(leastWorth)), portable.Log(mostWorth)
	atLow, err := excessAt(low)
	if err != nil || atLow <= 0 {
		return err
	}
	atHigh, err := excessAt(high)
	if err != nil {
		return err
	} else if atHigh > 0 {
		return &BudgetError{int(atHigh)}
	}
	room := -atHigh
	for try := 0; try < 12 && -atHigh > room/200; try++ {
		t.progress("Meeting the size budget", float64(try)/12)
		middle := min(low+3, low+(high-low)*max(0.1, min(atLow/(atLow-atHigh), 0.9)))
		excess, err := excessAt(middle)
		if err != nil {
			return err
		}
		if excess > 0 {
			low, atLow = middle, excess
		} else {
			high, atHigh = middle, excess
		}
	}
	t.minWorth = float32(portable.Exp(high))
	return nil
}

// publish returns the finished ranker, and leaves the view without links.
func (t *trainer) publish() (*ranking.Ranker, error) { return t.draft(false) }

// draft quantises the view, and keeps only the terms that the ranker has a use for.
func (t *trainer) draft(keepLinks bool) (*ranking.Ranker, error) {
	quantised, err := t.view.quantise(t.weights, &t.finish)
	if err != nil {
		return nil, err
	}
	quantised.Reranker = t.reranker()
	if err := t.install(quantised); err != nil {
		return nil, err
	}
	t.report.Links, t.report.Trimmed = quantised.Links.Count(), quantised.trimmed
	t.report.Unlearned = t.view.countUnlearned()
	if !keepLinks {
		clear(t.view.shards[:]) // to make room for the compact copy
	}
	return t.view.compact(quantised.Ranker, &recipe{weights: t.weights, temperature: quantised.Reranker.Temperature, scoring: t.shared.Scoring})
}

// countUnlearned counts the entities whose texts gave no link.
func (v *view) countUnlearned() (count int) {
	learned := make([]bool, len(v.exposures)+1)
	for term := range uint32(len(v.usages)) {
		links := v.linksOf(term)
		for i, target := range links.targets {
			learned[target] = learned[target] || v.cellInTexts(&links, i) >= 0
		}
	}
	for entity := range v.exposures {
		count += int(flag(v.exposures[entity].texts > 0 && !learned[entity]))
	}
	return count
}

func (v *view) compact(full *ranking.Ranker, kept *recipe) (*ranking.Ranker, error) {
	r := *full
	var old []uint32
	var err error
	r.Lexicon, old, err = full.Lexicon.Subset(func(term uint32) bool {
		start, end := full.Links.RunEnds.Span(term)
		_, isContext := slices.BinarySearch(full.Gates.ContextWords, term)
		// A common word tells how ordinary a text is, even when it has no links.
		isCommon := !full.Lexicon.IsPhrase(term) && lexicon.Trait(full.Lexicon.Traits[term]).Commonness() > 0
		return start < end || isContext || isCommon
	})
	if err != nil {
		return nil, err
	}
	r.Links, r.Gates.ContextWords, kept.usages = ranking.Links{}, nil, nil
	r.Links.Grow(&full.Links)
	for term, before := range old {
		r.Links.CopyTerm(&full.Links, before)
		r.Links.EndTerm()
		if _, isContext := slices.BinarySearch(full.Gates.ContextWords, before); isContext {
			r.Gates.ContextWords = append(r.Gates.ContextWords, uint32(term))
		}
		if !full.Lexicon.IsPhrase(before) {
			kept.usages = append(kept.usages, v.usages[before].pack())
		}
	}
	if r.Reranker != nil {
		listKeywords(&r)
	}
	kept.catalogue, kept.descriptions, kept.placed = int(v.catalogue), int(v.descriptions), v.placed
	if r.Recipe, err = kept.marshal(); err != nil {
		return nil, err
	}
	return &r, r.Prepare(v.Graph)
}
