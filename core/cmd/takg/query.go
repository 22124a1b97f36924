package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/takg/core"
	"example.com/takg/core/graph"
	"example.com/takg/core/query"
	"example.com/takg/internal/inspect"
)

type queryCommand struct {
	modelFlag
	Graph  []string `placeholder:"FILE" sep:"none" help:"Query the whole of this file: a table of subject, relation and object, or RDF."`
	Output string   `short:"o" placeholder:"FILE" help:"Instead of querying the graph files, write them as a model, for -m and for JavaScript."`
	JSON   bool     `xor:"format" help:"Print a JSON object for each answer."`
	CSV    bool     `xor:"format" help:"Print CSV."`
	IDs    bool     `name:"ids" help:"Print ids and IRIs instead of names."`
	Effort int      `placeholder:"N" default:"1" help:"Allow N times the work and the answers before the query is stopped."`

	Language []string `group:"Reading graphs" placeholder:"TAG" help:"The languages of the RDF literals to use, the best first (default all)."`
	Ignore   []string `group:"Reading graphs" placeholder:"RELATION" help:"Relations to leave out."`
	Relation []string `group:"Reading graphs" placeholder:"RELATION" help:"With -o, relations to keep although they hold email addresses, phone numbers or URLs."`
	Encoding string   `group:"Reading graphs" placeholder:"NAME" help:"The encoding of tables that are not UTF-8, such as windows-1252."`

	Query string `arg:"" optional:"" help:"Such as 'select ?c where { albert_einstein type subClass* ?c }'. Without it, standard input is read."`
}

func (q *queryCommand) Run(ctx context.Context, c *console) error {
	in := core.Inputs{Graphs: q.Graph, Languages: q.Language, Ignore: q.Ignore, Relations: q.Relation, Encoding: q.Encoding}
	switch {
	case q.Model != "" && len(q.Graph) > 0:
		return errors.New("give a model or --graph, but not both")
	case q.Effort < 1 || q.Effort > 500:
		return errors.New("--effort must be from 1 to 500")
	case q.Output != "":
		return q.pack(ctx, c, in)
	}
	source, err := q.source(c)
	if err != nil {
		return err
	}
	g, err := q.graph(ctx, c, in)
	if err != nil {
		return err
	}
	engine := query.New(g)
	engine.Effort = q.Effort
	result, err := engine.Ask(source)
	if errors.Is(err, query.ErrRunaway) {
		return fmt.Errorf("%w (or raise --effort)", err)
	} else if err != nil {
		return pointAt(err, source)
	}
	for _, unknown := range result.Unknown {
		fmt.Fprintln(c.err, inspect.ExplainUnknown(engine, g, unknown))
	}
	answers := core.Answers{Result: result, Spell: engine.Name}
	if q.IDs {
		answers.Spell = engine.ID
	}
	switch {
	case q.JSON:
		return answers.WriteJSON(c.out)
	case q.CSV:
		return answers.WriteCSV(c.out)
	}
	return printAnswers(c.out, answers)
}

// source returns the query, once it has parsed: a large graph is slow to read.
func (q *queryCommand) source(c *console) (string, error) {
	source := q.Query
	if source == "" {
		read, err := io.ReadAll(io.LimitReader(c.in, query.MaxLength+1))
		if err != nil {
			return "", err
		}
		source = strings.TrimPrefix(string(read), "\uFEFF")
	}
	_, err := query.New(&graph.Graph{}).Compile(source)
	return source, pointAt(err, source)
}

func (q *queryCommand) graph(ctx context.Context, c *console, in core.Inputs) (*graph.Graph, error) {
	if len(q.Graph) == 0 {
		m, err := q.open()
		if err != nil {
			return nil, err
		}
		return m.Graph, nil
	}
	g, report, err := core.OpenGraph(ctx, in)
	for _, file := range report.Files {
		if len(file.Problems) > 0 {
			fmt.Fprint(c.err, report)
			break
		}
	}
	return g, err
}

func (q *queryCommand) pack(ctx context.Context, c *console, in core.Inputs) error {
	if len(q.Graph) == 0 || q.Query != "" {
		return errors.New("-o writes --graph files as a model, and takes no query; to save answers, redirect --csv or --json")
	}
	m, report, err := core.PackGraph(ctx, in)
	if err != nil {
		return err
	}
	fmt.Fprint(c.err, report)
	return (&outputFlag{q.Output}).save(c, m)
}

// pointAt adds to a syntax error its line of the query, with a caret under the column.
func pointAt(err error, source string) error {
	syntax, isSyntax := errors.AsType[*query.SyntaxError](err)
	if !isSyntax {
		return err
	}
	const around = 60
	line, at := []rune(plain(strings.Split(source, "\n")[syntax.Line-1])), syntax.Column-1
	from := max(0, at-around)
	return fmt.Errorf("%w\n  %s\n  %s^", err, string(line[from:min(len(line), at+around)]), strings.Repeat(" ", at-from))
}

func printAnswers(out io.Writer, answers core.Answers) error {
	buffered := bufio.NewWriter(out)
	table, cells := newTable(buffered), slices.Clone(answers.Columns)
	fmt.Fprintln(table, strings.Join(cells, "\t"))
	for row := range answers.Len() {
		for column := range cells {
			cells[column] = plain(answers.Text(row, column))
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return errors.Join(table.Flush(), buffered.Flush())
}
