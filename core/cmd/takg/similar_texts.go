package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/takg/core"
)

// corpusFlags name some texts and a graph, and say how to make a network of them.
type corpusFlags struct {
	Texts        []string       `group:"Input files" placeholder:"FILE" sep:"none" help:"A table with a text column."`
	Graph        []string       `group:"Input files" placeholder:"FILE" sep:"none" help:"A graph of things: a table of subject, relation and object, or RDF."`
	Language     []string       `group:"Input files" placeholder:"TAG" help:"The languages of the RDF labels to use, the best first (default all)."`
	Ignore       []string       `group:"Input files" placeholder:"RELATION" help:"Graph relations to leave out."`
	EntityColumn string         `group:"Reading tables" placeholder:"COLUMN" help:"Your name for the entity column, which holds any labels."`
	TextTable    textTableFlags `embed:""`

	Depth   int    `group:"The network of texts" placeholder:"N" default:"1" help:"How many edges a meta-path goes on from a mentioned entity (default ${default})."`
	Filter  string `group:"The network of texts" placeholder:"cbsf|fbsf|dfbsf" help:"How to choose the sense of an ambiguous name (default cbsf)."`
	Weights string `group:"The network of texts" placeholder:"laplacian|mst|uniform" help:"How to weigh the meta-paths (default laplacian)."`
}

func (f *corpusFlags) read(ctx context.Context) (*core.Corpus, error) {
	in := f.TextTable.inputs()
	in.Texts, in.Graphs, in.Languages, in.Ignore, in.Names.Entity = f.Texts, f.Graph, f.Language, f.Ignore, f.EntityColumn
	corpus, err := core.ReadCorpus(ctx, in)
	corpus.NetworkOptions = core.NetworkOptions{Filter: f.Filter, Weights: f.Weights, Depth: f.Depth}
	return corpus, err
}

func (s *similarCommand) runTexts(ctx context.Context, c *console) error {
	if (s.Index == nil) == (len(s.Like) == 0) {
		return errors.New("give either a text to search by, or --index for one of the table's")
	}
	corpus, err := s.read(ctx)
	if err != nil {
		return err
	}
	asked := len(corpus.Texts)
	if s.Index == nil {
		corpus.Texts, corpus.Labels = append(corpus.Texts, strings.Join(s.Like, " ")), nil
	} else if asked = *s.Index; asked < 0 || asked >= len(corpus.Texts) {
		return fmt.Errorf("--index is %d, but must be from 0 to %d", asked, len(corpus.Texts)-1)
	}
	comparer, err := corpus.NewComparer(ctx, s.Plain)
	if err != nil {
		return err
	}
	type line struct {
		core.TextMatch
		Text string `json:"text"`
	}
	var lines []line
	for _, match := range comparer.Similar(asked, int(s.Top), int(s.Evidence)) {
		lines = append(lines, line{match, corpus.Texts[match.Index]})
	}
	return printMatches(c, s.JSON, lines, func(out io.Writer, i int) {
		fmt.Fprintf(out, "%.3f  #%d  %s\n", lines[i].Score, lines[i].Index, opening(lines[i].Text))
		for _, e := range lines[i].Evidence {
			path := plain(strings.Join(e.Path, " → ") + " → " + e.To)
			if !e.Direct {
				path += "  (through neighbours)"
			}
			fmt.Fprintf(out, "     \t%.3f\t%s\n", e.Weight, path)
		}
	})
}
