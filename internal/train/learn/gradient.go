package learn

import (
	"math"

	"example.com/takg/internal/runtime/portable"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/theme"
)

// A pass finds the gradient of one example's loss, minus the log of its entity's
// share among its candidates, by running the scorer's sum forwards and then backwards.
type pass struct {
	*sampler
	w              *weights
	entityFeatures []entityFeatures
	scale, growth  ranking.Curve

	// The candidates, then the themes.
	targets []target
	terms   []termTrace
	gates   []gateTrace
	links   []linkTrace
	scores  []float32
	// What the text gives each theme, and the loss's slope in that.
	themes, onThemes theme.Vector
}

type target struct {
	index           uint32
	layer, gradient layer
	sum, residual   float32 // its links' gated weights, and the loss's slope in its score
}

type termTrace struct {
	term       uint32
	rich, bare layer // the gradient from each sort of target
}

type gateTrace struct {
	occurrence             *ranking.Occurrence
	channel                uint8
	kind                   ranking.Kind
	odds                   [ranking.Places]float32
	gate, gradient         float32
	cueSlope, contextSlope float32
}

type linkTrace struct {
	target, term, gate int32
	isBare             bool
	weight, slope      float32
	hidden             layer
	in                 inputs
}

// run adds an example's gradient to g, and returns its loss.
func (p *pass) run(x example, number int, g *weights) float32 {
	p.sample(x, number)
	p.listTargets()
	p.themes, p.onThemes = theme.Vector{}, theme.Vector{}
	p.terms, p.gates, p.links = p.terms[:0], p.gates[:0], p.links[:0]
	for i := range p.Occurrences {
		p.forward(&p.Occurrences[i])
	}
	loss, scale := p.compare(g)
	p.backward(g, scale)
	return loss
}

func (p *pass) listTargets() {
	p.targets = p.targets[:0]
	for _, r := range p.candidates {
		p.targets = append(p.targets, target{index: r.entity})
	}
	p.targets = append(p.targets, target{index: uint32(len(p.view.exposures))})
	var in inputs
	for i := range p.targets {
		p.view.targetInputs(&in, p.view.exposureOf(p.targets[i].index))
		p.w.feed(&p.targets[i].layer, &in)
	}
}

func (p *pass) forward(s *ranking.Occurrence) {
	var plain, rich layer
	first := len(p.links)
	k, links := linker{view: p.view}, p.view.linksOf(s.Term)
	for i, target := range links.targets {
		index := int32(len(p.candidates))
		if int(target) < len(p.index) {
			if index = p.index[target] - 1; index < 0 {
				continue
			}
		}
		if len(p.links) == first {
			k.turnTo(s.Term)
			plain, rich = p.view.termLayers(p.w, s.Term)
			p.terms = append(p.terms, termTrace{term: s.Term})
		}
		l := new(k.remake(&links, i))
		if len(p.links) == first || p.gates[len(p.gates)-1].channel != l.channel {
			p.openGate(s, l)
		}
		t := grow(&p.links)
		t.target, t.term, t.gate = index, int32(len(p.terms)-1), int32(len(p.gates)-1)
		if t.hidden, t.isBare = rich, p.view.exposureOf(l.target).isBare(); t.isBare {
			t.hidden = plain
		}
		addScaled(&t.hidden, &p.targets[index].layer, 1)
		p.view.linkInputs(&t.in, s.Term, l)
		p.w.feed(&t.hidden, &t.in)
		gate, slope := open(p.w.logit(&t.hidden))
		t.weight, t.slope = l.prior*gate, l.prior*slope
		p.targets[index].sum += t.weight * p.gates[t.gate].gate
		if l.isThemed() {
			direction := p.view.space.Words[s.Term].Direction()
			p.themes.Add(&direction, t.weight*p.gates[t.gate].gate)
		}
	}
}

// grow lengthens a slice by one item, which may hold an old value.
func grow[T any](items *[]T) *T {
	if len(*items) == cap(*items) {
		var item T
		*items = append(*items, item)
	} else {
		*items = (*items)[:len(*items)+1]
	}
	return &(*items)[len(*items)-1]
}

func (p *pass) openGate(s *ranking.Occurrence, l *link) {
	t := gateTrace{occurrence: s, channel: l.channel, kind: l.kind}
	var logit, contextLogit float32
	for _, row := range s.Cues {
		logit += p.w.kindCue(l.kind)[row] + p.w.channelCue(l.channel)[row]
	}
	if l.kind.IsName() {
		for place, word := range p.Context(s) {
			t.odds[place] = p.Gates.Odds(word, place, l.channel)
			contextLogit += p.w.contextGain[place] * t.odds[place]
		}
	}
	byCues, cueSlope := open(logit)
	byContext, contextSlope := open(contextLogit)
	t.gate, t.cueSlope, t.contextSlope = byCues*byContext, cueSlope*byContext, byCues*contextSlope
	p.gates = append(p.gates, t)
}

// compare finishes the candidates' scores, sets each target's residual, and adds the
// gradient of the biases and the curves. It returns the loss and the text's scale.
func (p *pass) compare(g *weights) (loss, scale float32) {
	words := len(p.List)
	scale, growth := float32(p.scale.At(words)), float32(p.growth.At(words))
	p.scores = p.scores[:0]
	for i, r := range p.candidates {
		t := &p.entityFeatures[r.entity]
		share, _ := open(dot(p.w.themed, t))
		p.targets[i].sum += share * p.themes.Dot(&p.view.strengths[r.entity])
		p.scores = append(p.scores, r.offset+dot(p.w.prior, t)+growth*dot(p.w.drift, t)+scale*p.targets[i].sum)
	}
	loss = softmaxResiduals(p.scores)
	var onScale, onGrowth float32
	for i, r := range p.candidates {
		residual, t := p.scores[i], &p.entityFeatures[r.entity]
		p.targets[i].residual = residual
		share, slope := open(dot(p.w.themed, t))
		p.onThemes.Add(&p.view.strengths[r.entity], residual*share)
		onShare := residual * scale * slope * p.themes.Dot(&p.view.strengths[r.entity])
		for j, feature := range t {
			g.prior[j] += residual * feature
			g.drift[j] += residual * feature * growth
			g.themed[j] += onShare * feature
		}
		onScale += residual * scale * p.targets[i].sum
		onGrowth += residual * growth * dot(p.w.drift, t)
	}
	knot, beyond := ranking.Locate(words)
	for i, share := range [2]float32{1 - float32(beyond), float32(beyond)} {
		for step, end := stepsTo(knot + i); step < end; step++ {
			throughGrowth := onGrowth * share * p.growth[knot+i] / growth
			g.scaleSteps[step] += onScale*share*p.scale[knot+i]/scale + throughGrowth
			g.growthSteps[step] += throughGrowth
		}
	}
	return loss, scale
}

// softmaxResiduals turns scores, the right one first, into the loss's slope in each, and returns the loss.
func softmaxResiduals(scores []float32) (loss float32) {
	right, top := scores[0], scores[0]
	for _, score := range scores {
		top = max(top, score)
	}
	var total float32
	for i, score := range scores {
		scores[i] = float32(portable.Exp(float64(score - top)))
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
	scores[0]--
	return top - right + float32(portable.Log(float64(total)))
}

// faintResidual is a slope too small to be worth following back.
const faintResidual = 2e-4

func (p *pass) backward(g *weights, scale float32) {
	for i := range p.links {
		l := &p.links[i]
		target, gate := &p.targets[l.target], &p.gates[l.gate]
		if gate.kind == ranking.Themed {
			direction := p.view.space.Words[p.terms[l.term].term].Direction()
			target.residual = p.onThemes.Dot(&direction)
		}
		if max(target.residual, -target.residual) < faintResidual {
			continue
		}
		gate.gradient += target.residual * scale * l.weight
		onLogit := target.residual * scale * gate.gate * l.slope
		var gradient layer
		for unit, effect := range (*layer)(p.w.output) {
			active := rectify(l.hidden[unit])
			g.output[unit] += onLogit * active
			gradient[unit] = onLogit * effect * float32(1-math.Float32bits(l.hidden[unit])>>31)
		}
		g.backpropagate(&gradient, &l.in)
		addScaled(&target.gradient, &gradient, 1)
		if l.isBare {
			addScaled(&p.terms[l.term].bare, &gradient, 1)
		} else {
			addScaled(&p.terms[l.term].rich, &gradient, 1)
		}
	}
	var in inputs
	for i := range p.terms {
		t := &p.terms[i]
		p.view.richInputs(&in, t.term)
		g.backpropagate(&t.rich, &in)
		addScaled(&t.bare, &t.rich, 1)
		p.view.plainInputs(&in, t.term)
		g.backpropagate(&t.bare, &in)
	}
	for i := range p.targets {
		p.view.targetInputs(&in, p.view.exposureOf(p.targets[i].index))
		g.backpropagate(&p.targets[i].gradient, &in)
	}
	for i := range p.gates {
		t := &p.gates[i]
		onLogit := t.gradient * t.cueSlope
		for _, row := range t.occurrence.Cues {
			g.kindCue(t.kind)[row] += onLogit
			g.channelCue(t.channel)[row] += onLogit
		}
		for place, odds := range t.odds {
			g.contextGain[place] += t.gradient * t.contextSlope * odds
		}
	}
}
