package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/takg/core"
)

type evalCommand struct {
	Model   string   `short:"m" placeholder:"FILE" help:"Test this model on --texts. Without it, a model is trained on part of the texts."`
	Films   bool     `help:"Test the built-in film model on --texts."`
	Split   string   `placeholder:"COLUMN" help:"Divide the texts by this column, or with --target the entities. Without it, a fifth of the texts are the test, or each fifth of the entities in turn."`
	Test    string   `placeholder:"VALUE" help:"Test on the rows with this value. Without it, each value has its turn."`
	Train   []string `placeholder:"VALUE" help:"With --target, learn only from the entities with these values."`
	Plot    string   `placeholder:"FILE" help:"Plot the results of --target or --ratings, as SVG, PNG or PDF."`
	Ratings string   `placeholder:"FILE" help:"Test recommendations: predict this table's ratings of entities that are held out."`
	Kernel  bool     `help:"Test an SVM with the KnowSim kernel over the texts and the whole --graph."`
	JSON    bool     `help:"Print one JSON object."`
	trainingFlags
}

func (e *evalCommand) Run(ctx context.Context, c *console) error {
	if e.choosesMethod() && (e.Model != "" || e.Films || e.Kernel || e.Ratings != "") {
		return errors.New("with a finished model, --kernel or --ratings, the flags that choose how to train would have no effect; leave them out")
	}
	if e.Kernel {
		return e.runKernel(ctx, c)
	}
	if e.Ratings != "" {
		return e.runRatings(ctx, c)
	}
	if len(e.Target) > 0 {
		return e.runEstimates(ctx, c)
	}
	if e.Plot != "" || len(e.Train) > 0 {
		return errors.New("--plot and --train are for estimates; name a --target")
	}
	evaluation, err := e.evaluate(ctx, c)
	if err != nil {
		return err
	}
	fmt.Fprint(c.err, evaluation.Inputs)
	if e.JSON {
		return printJSON(c.out, evaluation)
	}
	return printEvaluation(c.out, evaluation)
}

func (e *evalCommand) evaluate(ctx context.Context, c *console) (*core.Evaluation, error) {
	if e.Model != "" || e.Films {
		if len(e.Entities)+len(e.Background)+len(e.Graph) > 0 || e.Split+e.Test != "" {
			return nil, errors.New("a finished model is tested on --texts alone; leave out the model to train on the other inputs")
		}
		m, err := (&modelFlag{e.Model}).open()
		if err != nil {
			return nil, err
		}
		return core.Evaluate(ctx, m, e.inputs())
	}
	p := newProgress(c.err)
	defer p.clear()
	options, err := e.options(p)
	if err != nil {
		return nil, err
	}
	return core.CrossValidate(ctx, e.inputs(), options, core.Split{Column: e.Split, Test: e.Test})
}

func printEvaluation(out io.Writer, e *core.Evaluation) error {
	table := newTable(out)
	fmt.Fprintf(table, "%d texts\ttop-1\ttop-5\tprecision\trecall\tF1\n", e.Texts)
	const row = "%s\t%.3f\t%.3f\t%.3f\t%.3f\t%.3f\n"
	fmt.Fprintf(table, row, "takg", e.Top1, e.Top5, e.Precision, e.Recall, e.F1)
	fmt.Fprintf(table, row, "bag of words", e.Baseline.Top1, e.Baseline.Top5, e.Baseline.Precision, e.Baseline.Recall, e.Baseline.F1)
	fmt.Fprintf(table, "\nExpected calibration error: %.3f\n", e.Error)
	fmt.Fprintf(table, "%.1f%% of the texts get an answer, and %.1f%% of those answers are right.\n", 100*e.Answered, 100*e.AnsweredRight)
	if e.Labels != nil {
		fmt.Fprintf(table, "\n%s", e.Labels)
	}
	return table.Flush()
}
