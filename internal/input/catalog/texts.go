package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/takg/internal/input/neardup"
	"example.com/takg/internal/input/suggest"
	"example.com/takg/internal/input/table"
	"example.com/takg/internal/runtime/value"
)

// A TextTable streams a table that has a text in each row.
type TextTable struct {
	*table.Reader
	Columns []int // that make up the text
}

// OpenTexts opens a table of texts, and finds the columns that make up each text.
func OpenTexts(ctx context.Context, path string, in Inputs) (*TextTable, error) {
	rows, err := in.open(ctx, path, in.textHeaders()...)
	if err != nil {
		return nil, err
	}
	names, isOneOfSeveral := in.Names.Text, len(in.Texts)+len(in.Background) > 1
	if len(names) == 0 || isOneOfSeveral && rows.Column("text") >= 0 && !slices.ContainsFunc(names, func(name string) bool { return rows.Column(name) >= 0 }) {
		names = []string{"text"}
	}
	t := &TextTable{Reader: rows}
	for _, name := range names {
		column, err := rows.Require(name, "Inputs.Names.Text")
		if err != nil {
			rows.Close()
			return nil, err
		}
		t.Columns = append(t.Columns, column)
	}
	return t, nil
}

// Text is the current row's text. A line break joins its columns, so that no name runs across them.
func (t *TextTable) Text() string {
	text := t.Row[t.Columns[0]]
	for _, column := range t.Columns[1:] {
		if text == "" {
			text = t.Row[column]
		} else if t.Row[column] != "" {
			text += "\n" + t.Row[column]
		}
	}
	return text
}

// readSamples reads Inputs.Texts. It groups the near copies among them in the background, and wait says when that is done.
func (l *loader) readSamples() (texts []Text, wait func() error, err error) {
	filesBefore := len(l.report.Files)
	if texts, err = l.readTexts(l.Texts, "texts", l.TextColumn); err != nil {
		return nil, nil, err
	}
	files := l.report.Files[filesBefore:]
	wait = sync.OnceValue(func() error { return l.groupCopies(texts, files) })
	go wait() //nolint:errcheck // it gives its error again
	return texts, wait, nil
}

// groupCopies sets each text's Group, and counts the copies in the files that gave them.
func (l *loader) groupCopies(texts []Text, files []*File) error {
	contents := make([]string, len(texts))
	for i := range texts {
		contents[i] = texts[i].Text
	}
	groups, err := neardup.Groups(l.ctx, contents)
	if err != nil {
		return err
	}
	i := 0
	for _, file := range files {
		for end := i + file.texts; i < end; i++ {
			if texts[i].Group = groups[i]; groups[i] != i {
				file.Copies++
			}
		}
	}
	return nil
}

func (l *loader) readTexts(paths []string, role, splitColumn string) (texts []Text, err error) {
	for _, path := range paths {
		if texts, err = l.appendTexts(texts, path, role, splitColumn); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

func (l *loader) appendTexts(texts []Text, path, role, splitColumn string) ([]Text, error) {
	rows, err := OpenTexts(l.ctx, path, l.Inputs)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	file := l.report.addTable(rows.Reader, role)
	entity, err := l.entityColumn(rows, file)
	if err != nil {
		return nil, err
	}
	split, err := rows.assignColumns(file, splitColumn)
	if err != nil {
		return nil, err
	}
	labels, before := map[string]*label{}, len(texts)
	err = l.eachRow(rows.Reader, file, func() error {
		text := strings.TrimSpace(rows.Text())
		if text == "" {
			file.note(noText, func() error { return rows.Errorf("the text is blank") })
			return nil
		}
		if entity < 0 {
			if err := l.checkUnlabelled(rows, file); err != nil {
				return err
			}
		}
		cell := cellAt(rows.Row, entity)
		label, found := labels[cell]
		if !found {
			label = l.readLabel(cell)
			labels[cell] = label
		}
		label.uses++
		switch {
		case label.unknown != "":
			file.Unknown++
			err := l.skip(file, unknownEntity, func() error { return rows.Errorf("%w", l.notFound(label.unknown)) })
			if err != nil || len(label.entities) == 0 {
				return err
			}
		case label.none:
			file.None++
		case len(label.entities) == 0:
			file.Unlabelled++
		}
		texts = append(withRoom(texts), Text{Entities: label.entities, Text: text, Split: cellAt(rows.Row, split), File: path, None: label.none})
		return nil
	})
	l.countSpellings(labels)
	switch file.texts = len(texts) - before; {
	case err != nil:
		return nil, err
	case file.Unknown > 0 && file.texts == file.Unlabelled+file.None:
		return nil, fmt.Errorf("%s (no row of this file names a known entity)", file.problem(unknownEntity).Examples[0])
	case file.texts == 0:
		return nil, file.explain(fmt.Errorf("%s: no row has a text", rows.Path))
	}
	return texts, nil
}

// assignColumns reports the columns of the text, and finds the one that splits the texts, if any.
func (t *TextTable) assignColumns(file *File, splitColumn string) (split int, err error) {
	for _, column := range t.Columns {
		file.Columns[column].Role = roleText
	}
	if splitColumn == "" {
		return -1, nil
	}
	if split, err = t.Require(splitColumn, "Inputs.TextColumn"); err == nil {
		file.Columns[split].Role = "split"
	}
	return split, err
}

// entityColumn is -1 for a table of unlabelled texts.
func (l *loader) entityColumn(rows *TextTable, file *File) (int, error) {
	entity := l.findColumn(rows.Reader, l.Names.Entity, roleEntity)
	switch {
	case l.Names.Entity == "" && listed(l.Ignore, roleEntity) && !listed(l.report.columnNames("entities"), roleEntity) && l.old == nil:
		return -1, nil
	case entity >= 0:
		file.Columns[entity].Role = roleEntity
	case l.Names.Entity != "", l.labelsAreEntities && len(l.ids) == 0, listed(rows.Header, roleEntity):
		if _, err := rows.Require(cmp.Or(l.Names.Entity, roleEntity), "Inputs.Names.Entity"); err != nil && l.labelsAreEntities {
			return 0, unlabelledError{err}
		} else if err != nil {
			return 0, err
		}
	}
	return entity, nil
}

// An unlabelledError is an ErrNoEntities that names a table with no entity column.
type unlabelledError struct{ error }

func (unlabelledError) Is(target error) bool { return target == ErrNoEntities }

// checkUnlabelled refuses a table with no entity column whose first rows name entities in another one.
func (l *loader) checkUnlabelled(rows *TextTable, file *File) error {
	const rowsChecked = 3
	if file.Rows >= rowsChecked {
		return nil
	}
	for i, name := range rows.Header {
		cell := clean(rows.Row[i])
		if file.Columns[i].Role != ignored || listed(l.Ignore, name) || cell == "" || isNumber(cell) && !listed(labelHeaders, name) {
			continue
		}
		if len(l.find(cell)) == 1 {
			return rows.Errorf(`there is no column "entity", but %s names one; if that column holds the labels, say so with Inputs.Names.Entity, and if not, with Inputs.Ignore`, suggest.Quote(name))
		}
	}
	return nil
}

// noEntity is the label of a text about nothing in the catalogue.
const noEntity = "-"

// A label is what a cell of the entity column means.
type label struct {
	entities []uint32
	unknown  string // a part that means no entity, or several
	none     bool
	uses     int // rows that have it
}

func (l *loader) readLabel(cell string) *label {
	whole := clean(cell)
	if _, isID := l.byID[whole]; !isID && strings.TrimPrefix(whole, "'") == noEntity { // a spreadsheet may guard it with an apostrophe
		return &label{none: true}
	}
	if !l.labelsAreEntities && whole != "" {
		if found := l.find(whole); len(found) == 1 { // a name may hold the separator
			return &label{entities: slices.Clip(found)}
		}
	}
	read := &label{}
	for part := range l.values(cell) {
		if l.labelsAreEntities {
			l.addClass(part)
		}
		switch found := l.find(part); {
		case len(found) == 1 && !slices.Contains(read.entities, found[0]):
			read.entities = append(read.entities, found[0])
		case len(found) != 1 && !value.IsMissingNumber(part):
			read.unknown = part
		}
	}
	read.entities = slices.Clip(read.entities)
	return read
}
