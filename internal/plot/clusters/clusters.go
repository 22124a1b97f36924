// Package clusters draws a clustering.
package clusters

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/takg/internal/corpus/cluster"
	"example.com/takg/internal/plot/plotfile"
)

// Save draws the clusters around a circle, in the format that the file's name ends in.
// Each text is pulled toward the clusters of its neighbours, so a bridge of dots shows where two clusters meet.
func Save(path string, r *cluster.Result) error {
	const mostDots, mostNames, side = 6000, 24, 22 * vg.Centimeter
	k := len(r.Clusters)
	anchors := make(plotter.XYs, k)
	for c := range anchors {
		anchors[c].X, anchors[c].Y = math.Sincos(2 * math.Pi * float64(c) / float64(k))
	}
	dots, pulls := make([]plotter.XYs, k), r.Pulls()
	random := rand.New(rand.NewPCG(0, 0))
	for i, label := range r.Labels {
		if label == cluster.None || random.IntN(len(r.Labels)) >= mostDots {
			continue
		}
		jitter := 0.1 / math.Sqrt(float64(k)) // or the texts at the heart of a cluster would be one dot
		dot := plotter.XY{X: jitter * random.NormFloat64(), Y: jitter * random.NormFloat64()}
		for _, pull := range pulls.Row(i) {
			dot.X += float64(pull.Value) * anchors[pull.Index].X
			dot.Y += float64(pull.Value) * anchors[pull.Index].Y
		}
		dots[label] = append(dots[label], dot)
	}
	p := plot.New()
	p.HideAxes()
	for c, summary := range r.Clusters {
		ink := color.NRGBAModel.Convert(palette.HSVA{H: math.Mod(0.6+0.382*float64(c), 1), S: 0.8, V: 0.65, A: 1}).(color.NRGBA)
		if c < mostNames {
			name, err := caption(anchors[c], fmt.Sprintf("%s\n%d texts", summary.Name, summary.Size), ink)
			if err != nil {
				return err
			}
			p.Add(name)
		}
		if ink.A = 110; len(dots[c]) > 0 {
			p.Add(&plotter.Scatter{XYs: dots[c], Color: ink, Radius: 1.8, Shape: draw.CircleGlyph{}})
		}
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = -1.6, 1.6, -1.4, 1.4
	return plotfile.Save(path, side, side*14/16, p.Draw)
}

func caption(anchor plotter.XY, words string, ink color.Color) (*plotter.Labels, error) {
	labels, err := plotter.NewLabels(plotter.XYLabels{XYs: plotter.XYs{{X: 1.32 * anchor.X, Y: 1.22 * anchor.Y}}, Labels: []string{words}})
	if err == nil {
		style := &labels.TextStyle[0]
		style.Color, style.XAlign, style.YAlign, style.Font.Variant = ink, text.XCenter, text.YCenter, "Sans"
	}
	return labels, err
}
