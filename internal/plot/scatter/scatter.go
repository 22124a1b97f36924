// Package scatter plots estimates against the truth.
package scatter

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/takg/internal/plot/plotfile"
	"example.com/takg/internal/train/regress"
)

// Save draws a panel for each trial, side by side.
func Save(path string, trials []*regress.Trial) error {
	const side, margin = 12 * vg.Centimeter, 4 * vg.Millimeter
	var panels []*plot.Plot
	for _, trial := range trials {
		p, err := panel(trial)
		if err != nil {
			return err
		}
		panels = append(panels, p)
	}
	tiles := draw.Tiles{Rows: 1, Cols: len(trials), PadX: margin, PadTop: margin, PadRight: margin, PadBottom: margin, PadLeft: margin}
	return plotfile.Save(path, side*vg.Length(len(trials)), side, func(canvas draw.Canvas) {
		for i, p := range panels {
			p.Draw(tiles.At(canvas, i, 0))
		}
	})
}

func panel(trial *regress.Trial) (*plot.Plot, error) {
	points := make(plotter.XYs, len(trial.Points))
	for i, point := range trial.Points {
		points[i] = plotter.XY{X: point.Actual, Y: point.Value}
	}
	xMin, xMax, yMin, yMax := plotter.XYRange(points)
	least, most := min(xMin, yMin), max(xMax, yMax)
	dots, err := plotter.NewScatter(points)
	if err != nil {
		return nil, err
	}
	dots.GlyphStyle = draw.GlyphStyle{Color: color.NRGBA{R: 31, G: 94, B: 168, A: 140}, Radius: 2, Shape: draw.CircleGlyph{}}
	diagonal := &plotter.Line{
		XYs:   plotter.XYs{{X: least, Y: least}, {X: most, Y: most}},
		Color: color.Gray{Y: 150}, Width: 0.75,
	}
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = trial.Target, "actual", "estimate"
	if least > 0 && most > 100*least {
		p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, plot.LogTicks{Prec: 1}
		p.Y.Scale, p.Y.Tick.Marker = p.X.Scale, p.X.Tick.Marker
	}
	p.Add(diagonal, dots)
	return p, nil
}
