package main

import (
	"bytes"
	"context"

	"github.com/natefinch/atomic"

	"example.com/takg/core"
)

type featuresCommand struct {
	Legend   string `placeholder:"FILE" help:"Where to write, as JSON, what each label and feature number stands for."`
	MinTexts int    `placeholder:"N" default:"3" help:"Leave out the words and contexts that are in fewer texts (default ${default})."`
	inputFlags
	learnerFlags
	refineFlags
}

func (f *featuresCommand) Run(ctx context.Context, c *console) error {
	if f.Legend != "" {
		if err := checkWritable(f.Legend, f.inputs()); err != nil {
			return err
		}
	}
	options := core.TrainOptions{Classifier: f.classifierOptions(), Refine: f.refineOptions(), MinTexts: max(f.MinTexts, 1)}
	legend, err := core.WriteMatrix(ctx, f.inputs(), options, c.out)
	if err != nil || f.Legend == "" {
		return err
	}
	var file bytes.Buffer
	if err := printJSON(&file, legend); err != nil {
		return err
	}
	return atomic.WriteFile(f.Legend, &file)
}
