package expand

import (
	"slices"

	"example.com/takg/internal/runtime/lexicon"
)

// minAwareness is the thesis's θa, chosen on validation data.
const minAwareness = 0.01

// AttributeAwareness reports how surely a term points to one label: 1 minus the
// Gini index of the labels of the texts that have it. Jiang 2018, eq. 6.7.
func AttributeAwareness(textsByLabel []float64) float64 {
	var sum, squares float64
	for _, texts := range textsByLabel {
		sum, squares = sum+texts, squares+texts*texts
	}
	if sum == 0 {
		return 0
	}
	return squares / (sum * sum)
}

// trimAliases drops the parts of names that texts use of all entities alike, such
// as "of" or "man". Unlike the thesis it keeps those that no text uses, because
// they are all that an entity without texts has, and surnames, which their context can tell apart.
func (p *Pool) trimAliases() {
	var texts []float64
	kept, ends := p.Aliases[:0], slices.Clone(p.AliasEnds)
	for term := range uint32(len(ends)) {
		aliases := p.AliasesOf(term)
		texts = texts[:0]
		if cells, _ := p.CellsOf(term); len(aliases) > 0 {
			for _, cell := range cells {
				texts = append(texts, float64(p.Counts[cell.Counts].Texts.Outside(1<<Reserved)))
			}
		}
		awareness, isProper := AttributeAwareness(texts), lexicon.Trait(p.Lexicon.Traits[term]).Habit() == lexicon.Habits-1
		for _, alias := range aliases {
			if alias.IsWhole() || isProper && alias.After == 0 || awareness == 0 || awareness >= minAwareness {
				p.tie(term, &alias)
				kept = append(kept, alias)
			}
		}
		ends[term] = uint32(len(kept))
	}
	p.Aliases, p.AliasEnds = slices.Clone(kept), ends
}
