// Package catalog turns a user's files into what training needs: the entities
// with their neighbourhood in a graph, their facts, and the texts about them.
package catalog

import (
	"cmp"
	"context"
	"errors"

	"example.com/takg/core/graph"
)

// A Catalog is everything that the input files say.
type Catalog struct {
	Graph             *graph.Graph
	Descriptions      []string // by entity
	Columns           []Column // one for each name in Inputs.Keep, then for each other name in Inputs.Targets
	Texts, Background []Text
	Report            Report
	Tags              [][]graph.Hop // by node: what queries said of it
}

// TagsOf returns a node's tags.
func (c *Catalog) TagsOf(node uint32) []graph.Hop {
	if int(node) >= len(c.Tags) {
		return nil
	}
	return c.Tags[node]
}

// A Kind is what a column holds.
type Kind uint8

// The kinds of column.
const (
	Number Kind = iota
	Date
	Label
)

// A Column is one column of the entity tables, by entity.
type Column struct {
	Name    string // as Inputs spells it
	Kind    Kind
	Values  []string  // spelt as "1200000", "2008-07-18" or "a|b"; "" when blank
	Numbers []float64 // dates as days since 1970; NaN when blank, and for labels
}

// A Text is one row of a table of texts.
type Text struct {
	Entities []uint32 // empty when unlabelled; shared between texts, so not to be changed
	Text     string
	Split    string // its cell in Inputs.TextColumn
	File     string // its path, as Inputs spells it
	Group    int    // the index of the first text that it is a near copy of, or its own; in background, a number of its own
	None     bool   // it is about nothing in the catalogue, and so has no Entities
}

// ErrNoEntities means that there is no entity table, and that no text has a label.
var ErrNoEntities = errors.New("no text has an entity; label some, or give Inputs.Entities")

// Load reads all the input files.
func Load(ctx context.Context, in Inputs) (*Catalog, error) {
	if len(in.Entities) == 0 && len(in.Texts) == 0 && len(in.Background) == 0 && in.Links == "" {
		return nil, errors.New("there is nothing to learn from; give Inputs.Entities, Inputs.Texts or both")
	}
	l, err := newLoader(ctx, in)
	if err != nil {
		return nil, err
	}
	l.labelsAreEntities = len(in.Entities) == 0
	return l.load()
}

// ReadTexts reads in.Texts, whose labels are entities of g.
func ReadTexts(ctx context.Context, g *graph.Graph, in Inputs) ([]Text, Report, error) {
	l, err := newLoader(ctx, in)
	if err != nil {
		return nil, Report{}, err
	}
	l.adoptEntities(g)
	texts, wait, err := l.readSamples()
	if err == nil {
		err = wait()
	}
	return texts, l.report, err
}

// A loader holds a catalogue while its files are read.
type loader struct {
	Inputs
	ctx    context.Context
	report Report
	network

	labelsAreEntities bool         // there is no entity table
	old               *graph.Graph // of the model that the files add to, if any
	catalogueName     string
	descriptions      []string
	columns           []*column
	columnByKey       map[string]*column
	finder            finder
	classes           classes
	screens           map[string]*screen // by relation
	hasNameColumn     bool               // an entity table had one by that name

	hasName, hasAliases map[uint32]bool // entities that these files gave them to
}

func newLoader(ctx context.Context, in Inputs) (*loader, error) {
	in, err := in.withDefaults()
	return &loader{Inputs: in, ctx: ctx, network: newNetwork(), catalogueName: catalogueName(in.Entities),
		screens: map[string]*screen{}, columnByKey: map[string]*column{}, hasName: map[uint32]bool{}, hasAliases: map[uint32]bool{}}, err
}

func catalogueName(paths []string) string {
	if len(paths) == 1 {
		return paths[0]
	}
	return "the catalogue"
}

func (l *loader) load() (_ *Catalog, err error) {
	var c Catalog
	if err := l.readEntities(); err != nil {
		return nil, err
	}
	var waitForGroups func() error
	if c.Texts, waitForGroups, err = l.readSamples(); err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, waitForGroups()) }()
	if c.Background, err = l.readTexts(l.Background, "background", ""); err != nil {
		return nil, err
	}
	for i := range c.Background {
		c.Background[i].Group = len(c.Texts) + i
	}
	l.nameClasses()
	if err := l.readLinks(); err != nil {
		return nil, err
	}
	if len(l.ids) == 0 {
		return nil, ErrNoEntities
	}
	if l.old != nil {
		l.adoptNodes()
	}
	if c.Columns, err = l.useColumns(); err != nil {
		return nil, err
	}
	if l.old != nil {
		l.adoptEdges()
	}
	if err := l.readGraphs(); err != nil {
		return nil, err
	}
	fixed := len(l.ids)
	if l.old != nil {
		l.mergeResources()
		fixed += l.old.Nodes() - l.old.Entities()
	}
	l.mergeSpellings(fixed)
	if !l.labelsAreEntities && len(l.Entities) > 0 {
		l.unnameRowNumbers()
	}
	if err := l.checkColumnNames(); err != nil {
		return nil, err
	}
	c.Graph, c.Descriptions = l.build(), l.descriptions
	l.report.count(&c)
	c.Report = l.report
	return &c, nil
}
