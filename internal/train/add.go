package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/takg/core/model"
	"example.com/takg/core/rank"
	"example.com/takg/internal/input/catalog"
	"example.com/takg/internal/train/expand"
	"example.com/takg/internal/train/learn"
	"example.com/takg/internal/train/regress"
	"example.com/takg/internal/train/vectors"
)

// An Addition says what Add did.
type Addition struct {
	Inputs   catalog.Report `json:"inputs"`
	New      int            `json:"new"`
	Changed  int            `json:"changed"`
	Replaced []Replacement  `json:"replaced,omitempty"`
	// Of the labelled Texts, some were Corrected, and some had no word to know them by. The rest were right already.
	Texts       int `json:"texts"`
	Corrected   int `json:"corrected"`
	Unteachable int `json:"unteachable"`
}

// String lays the report out for a person.
func (a *Addition) String() string {
	report := fmt.Sprintf("%sEntities: %d added, %d changed.\n", a.Inputs, a.New, a.Changed)
	if a.Texts > 0 {
		report += fmt.Sprintf("Texts: %d corrected, %d right already.\n", a.Corrected, a.Texts-a.Corrected-a.Unteachable)
	}
	if a.Unteachable > 0 {
		report += fmt.Sprintf("%d more could not be, because they have no word but addresses and long numbers.\n", a.Unteachable)
	}
	return report
}

// Add returns a copy of a model with new or changed entities and facts, from
// in.Entities and in.Graphs. Each labelled text of in.Texts is a correction. It needs
// neither the old texts nor training. A cell that is not blank replaces the entity's old values in that column.
func Add(ctx context.Context, m *model.Model, in catalog.Inputs) (*model.Model, *Addition, error) {
	switch {
	case m.Ranker == nil:
		return nil, nil, errors.New("this model has a weight for each feature and entity, so it takes no new entity and no correction; train it again, or use the default learner")
	case len(in.Background) > 0:
		return nil, nil, errors.New("background cannot be added to a model; train it again with it")
	case len(in.Entities)+len(in.Graphs)+len(in.Texts) == 0:
		return nil, nil, errors.New("there is nothing to add; give a table of entities, a graph, or texts to correct it with")
	case in.Depth > 1 && in.Depth != m.Source.Depth:
		return nil, nil, fmt.Errorf("the model was trained with Inputs.Depth=%d, which adding cannot change; train it again", m.Source.Depth)
	}
	addition, err := &Addition{}, error(nil)
	if len(in.Entities)+len(in.Graphs) > 0 {
		tables := in
		tables.Texts = nil
		m, addition, err = addEntities(ctx, m, tables)
	}
	if err == nil && len(in.Texts) > 0 {
		m, err = correct(ctx, m, in, addition)
	}
	if err != nil {
		return nil, nil, err
	}
	return m, addition, nil
}

// correct teaches a model the labelled texts that it gets wrong. Since a correction also sways the
// texts like its own, it goes over them again until all are right.
func correct(ctx context.Context, m *model.Model, in catalog.Inputs, addition *Addition) (*model.Model, error) {
	texts, report, err := catalog.ReadTexts(ctx, m.Graph, in)
	if err != nil {
		return nil, err
	}
	addition.Inputs.Files, addition.Inputs.Notes = append(addition.Inputs.Files, report.Files...), append(addition.Inputs.Notes, report.Notes...)
	texts = slices.DeleteFunc(texts, func(t catalog.Text) bool { return len(t.Entities) == 0 && !t.None })
	session, taught := m.NewSession(), make([]bool, len(texts))
	for again := true; again; {
		again = false
		for i, t := range texts {
			var ids []string
			for _, entity := range t.Entities {
				ids = append(ids, m.Graph.IDs.At(entity))
			}
			p, err := session.Predict(t.Text, model.Query{})
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			isWrong := func(match rank.Match) bool { return !slices.Contains(ids, match.ID) }
			if taught[i] || len(p.Matches) == len(ids) && !slices.ContainsFunc(p.Matches, isWrong) && (len(ids) != 1 || p.Best != nil && *p.Best == ids[0]) {
				continue
			}
			if taught[i], again, err = true, true, session.Teach(t.Text, ids...); errors.Is(err, model.ErrNoWords) {
				addition.Unteachable++
			} else if addition.Corrected++; err != nil {
				return nil, err
			}
		}
	}
	addition.Texts = len(texts)
	return session.Model(), nil
}

func addEntities(ctx context.Context, m *model.Model, in catalog.Inputs) (*model.Model, *Addition, error) {
	// A column that training left out must not slip into the model now.
	in.Inherited = union(m.Source.Ignore, m.Source.Relations)
	in.Ignore, in.Relations = union(m.Source.Ignore, in.Ignore), union(m.Source.Relations, in.Relations)
	in.Depth, in.Keep = m.Source.Depth, m.Describe().Fields
	c, changes, err := catalog.Extend(ctx, m.Graph, regress.StoredColumns(m.Estimators, in))
	if err != nil {
		return nil, nil, err
	}
	added := *m
	added.Graph, added.Fields = c.Graph, mergeFields(m.Fields, fieldsOf(c, in.Keep))
	added.Source.Ignore, added.Source.Relations = in.Ignore, in.Relations
	if added.Estimators, err = regress.Extend(m.Estimators, c); err != nil {
		return nil, nil, err
	}
	var options learn.Options
	options.Years, options.YearField = yearsOf(added.Fields)
	ordinary := m.Ranker.Lexicon.Ordinary
	if vectors.IsEnglish(&ordinary) {
		options.Vectors, ordinary = vectors.English(), vectors.English().Table
	}
	pool, err := expand.Build(ctx, c, expand.Options{
		Depth: in.Depth, MinTexts: 1, Ordinary: ordinary,
		Base: m.Ranker, Chosen: changes.Touched(c.Graph.Entities()),
	})
	if err != nil {
		return nil, nil, err
	}
	if added.Ranker, err = learn.Add(m.Ranker, pool, changes, options); err != nil {
		return nil, nil, err
	}
	touched := len(union(changes.New, slices.Concat(changes.Changed, changes.Described)))
	replaced := replacements(m, &added, union(slices.Concat(changes.Changed, changes.Beside), withCells(c.Columns, m.Graph.Entities())))
	return &added, &Addition{Inputs: c.Report, New: len(changes.New), Changed: touched - len(changes.New), Replaced: replaced}, nil
}

// withCells lists those of the first entities that have a value in some column.
func withCells(columns []catalog.Column, first int) (entities []uint32) {
	for entity := range uint32(first) {
		if slices.ContainsFunc(columns, func(c catalog.Column) bool { return c.Values[entity] != "" }) {
			entities = append(entities, entity)
		}
	}
	return entities
}

func union[T string | uint32](a, b []T) []T {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

// mergeFields keeps an old value wherever the given one is blank.
func mergeFields(old, given []model.Field) []model.Field {
	for i := range given {
		given[i].Values = old[i].Values.Overlay(&given[i].Values)
	}
	return given
}
