package learn

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"example.com/takg/core/internal/expand"
	"example.com/takg/core/internal/parallel"
	"example.com/takg/core/rank"
)

// A trial is a verdict whose truth is known.
type trial struct {
	signals rank.Signals
	right   bool // the leader is the text's entity
	weight  float64
}

// How often a text is taken to be about something that the catalogue lacks, and
// to be about nothing like it. Training has no sample of either, so it makes them.
var (
	missingShare = expand.Knob("missing", 0.12)
	strayShare   = expand.Knob("stray", 0.1)
)

// initialDoubt trusts any leader that has evidence.
func initialDoubt() rank.Doubt {
	doubt := make(rank.Doubt, rank.DoubtWeights)
	doubt[rank.SignalConstant], doubt[rank.SignalSupport] = 4, 2
	random := rand.New(rand.NewPCG(2, 2))
	for i := rank.SignalCount; i < (rank.DoubtUnits+1)*rank.SignalCount; i++ {
		doubt[i] = float32(random.NormFloat64()) * 0.5
	}
	return doubt
}

// fitDoubt learns when to believe the leader, and measures accuracy on the reserved fold.
func (t *trainer) fitDoubt() error {
	var trials []trial
	for _, fold := range t.calibrationRounds() {
		r := newRound(fold, -2)
		baked, err := t.prepare(r)
		if err != nil {
			return err
		}
		examples := r.examples(t.view, mostPerRound)
		more := t.try(baked, examples, r.strays(t.view, baked, examples))
		for i, x := range examples {
			if fold == expand.Reserved && x.plain {
				t.report.HeldOut++
				t.report.HeldOutRight += int(flag(more[i].right))
			}
		}
		trials = append(trials, more...)
	}
	t.doubt = minimiseDoubt(trials)
	return nil
}

// try judges each example as it is, then each with its entity left out, then each stray text.
func (t *trainer) try(baked *baking, examples []example, strays []string) []trial {
	trials := make([]trial, 2*len(examples)+len(strays))
	scorers := make([]*rank.Scorer, parallel.Workers())
	for worker := range scorers {
		scorers[worker] = rank.NewScorer(baked.Ranker)
	}
	// The fewer the entities, the likelier that they are all there are.
	entities := float64(len(t.view.exposures))
	missing := missingShare * entities / (entities + 50)
	parallel.For(len(examples)+len(strays), func(worker, i int) {
		s := scorers[worker]
		judge := func(entity uint32, weight float64) trial {
			verdict, found := s.Judge()
			return trial{verdict.Signals, found && verdict.Leader == entity, weight * float64(flag(found))}
		}
		if i >= len(examples) {
			s.Read(strays[i-len(examples)])
			trials[len(examples)+i] = judge(math.MaxUint32, strayShare*float64(len(examples))/float64(len(strays)))
			return
		}
		s.Read(examples[i].text)
		trials[i] = judge(examples[i].entity, 1)
		s.Exclude(examples[i].entity)
		trials[len(examples)+i] = judge(examples[i].entity, missing)
	})
	return trials
}

// minimiseDoubt minimises the log loss of the leader's probability, which is its
// share times the sigmoid of the network, plus a penalty on moving any weight.
func minimiseDoubt(trials []trial) rank.Doubt {
	doubt := initialDoubt()
	start := make([]float64, len(doubt))
	for i, weight := range doubt {
		start[i] = float64(weight)
	}
	var loss float64
	var at []float64
	gradient := make([]float64, len(start))
	evaluate := func(x []float64) {
		if !floats.Equal(at, x) {
			at, loss = append(at[:0], x...), doubtLoss(trials, x, gradient)
			for i := range x {
				const strength = 0.25
				loss += strength * (x[i] - start[i]) * (x[i] - start[i]) / 2
				gradient[i] += strength * (x[i] - start[i])
			}
		}
	}
	// A line search may stall on a unit's kink. The best point so far is then good enough.
	result, _ := optimize.Minimize(optimize.Problem{
		Func: func(x []float64) float64 { evaluate(x); return loss },
		Grad: func(into, x []float64) { evaluate(x); copy(into, gradient) },
	}, start, &optimize.Settings{MajorIterations: 100}, &optimize.LBFGS{})
	for i, weight := range result.X {
		doubt[i] = float32(weight)
	}
	return doubt
}

func doubtLoss(trials []trial, x, gradient []float64) (loss float64) {
	const effects = (rank.DoubtUnits + 1) * rank.SignalCount
	clear(gradient)
	var active [rank.DoubtUnits]float64
	row := func(of []float64, index int) []float64 { return of[index*rank.SignalCount:][:rank.SignalCount] }
	for i := range trials {
		t := &trials[i]
		odds := floats.Dot(row(x, 0), t.signals[:])
		for unit := range active {
			active[unit] = max(floats.Dot(row(x, unit+1), t.signals[:]), 0)
			odds += x[effects+unit] * active[unit]
		}
		belief := 1 / (1 + math.Exp(-odds))
		probability := min(max(belief*t.signals[rank.SignalShare], 1e-12), 1-1e-9)
		slope := t.weight * (1 - belief) * probability / (1 - probability)
		if t.right {
			loss, slope = loss-t.weight*math.Log(probability), t.weight*(belief-1)
		} else {
			loss -= t.weight * math.Log(1-probability)
		}
		floats.AddScaled(row(gradient, 0), slope, t.signals[:])
		for unit, value := range active {
			if value > 0 {
				gradient[effects+unit] += slope * value
				floats.AddScaled(row(gradient, unit+1), slope*x[effects+unit], t.signals[:])
			}
		}
	}
	return loss
}
