package main

import (
	"context"
	"fmt"
	"os"

	"example.com/takg/core"
)

type addCommand struct {
	modelFlag
	outputFlag
	inputFlags
}

func (a *addCommand) Run(ctx context.Context, c *console) error {
	if existing, err := os.Stat(a.Output); err == nil && existing.Size() > 0 && a.Model == "" {
		return fmt.Errorf("%s exists, and without -m the film model would replace it; to add to it, give -m %[1]s", a.Output)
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
	if err := a.save(c, added); err != nil {
		return err
	}
	for _, replacement := range report.Replaced {
		fmt.Fprintf(c.err, "Replaced in %s.\n", replacement)
	}
	return nil
}
