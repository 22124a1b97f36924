package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/takg/core"
	"example.com/takg/core/estimate"
	"example.com/takg/core/model"
)

// targetFlags say what a model learns to estimate.
type targetFlags struct {
	Target         []string `group:"Estimates" placeholder:"COLUMN" help:"Numeric columns to estimate: of the entities, or of the texts for a number for each text."`
	Facts          []string `group:"Estimates" placeholder:"COLUMN" help:"Columns that estimates may use. An entity table's relations then count too."`
	EstimateGraph  bool     `group:"Estimates" help:"Let estimates see --graph, which may have been written after the fact."`
	EstimateTexts  []string `group:"Estimates" placeholder:"FILE" sep:"none" help:"Of the texts and background, the files that estimates learn from (default all). Leave out what was written after the fact."`
	EstimateIgnore []string `group:"Estimates" placeholder:"COLUMN" help:"Relations that the model holds, but estimates must not use."`
	Reference      []string `group:"Estimates" placeholder:"RELATION=PHRASE" sep:"none" help:"A phrase that stands for a relation, such as 'self=the product'."`
	Groups         []string `group:"Estimates" placeholder:"COLUMN" help:"Entity columns whose values are the groups of the mixed model."`
	Estimator      string   `group:"Estimates" placeholder:"gated|thesis" help:"The recipe (default gated)."`
}

func (f *targetFlags) estimateOptions() core.EstimateOptions {
	return core.EstimateOptions{
		Targets: f.Target, Facts: f.Facts, SeeGraph: f.EstimateGraph, Texts: f.EstimateTexts, Ignore: f.EstimateIgnore,
		References: f.Reference, Groups: f.Groups, Recipe: f.Estimator,
	}
}

type estimateCommand struct {
	modelFlag
	Text     []string      `arg:"" optional:"" help:"Each argument is a text. - reads one from standard input."`
	Entity   string        `placeholder:"ID" help:"The entity, or - for a new one. Without it, the texts are identified."`
	Fact     []string      `placeholder:"NAME=VALUE" sep:"none" help:"A fact, which overrides the stored one. A blank value means unknown."`
	Evidence evidenceCount `placeholder:"N|all" default:"10" help:"How many pieces of evidence to show (default ${default}). JSON lists them all."`
	JSON     bool          `help:"Print one JSON object a line."`
	Input    string        `placeholder:"FILE" help:"A table with a text column, and perhaps facts, or - for standard input. Each row gets an estimate, in order."`
	CSV      bool          `help:"With --input, write the table's own columns as CSV, with the estimates beside them."`
	inputFlags
}

func (e *estimateCommand) Run(ctx context.Context, c *console) error {
	m, err := e.open()
	if err != nil {
		return err
	}
	if e.Input != "" || e.CSV {
		return e.runRows(ctx, c, m)
	}
	if len(e.Entities)+len(e.Texts)+len(e.Background)+len(e.Graph) > 0 {
		return e.runTable(ctx, c, m)
	}
	request, err := e.request(c.in)
	if err != nil {
		return err
	}
	result, err := m.Estimate(request)
	if err != nil {
		return err
	}
	if e.JSON {
		return printJSON(c.out, result)
	}
	return printEstimates(c.out, m, result, int(e.Evidence))
}

func (e *estimateCommand) request(in io.Reader) (estimate.Request, error) {
	request := estimate.Request{Texts: slices.Clone(e.Text), Entity: e.Entity, Facts: map[string]string{}}
	for _, fact := range e.Fact {
		name, value, found := strings.Cut(fact, "=")
		if !found {
			return request, fmt.Errorf("--fact %s: write NAME=VALUE", fact)
		}
		if _, twice := request.Facts[name]; twice {
			return request, fmt.Errorf("--fact %s is given twice; separate several labels with |", name)
		}
		request.Facts[name] = value
	}
	if len(e.Text)+len(e.Fact) == 0 && e.Entity == "" {
		request.Texts = []string{"-"}
	}
	for i, text := range request.Texts {
		if text == "-" {
			piped, err := io.ReadAll(io.LimitReader(in, model.MaxText+1))
			if request.Texts[i] = string(piped); err != nil {
				return request, err
			}
		}
		if text := request.Texts[i]; len(text) <= model.MaxText && !utf8.ValidString(text) {
			return request, fmt.Errorf("text %d is not UTF-8; convert it, or put it in a table and use --input with --encoding", i+1)
		}
	}
	return request, nil
}

func (e *estimateCommand) runTable(ctx context.Context, c *console, m *model.Model) error {
	if len(e.Text)+len(e.Fact) > 0 || e.Entity != "" {
		return errors.New("with tables, the texts and facts come from the files; leave out TEXT, --fact and --entity")
	}
	if m.Estimators != nil && m.Estimators.PerText {
		return errors.New("the model gives a number for each text; give the table with --input")
	}
	table, rows := newTable(c.out), 0
	report, err := core.EstimateTable(ctx, m, e.inputs(), func(name string, result *estimate.Result) error {
		if e.JSON {
			return printJSON(c.out, result)
		}
		printEstimateRow(table, m, name, result, rows == 0)
		rows++
		return nil
	})
	if err != nil {
		return err
	}
	fmt.Fprint(c.err, report)
	return table.Flush()
}

func (e *estimateCommand) runRows(ctx context.Context, c *console, m *model.Model) error {
	batch := core.EstimateBatch{Path: e.Input, Inputs: e.inputs()}
	switch {
	case e.Input == "":
		return errors.New("--csv needs a table of texts; give one with --input")
	case len(e.Text)+len(e.Fact)+len(e.Entities)+len(e.Texts)+len(e.Background)+len(e.Graph) > 0 || e.Entity != "":
		return errors.New("with --input, the texts, entities and facts come from its columns; leave the others out")
	case e.CSV && e.JSON:
		return errors.New("give --csv or --json, but not both")
	case e.JSON:
		batch.Row = func(buffer []byte, _ *core.BatchRow, result *estimate.Result) ([]byte, error) {
			out := bytes.NewBuffer(buffer)
			err := printJSON(out, result)
			return out.Bytes(), err
		}
	case !e.CSV:
		batch.Row = func(buffer []byte, row *core.BatchRow, result *estimate.Result) ([]byte, error) {
			out := bytes.NewBuffer(fmt.Appendf(buffer, "Line %d: %.100s\n", row.Line, plain(row.Text)))
			err := printEstimates(out, m, result, int(e.Evidence))
			return append(out.Bytes(), '\n'), err
		}
	}
	return core.EstimateTexts(ctx, m, batch, c.out)
}
