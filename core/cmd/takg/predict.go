package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/takg/core/model"
	"example.com/takg/core/rank"
)

type predictCommand struct {
	modelFlag
	Text     []string      `arg:"" optional:"" help:"The text. Without it, standard input is read as one text."`
	Top      int           `placeholder:"N" default:"5" help:"How many candidates to list (default ${default})."`
	Evidence evidenceCount `placeholder:"N|all" default:"10" help:"How many pieces of evidence to list for each (default ${default})."`
	Where    []string      `placeholder:"NAME=VALUE" sep:"none" help:"Only candidates with this value of a relation, a shown column or id. Repeat a name to allow several."`
	JSON     bool          `help:"Print one JSON object a line."`
	batchFlags
}

type evidenceCount int

func (e *evidenceCount) UnmarshalText(text []byte) error {
	count, err := strconv.Atoi(string(text))
	if string(text) == "all" {
		count = rank.AllEvidence
	} else if err != nil || count < 0 {
		return fmt.Errorf("%q is neither a count nor \"all\"", text)
	}
	*e = evidenceCount(count)
	return nil
}

func (p *predictCommand) query() (model.Query, error) {
	q := model.Query{Top: p.Top, Evidence: int(p.Evidence), Where: map[string][]string{}}
	for _, condition := range p.Where {
		name, value, found := strings.Cut(condition, "=")
		if !found {
			return q, fmt.Errorf("--where %s: write NAME=VALUE", condition)
		}
		q.Where[name] = append(q.Where[name], value)
	}
	return q, nil
}

func (p *predictCommand) Run(ctx context.Context, c *console) error {
	q, err := p.query()
	if err != nil {
		return err
	}
	m, err := p.open()
	if err != nil {
		return err
	}
	if p.Input != "" || p.CSV {
		return p.runBatch(ctx, c, m, q)
	}
	text := strings.Join(p.Text, " ")
	if len(p.Text) == 0 {
		piped, err := io.ReadAll(io.LimitReader(c.in, model.MaxText+1))
		if text = string(piped); err != nil {
			return err
		}
	}
	if len(text) <= model.MaxText && !utf8.ValidString(text) {
		return errors.New("the text is not UTF-8; convert it, or put it in a table and use --input with --encoding")
	}
	prediction, err := m.Predict(text, q)
	if err != nil {
		return err
	}
	if p.JSON {
		return printJSON(c.out, prediction)
	}
	return printPrediction(c.out, m, prediction)
}

func printPrediction(out io.Writer, m *model.Model, p *rank.Prediction) error {
	if p.Best == nil {
		fmt.Fprint(out, "Cannot tell: no candidate reaches 50%.\n\n")
	}
	table := newTable(out)
	for _, c := range p.Candidates {
		fmt.Fprintf(table, "%s  %s\n", percent(c.Probability, 1), title(m, c.Entity))
		for _, e := range c.Evidence {
			mention := strings.TrimSpace(e.Left + " [" + e.Text + "] " + e.Right)
			fmt.Fprintf(table, "     \t%+.2f\t%s\t%s\n", e.Weight, plain(mention), pathText(e.Path))
		}
	}
	var others []string
	for _, named := range p.Named {
		if name := title(m, named.Entity); (p.Best == nil || named.ID != *p.Best) && !slices.Contains(others, name) {
			others = append(others, name)
		}
	}
	if len(others) > 0 {
		fmt.Fprintln(table, "\nThe text names:", strings.Join(others, "; "))
	}
	return table.Flush()
}
