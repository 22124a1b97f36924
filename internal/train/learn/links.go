package learn

import (
	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/runtime/text"
	"example.com/takg/internal/train/expand"
	"example.com/takg/internal/train/theme"
)

// A link ties a term to an entity or to the themes, as one view sees it.
type link struct {
	target  uint32
	cell    int32 // in the pool, or −1
	alias   int32 // likewise
	channel uint8
	kind    ranking.Kind
	// As in the cell, which would be a slow read.
	described, opening uint8
	counts
	// prior is the weight that counting alone suggests. The network scales it.
	prior  float32
	weight float32
}

func (l *link) isThemed() bool { return l.kind == ranking.Themed }

// A linker makes the links of one term after another.
type linker struct {
	*view
	links []link
	seen  []counts // of each of the term's cells
	uses  []theme.Use
}

const (
	// Links with a lower prior are not worth the network's time.
	faintestPrior = 0.05
	// minPairUses is how often one entity's material must have a pair of words, unless the corpus is deep.
	minPairUses = 2
	// minSharers is how many entities must use a word before it says anything of a theme.
	minSharers = 4
)

func (k *linker) link(term uint32) {
	cells, first := k.CellsOf(term)
	u := k.measure(term, cells)
	isPhrase := k.Lexicon.IsPhrase(term)
	// The pool admitted the term on all the material. The view asks again, or
	// the term's mere presence would give away what the hidden texts say.
	admitted := u.texts >= float32(k.MinTexts) || u.background+u.describers+u.namers > 0
	least := float32(1)
	if isPhrase {
		admitted, least = u.sum() >= expand.MinPairUses, minPairUses-flag(k.isDeep)
	}
	if !admitted && u.namers == 0 {
		u.commonness, u.topicality = 0, 0
	}
	if k.IsStop[term] {
		u.markStop(isPhrase)
	}
	if k.settle != nil {
		k.settle(term, u)
	}
	if !admitted && u.namers == 0 {
		return
	}
	baseline := k.baseline(u)
	// Stop words are in every text, so their links cost much time, and only many texts make them tell.
	for i := 0; admitted && (k.isDeep || !k.IsStop[term]) && i < len(cells); i++ {
		if n, cell := k.seen[i], &cells[i]; !cell.Named && n.sum() > 0 && n.sum()+float32(cell.Described) >= least {
			prior := k.countPrior(u, n, cell.Described, &k.exposures[cell.Entity], baseline)
			if k.isPartial && n.background == 0 {
				prior *= k.unexpectedness(term)
			} else if k.isDeep && len(k.exposures) < crowd {
				// Among a few labels, a word that one of them seldom uses is evidence too, which its residual can learn.
				prior = max(prior, faintestPrior)
			}
			k.keep(link{target: cell.Entity, cell: int32(first + i), alias: -1, channel: expand.LearnedChannel, kind: ranking.Learned, counts: n, prior: prior})
		}
	}
	if u.describers > 0 && !k.IsStop[term] && (!isPhrase || lexicon.Trait(k.Lexicon.Traits[term]).IsWholeName()) {
		prior := k.descriptionPrior(u)
		for i := range cells {
			if cell := &cells[i]; !cell.Named && cell.Described > 0 && k.seen[i].sum() == 0 {
				k.keep(link{target: cell.Entity, cell: int32(first + i), alias: -1, channel: expand.DescribedChannel, kind: ranking.Described, prior: prior})
			}
		}
	}
	if u.entities >= minSharers && admitted && !isPhrase && !k.IsStop[term] {
		k.linkThemes(term, cells)
	}
	k.linkAliases(term, u, first, baseline)
}

// unexpectedness, from 0 to a half, stands in for the texts that other entities lack: those would have any everyday word too.
func (k *linker) unexpectedness(term uint32) float32 {
	if k.Lexicon.IsPhrase(term) {
		return 0
	}
	if row := k.Lexicon.Ordinary.Find(text.Hash(k.Lexicon.Words.At(term))); row != embedding.Absent {
		return max(0, min((ln(float32(row+1))-7)/6, 0.5))
	}
	return 0.5
}

func (k *linker) keep(l link) {
	if l.prior >= faintestPrior && !k.exposures[l.target].absent {
		if l.cell >= 0 {
			l.described, l.opening = k.Cells[l.cell].Described, k.Cells[l.cell].Opening
		}
		k.links = append(k.links, l)
	}
}

func (k *linker) measure(term uint32, cells []expand.Cell) *usage {
	u := &k.usages[term]
	*u = usage{namers: float32(len(k.AliasesOf(term)))}
	var pairs coincidences
	k.seen = k.seen[:0]
	for i := range cells {
		cell, e := &cells[i], &k.exposures[cells[i].Entity]
		var n counts
		if cell.Tally > 0 {
			n.texts = float32(k.Tallies[cell.Tally].Outside(e.hidden))
		}
		if !e.hideBackground {
			n.background = float32(cell.Background)
		}
		if e.hideSpare {
			n.background -= float32(cell.Spare)
		}
		k.seen = append(k.seen, n)
		u.texts, u.background = u.texts+n.texts, u.background+n.background
		u.entities, u.describers = u.entities+flag(n.sum() > 0), u.describers+flag(cell.Described > 0)
		pairs.add(n)
	}
	u.finish(k.view, pairs)
	return u
}

// expected is how often some material would have the term by chance.
func (v *view) expected(u *usage, e *exposure) counts {
	return counts{u.texts * e.words / max(v.total.words, 1), u.background * e.background / max(v.total.background, 1)}
}

// baseline is the term's rate, over chance, for an entity that has no link: nearly
// none for a rare term, and about 1 for one that every entity uses.
func (k *linker) baseline(u *usage) float32 {
	entities := 1 / k.spread.all
	mean := u.sum() / entities
	typical := mean * max(0, min(2*u.entities/entities-1, 1)) * u.pseudo / (1 + u.pseudo)
	return (typical + u.pseudo) / (mean + u.pseudo)
}

// countPrior is half the log of the entity's posterior rate over the baseline.
// Words in a text are not independent, so the whole would overstate it.
func (k *linker) countPrior(u *usage, n counts, described uint8, e *exposure, baseline float32) float32 {
	rate := (n.sum() + float32(described) + u.pseudo) / (k.expected(u, e).sum() + u.pseudo)
	return ln(rate/baseline) / 2
}

func (k *linker) descriptionPrior(u *usage) float32 {
	// A few descriptions cannot show that a word is rare, so they are taken to be among more.
	described := max(k.descriptions, min(k.catalogue, 50))
	return 0.4 * ln((described+1)/u.describers) * rarity(u)
}

// rarity falls from 1 as a term gets common in texts.
func rarity(u *usage) float32 {
	if u.commonness == lexicon.StopCommonness {
		return 0.1
	}
	return 1 - float32(u.commonness)/18
}

func (k *linker) linkAliases(term uint32, u *usage, firstCell int, baseline float32) {
	first, _ := k.AliasEnds.Span(term)
	distinction := k.distinction(u.namers) * rarity(u)
	for i, alias := range k.AliasesOf(term) {
		channel := &k.Channels[alias.Channel]
		l := link{target: alias.Entity, cell: alias.Cell, alias: int32(first) + int32(i), channel: alias.Channel, kind: channel.Kind}
		// A director who also wrote and produced is still one mention.
		l.prior = namePrior(distinction, alias.Part, len(channel.Path)) / (1 + 0.7*float32(alias.Peers-1))
		if alias.Cell >= 0 {
			cell := &k.Cells[alias.Cell]
			if l.counts = k.seen[int(alias.Cell)-firstCell]; l.sum() > 0 {
				l.prior += 0.6 * max(0, k.countPrior(u, l.counts, cell.Described, &k.exposures[alias.Entity], baseline)) / float32(alias.Peers)
			}
		}
		k.keep(l)
	}
}

// distinction is how far a term narrows the catalogue when it spells some number of aliases.
// A name is rare in itself, and not only among the few names of a small catalogue.
func (v *view) distinction(namers float32) float32 { return ln(1 + max(v.catalogue, 30)/namers) }

// namePrior is larger for an entity's own name, for a whole name, and for a longer one.
func namePrior(distinction float32, part expand.Part, steps int) float32 {
	prior := distinction * 0.4
	if part.IsWhole() {
		prior = distinction*0.6 + flag(part.Words > 1)
	}
	if steps == 0 {
		return prior*1.3 + 0.5*flag(part.IsWhole())
	}
	return prior / float32(steps)
}
