package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/takg/core"
	"example.com/takg/core/graph"
	"example.com/takg/core/model"
)

type similarCommand struct {
	modelFlag
	Like     []string      `arg:"" optional:"" help:"An entity's id or name; or with --texts, a text."`
	Index    *int          `placeholder:"N" help:"With --texts, ask about this one of them, counted from 0."`
	Pair     []string      `placeholder:"FROM|TO" sep:"none" help:"An example of two related things, by id or name. Repeat it, to find pairs that are related in the same way."`
	Top      uint          `placeholder:"N" default:"10" help:"How many matches to list (default ${default})."`
	Evidence evidenceCount `placeholder:"N|all" default:"5" help:"How many shared paths to list for each (default ${default})."`
	Plain    bool          `help:"Compare texts by their own words and mentions, without their neighbours'."`
	JSON     bool          `help:"Print one JSON object for each match."`
	corpusFlags
}

func (s *similarCommand) Run(ctx context.Context, c *console) error {
	s.Top = min(s.Top, 1<<30)
	switch {
	case s.Model != "" && len(s.Texts)+len(s.Graph) > 0:
		return errors.New("a model is searched by its own graph; leave out --model, or --texts and --graph")
	case len(s.Pair) > 0 && len(s.Texts)+len(s.Like) > 0:
		return errors.New("--pair searches a graph, and takes neither a text nor an entity")
	case len(s.Texts) > 0:
		return s.runTexts(ctx, c)
	case s.Index != nil || s.Plain:
		return errors.New("--index and --plain are for comparing texts; give --texts")
	case len(s.Pair)+len(s.Like) == 0:
		return errors.New("say what to search by: an entity's id or name, --texts and a text, or --pair")
	}
	m, err := s.openGraph(ctx)
	if err != nil {
		return err
	}
	if len(s.Pair) > 0 {
		return s.runPairs(ctx, c, m.Graph)
	}
	return s.runEntities(c, m)
}

// openGraph returns the model, or one that has nothing but the graph files.
func (s *similarCommand) openGraph(ctx context.Context) (*model.Model, error) {
	if len(s.Graph) == 0 {
		return s.open()
	}
	corpus, err := s.read(ctx)
	return &model.Model{Graph: corpus.Graph}, err
}

func (s *similarCommand) runEntities(c *console, m *model.Model) error {
	id, err := findEntity(m, strings.Join(s.Like, " "))
	if err != nil {
		return err
	}
	matches, err := m.NewComparer().Similar(id, model.Query{Top: int(s.Top), Evidence: int(s.Evidence)})
	if err != nil {
		return err
	}
	return printMatches(c, s.JSON, matches, func(out io.Writer, i int) {
		fmt.Fprintf(out, "%.3f  %s\n", matches[i].Score, title(m, matches[i].Entity))
		for _, e := range matches[i].Evidence {
			fmt.Fprintf(out, "     \t%.3f\t%s\n", e.Weight, pathText(e.Other))
		}
	})
}

func (s *similarCommand) runPairs(ctx context.Context, c *console, g *graph.Graph) error {
	var examples [][2]string
	for _, pair := range s.Pair {
		ends := strings.Split(pair, "|")
		if len(ends) != 2 {
			return fmt.Errorf("--pair %s: write FROM|TO, in quotes", pair)
		}
		examples = append(examples, [2]string{strings.TrimSpace(ends[0]), strings.TrimSpace(ends[1])})
	}
	related, err := core.RelatedPairs(ctx, g, examples, int(s.Top), int(s.Evidence))
	if err != nil {
		return err
	}
	for _, path := range related.MetaPaths {
		if path.Weight >= 0.005 {
			fmt.Fprintf(c.err, "Meta-path weight %.2f: %s\n", path.Weight, plain(strings.Join(path.Steps, " → ")))
		}
	}
	return printMatches(c, s.JSON, related.Pairs, func(out io.Writer, i int) {
		pair := related.Pairs[i]
		fmt.Fprintf(out, "%.3f  %s | %s\n", pair.Score, plain(pair.From.Name), plain(pair.To.Name))
		for _, e := range pair.Evidence {
			fmt.Fprintf(out, "     \t%.3f\t%s\n", e.Weight, pathText(e.Path))
		}
	})
}

// printMatches prints a line of JSON for each match, or lets show lay it out in a table.
func printMatches[M any](c *console, asJSON bool, matches []M, show func(out io.Writer, i int)) error {
	if len(matches) == 0 {
		fmt.Fprintln(c.err, "Nothing shares a path with it.")
	}
	table := newTable(c.out)
	for i, match := range matches {
		if !asJSON {
			show(table, i)
		} else if err := printJSON(c.out, match); err != nil {
			return err
		}
	}
	return table.Flush()
}
