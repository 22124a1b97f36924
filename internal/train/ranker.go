package train

import (
	"context"
	"math"

	"example.com/takg/core/model"
	"example.com/takg/internal/input/catalog"
	"example.com/takg/internal/modelfile"
	"example.com/takg/internal/runtime/ranking"
	"example.com/takg/internal/train/expand"
	"example.com/takg/internal/train/learn"
)

// ranker learns m.Ranker from a catalogue, whose graph is m.Graph or a part of it with the same nodes.
func (s Standard) ranker(ctx context.Context, m *model.Model, c *catalog.Catalog, options Options) (report learn.Report, err error) {
	learning := learn.Options{
		NoContexts: options.NoContexts, Progress: options.Progress, Shared: s.Shared, LinksOnly: s.LinksOnly,
		Vectors: options.Space(), VectorBytes: learn.MaxVectorBytes,
	}
	learning.Years, learning.YearField = yearsOf(m.Fields)
	if learning.Popularity, err = popularityOf(c, options.Prior); err != nil {
		return report, err
	}
	isPart := c.Graph != m.Graph // asked now, so that c's rows can be freed once the pool is built
	options.Announce("Building the graph", 0)
	pool, err := expand.Build(ctx, c, expand.Options{
		Depth: m.Source.Depth, MinTexts: options.LeastTexts(),
		NoPaths: options.NoPaths, NoContexts: options.NoContexts, Ordinary: learning.Vectors.Table, Coarse: options.MaxSize > 0,
	})
	if err != nil {
		return report, err
	}
	if options.MaxSize > 0 {
		learning.VectorBytes = min(learning.VectorBytes, options.MaxSize/6)
		learning.Excess = func(r *ranking.Ranker) (int, error) {
			m.Ranker = r
			file, err := modelfile.Encode(m)
			return len(file) - options.MaxSize, err
		}
	}
	m.History.TrimmedLinks = math.MaxInt32 // holds its room in the size budget
	if m.Ranker, report, err = learn.Train(ctx, pool, learning); err != nil {
		return report, err
	}
	m.History.TrimmedLinks = report.Trimmed
	if isPart {
		err = m.Ranker.Prepare(m.Graph) // as it will be once the model is read from its file
	}
	return report, err
}
