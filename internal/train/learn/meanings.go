package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/takg/internal/parallel"
	"example.com/takg/internal/runtime/embedding"
	"example.com/takg/internal/runtime/lexicon"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/runtime/text"
	"example.com/takg/internal/train/expand"
	"example.com/takg/internal/train/vectors"
)

// meanings place the entities among the word vectors. An entity's vector is the mean of its names' and its texts',
// turned by linear discriminant analysis away from the directions in which texts about one entity vary anyway.
type meanings struct {
	stated     []vectors.Vector // by each entity's names, neighbours and description
	background []vectors.Vector
	texts      []*[expand.Folds + 1]vectors.Vector // summed by fold; nil for an entity with none
	precision  *[embedding.Dimensions]vectors.Vector
}

// mostMeanings is the most entities that get vectors. Those of more would leave no room for the words'.
const mostMeanings = 20_000

const anyRow = math.MaxInt32

// An embedder turns texts into directions.
type embedder struct {
	lex     *lexicon.Lexicon
	reading lexicon.Reading
}

// embed leaves out private words, and those from some row on that the lexicon may not hold.
func (e *embedder) embed(source string, rarest int32) vectors.Vector {
	const mostBytes = 8000
	var sum embedding.Sum
	source = source[:min(len(source), mostBytes)]
	e.lex.ReadWords(&e.reading, source)
	e.reading.MarkPrivate(source)
	for i, term := range e.reading.Terms {
		if row := e.lex.Row(&e.reading, i); e.lex.Ordinary.HasVector(row) && !e.reading.List[i].Private && (row < rarest || term != lexicon.Unknown) {
			sum.Add(e.lex.Ordinary.Code(row), int32(e.lex.Ordinary.Scales[row]))
		}
	}
	return new(vectors.FromSum(&sum)).Unit()
}

// newMeanings returns nil if the pool's lexicon has no vectors, or its catalogue is too large for them.
func newMeanings(v *view) *meanings {
	if len(v.Lexicon.Ordinary.Scales) == 0 || v.Graph.Entities() > mostMeanings {
		return nil
	}
	m := placeAll(v.Pool)
	if v.isPartial {
		// Any text is more like other texts than like a name, so the few entities with texts would draw them all.
		clear(m.texts)
		m.precision = nil
	}
	return m
}

func placeAll(pool *expand.Pool) *meanings {
	entities := pool.Graph.Entities()
	m := &meanings{stated: make([]vectors.Vector, entities), background: make([]vectors.Vector, entities), texts: make([]*[expand.Folds + 1]vectors.Vector, entities)}
	residuals := make([][]vectors.Vector, entities)
	embedders := parallel.PerWorker(func() *embedder { return &embedder{lex: &pool.Lexicon} })
	parallel.For(entities, func(worker, entity int) {
		m.place(embedders[worker], pool, uint32(entity))
		residuals[entity] = m.placeTexts(embedders[worker], pool, entity)
	})
	m.discriminate(residuals)
	return m
}

// What each kind of material weighs beside a name or a text. These are set by hand.
const neighboursWeight, descriptionWeight, backgroundWeight = 0.4, 1.5, 2

func (m *meanings) place(e *embedder, pool *expand.Pool, entity uint32) {
	mean := func(sources []string) (sum vectors.Vector) {
		for _, source := range sources[:min(len(sources), 32)] {
			sum.Add(new(e.embed(source, anyRow)), 1)
		}
		return sum.Unit()
	}
	m.stated[entity] = mean(pool.Graph.AppendNames(nil, entity))
	var neighbours []string
	if _, nodes := pool.Graph.Edges(entity, false); !pool.NoPaths {
		for _, node := range nodes {
			neighbours = append(neighbours, pool.Graph.Names.At(node))
		}
	}
	m.stated[entity].Add(new(mean(neighbours)), neighboursWeight)
	if int(entity) < len(pool.Corpus.Descriptions) {
		m.stated[entity].Add(new(e.embed(pool.Corpus.Descriptions[entity], anyRow)), descriptionWeight)
	}
	m.background[entity].Add(new(mean(pool.Corpus.Background[entity])), backgroundWeight)
}

// placeTexts sums an entity's texts, one for all near copies, and returns how some of them differ from their mean.
func (m *meanings) placeTexts(e *embedder, pool *expand.Pool, entity int) (residuals []vectors.Vector) {
	const mostResiduals = 64
	texts := slices.CompactFunc(slices.Clone(pool.Corpus.Texts[entity]), func(a, b expand.Text) bool { return a.Group == b.Group })
	if len(texts) == 0 {
		return nil
	}
	m.texts[entity] = new([expand.Folds + 1]vectors.Vector)
	var mean vectors.Vector
	// The vector of a few texts would give away their rare words, and that of one or two any word.
	const everyday = 6000
	rarest := int32(anyRow)
	if len(texts) < pool.MinTexts {
		rarest = 0
	} else if len(texts) < 3*pool.MinTexts {
		rarest = everyday
	}
	for _, text := range texts {
		v := e.embed(text.Text, rarest)
		m.texts[entity][text.Fold].Add(&v, 1)
		if mean.Add(&v, 1/float32(len(texts))); len(texts) > 2 && text.Fold != expand.Reserved && len(residuals) < mostResiduals {
			residuals = append(residuals, v)
		}
	}
	for i := range residuals {
		residuals[i].Add(&mean, -1)
	}
	return residuals
}

// discriminate inverts the residuals' covariance, shrunk towards the identity. In a large catalogue, what all entities share is noise too.
func (m *meanings) discriminate(residuals [][]vectors.Vector) {
	const size, mostRows, large = embedding.Dimensions, 4000, 500
	var all []*vectors.Vector
	for entity, own := range residuals {
		for i := range own {
			all = append(all, &own[i])
		}
		if len(residuals) >= large {
			all = append(all, new(m.stated[entity].Unit()))
		}
	}
	rows := make([]float64, 0, min(len(all), mostRows)*size)
	for i := 0; i < len(all); i += 1 + len(all)/mostRows {
		for _, x := range all[i] {
			rows = append(rows, float64(x))
		}
	}
	var covariance, inverse mat.SymDense
	if len(rows) >= size*size {
		covariance.SymOuterK(1, mat.NewDense(len(rows)/size, size, rows).T())
	}
	if covariance.IsEmpty() || covariance.Trace() == 0 {
		return
	}
	shrinkage := max(0.2, 800*size/float64(len(rows))) // chosen on requests that were held out
	covariance.ScaleSym(size/covariance.Trace()/(1+shrinkage), &covariance)
	for i := range size {
		covariance.SetSym(i, i, covariance.At(i, i)+shrinkage/(1+shrinkage))
	}
	var factors mat.Cholesky
	if !factors.Factorize(&covariance) || factors.InverseTo(&inverse) != nil {
		return
	}
	m.precision = new([size]vectors.Vector)
	for i := range size * size {
		m.precision[i/size][i%size] = float32(inverse.At(i/size, i%size))
	}
}

// vectorOf returns an entity's vector from the material that is exposed. It is about 1 long.
func (m *meanings) vectorOf(entity int, e *exposure) vectors.Vector {
	mean := m.stated[entity]
	if !e.hideBackground {
		mean.Add(&m.background[entity], 1)
	}
	for fold := 0; m.texts[entity] != nil && fold <= expand.Folds; fold++ {
		if e.hidden>>fold&1 == 0 {
			mean.Add(&m.texts[entity][fold], 1)
		}
	}
	if m.precision == nil || mean == (vectors.Vector{}) {
		return mean.Unit()
	}
	var turned, scaled vectors.Vector
	for i := range turned {
		turned[i] = m.precision[i].Dot(&mean)
	}
	scaled.Add(&turned, 1/float32(math.Sqrt(float64(turned.Dot(&mean)))))
	return scaled
}

// meaningStep is how coarsely the vectors of some entities are rounded.
func meaningStep(entities int) float64 { return min(0.4+float64(entities)/8000, 1.5) }

// quantise rounds the entities' vectors.
func (m *meanings) quantise(exposures []exposure) (q ranking.Meanings) {
	if m == nil {
		return q
	}
	q.Codes, q.Scales, q.KeywordEnds = make([]byte, len(exposures)*len(embedding.Code{})), make([]uint32, len(exposures)), make([]uint32, len(exposures))
	parallel.For(len(exposures), func(_, entity int) {
		v, code := m.vectorOf(entity, &exposures[entity]), embedding.CodeAt(q.Codes, entity)
		*code = v.Quantise(meaningStep(len(exposures)))
		q.Scales[entity] = uint32(math.Round(float64(v.Length()) / math.Sqrt(float64(max(code.Dot(code), 1))) / ranking.MeaningUnit))
	})
	return q
}

// descriptiveShare is the share of the entities whose names are everyday words in small letters. A single word with a capital counts for half.
func descriptiveShare(pool *expand.Pool) float64 {
	var tokens text.Tokens
	var sum, count float64
	for entity := 0; entity < pool.Graph.Entities(); entity += 1 + pool.Graph.Entities()/1000 {
		tokens.Split(pool.Graph.Names.At(uint32(entity)))
		plain := float64(flag(len(tokens.List) > 0 && len(tokens.List) <= 8))
		for i, token := range tokens.List {
			if row := pool.Lexicon.Ordinary.Find(token.Hash); row == embedding.Absent || row >= lexicon.Everyday || i > 0 && token.Shape != text.Lower {
				plain = 0
			} else if len(tokens.List) == 1 && token.Shape != text.Lower {
				plain /= 2
			}
		}
		sum, count = sum+plain, count+1
	}
	return sum / max(count, 1)
}
