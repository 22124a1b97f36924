package learn

import (
	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/runtime/text"
	"example.com/takg/internal/train/expand"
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
	prior float32
}

func (l *link) isThemed() bool { return l.kind == ranking.Themed }

// A linker makes the links of one term after another.
type linker struct {
	*view
	links []link   // of the term, by channel and then target
	seen  []counts // of each of its cells

	term     uint32
	usage    *usage
	admitted bool // the exposed material has it often enough
	// What the priors of all its links share.
	baseline, distinctness float32
}

const (
	// Links with a lower prior are not worth the network's time.
	faintestPrior = 0.05
	// minPairUses is how often one entity's material must have a pair of words, unless the corpus is deep.
	minPairUses = 2
	// minSharers is how many entities must use a word before it says anything of a theme.
	minSharers = 4
)

// link makes a term's links.
func (k *linker) link(term uint32) {
	k.links = k.links[:0]
	if k.measure(term); !k.admitted && k.usage.namers == 0 {
		return
	}
	k.turnTo(term)
	least := float32(1)
	if k.Lexicon.IsPhrase(term) {
		least = minPairUses - flag(k.isDeep)
	}
	cells, first := k.CellsOf(term)
	// Stop words are in every text, so their links cost much time, and only many texts make them tell.
	for i := 0; k.admitted && (k.isDeep || !k.IsStop[term]) && i < len(cells); i++ {
		if n := k.seen[i]; !k.Named[first+i] && n.sum() > 0 && n.sum()+float32(k.Counts[cells[i].Counts].Described) >= least {
			k.keep(k.learnedLink(int32(first+i), n))
		}
	}
	if k.linkDescriptions(); k.hasTheme() {
		k.links = append(k.links, k.themeLink())
	}
	for alias, end := k.AliasEnds.Span(term); alias < end; alias++ {
		k.keep(k.aliasLink(int32(alias)))
	}
}

// turnTo readies the linker for a term that has been measured.
func (k *linker) turnTo(term uint32) {
	k.term, k.usage = term, &k.usages[term]
	k.baseline, k.distinctness = k.baselineOf(k.usage), k.distinction(k.usage.namers)*rarity(k.usage)
}

// remake returns the whole of one of the term's weighed links.
func (k *linker) remake(links *weighedLinks, i int) link {
	switch source := links.sources[i]; k.Channels[links.channels[i]].Kind {
	case ranking.Learned:
		return k.learnedLink(source, k.exposed(k.Cells[source]))
	case ranking.Described:
		return k.describedLink(source)
	case ranking.Themed:
		return k.themeLink()
	default:
		return k.aliasLink(source)
	}
}

func (k *linker) cellLink(cell int32, channel uint8, n counts) link {
	all := &k.Counts[k.Cells[cell].Counts]
	return link{
		target: k.Cells[cell].Entity, cell: cell, alias: -1, channel: channel, kind: k.Channels[channel].Kind,
		described: all.Described, opening: all.Opening, counts: n,
	}
}

func (k *linker) learnedLink(cell int32, n counts) link {
	l := k.cellLink(cell, expand.LearnedChannel, n)
	l.prior = k.countPrior(&l)
	if k.isPartial && n.background == 0 {
		l.prior *= k.unexpectedness(k.term)
	} else if k.isDeep && len(k.exposures) < crowd {
		// Among a few labels, a word that one of them seldom uses is evidence too, which its residual can learn.
		l.prior = max(l.prior, faintestPrior)
	}
	return l
}

func (k *linker) linkDescriptions() {
	if k.usage.describers == 0 || k.IsStop[k.term] || k.Lexicon.IsPhrase(k.term) && !lexicon.Trait(k.Lexicon.Traits[k.term]).IsWholeName() {
		return
	}
	cells, first := k.CellsOf(k.term)
	for i, cell := range cells {
		if !k.Named[first+i] && k.Counts[cell.Counts].Described > 0 && k.seen[i].sum() == 0 {
			k.keep(k.describedLink(int32(first + i)))
		}
	}
}

func (k *linker) describedLink(cell int32) link {
	l := k.cellLink(cell, expand.DescribedChannel, counts{})
	l.prior = k.descriptionPrior(k.usage)
	return l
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
		k.links = append(k.links, l)
	}
}

// measure sets a term's usage from the exposed material.
func (k *linker) measure(term uint32) {
	u := &k.usages[term]
	*u = usage{namers: float32(len(k.AliasesOf(term)))}
	var pairs coincidences
	k.term, k.usage, k.seen = term, u, k.seen[:0]
	cells, _ := k.CellsOf(term)
	for _, cell := range cells {
		n := k.exposed(cell)
		k.seen = append(k.seen, n)
		u.texts, u.background = u.texts+n.texts, u.background+n.background
		u.entities, u.describers = u.entities+flag(n.sum() > 0), u.describers+flag(k.Counts[cell.Counts].Described > 0)
		pairs.add(n)
	}
	u.finish(k.view, pairs)
	// The pool admitted the term on all the material. The view asks again, or
	// the term's mere presence would give away what the hidden texts say.
	isPhrase := k.Lexicon.IsPhrase(term)
	if k.admitted = u.texts >= float32(k.MinTexts) || u.background+u.describers+u.namers > 0; isPhrase {
		k.admitted = u.sum() >= expand.MinPairUses
	}
	if !k.admitted && u.namers == 0 {
		u.commonness, u.topicality = 0, 0
	}
	if k.IsStop[term] {
		u.markStop(isPhrase)
	}
	if k.settle != nil {
		k.settle(term, u)
	}
}

// expected is how often some material would have the term by chance.
func (v *view) expected(u *usage, e *exposure) counts {
	return counts{u.texts * e.words / max(v.total.words, 1), u.background * e.background / max(v.total.background, 1)}
}

// baselineOf is a term's rate, over chance, for an entity that has no link: nearly
// none for a rare term, and about 1 for one that every entity uses.
func (k *linker) baselineOf(u *usage) float32 {
	entities := 1 / k.spread.all
	mean := u.sum() / entities
	typical := mean * max(0, min(2*u.entities/entities-1, 1)) * u.pseudo / (1 + u.pseudo)
	return (typical + u.pseudo) / (mean + u.pseudo)
}

// countPrior is half the log of the entity's posterior rate over the baseline.
// Words in a text are not independent, so the whole would overstate it.
func (k *linker) countPrior(l *link) float32 {
	u := k.usage
	rate := (l.sum() + float32(l.described) + u.pseudo) / (k.expected(u, &k.exposures[l.target]).sum() + u.pseudo)
	return ln(rate/k.baseline) / 2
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

func (k *linker) aliasLink(index int32) link {
	alias := &k.Aliases[index]
	channel := &k.Channels[alias.Channel]
	l := link{target: alias.Entity, cell: -1, channel: alias.Channel, kind: channel.Kind}
	if alias.HasCell {
		cell := k.CellOf(k.term, alias.Entity)
		l = k.cellLink(cell, alias.Channel, k.exposed(k.Cells[cell]))
	}
	// A director who also wrote and produced is still one mention.
	l.alias, l.prior = index, namePrior(k.distinctness, alias.Part, len(channel.Path))/(1+0.7*float32(alias.Peers-1))
	if l.sum() > 0 {
		l.prior += 0.6 * max(0, k.countPrior(&l)) / float32(alias.Peers)
	}
	return l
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
