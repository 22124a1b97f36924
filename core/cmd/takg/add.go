package main

import (
	"context"
	"fmt"

	"example.com/takg/core"
)

type addCommand struct {
	modelFlag
	outputFlag
	inputFlags
}

func (a *addCommand) Run(ctx context.Context, c *console) error {
	if err := checkWritable(a.Output, a.inputs()); err != nil {
		return err
	}
	m, err := a.open()
	if err != nil {
		return err
	}
	added, report, err := core.Add(ctx, m, a.inputs())
	if err != nil {
		return err
	}
	fmt.Fprint(c.err, report)
	return a.save(c, added)
}
