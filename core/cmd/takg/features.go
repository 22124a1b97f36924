package main

import (
	"bytes"
	"context"

	"github.com/natefinch/atomic"

	"example.com/takg/core"
)

type featuresCommand struct {
	Legend string `placeholder:"FILE" help:"Where to write, as JSON, what each label and feature number stands for."`
	trainingFlags
}

func (f *featuresCommand) Run(ctx context.Context, c *console) error {
	options, err := f.options(newProgress(c.err))
	if err == nil && f.Legend != "" {
		err = (&outputFlag{f.Legend}).check(f.inputs())
	}
	if err != nil {
		return err
	}
	options.Progress = nil // it would share the terminal with the matrix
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
