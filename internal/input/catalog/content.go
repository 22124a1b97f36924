package catalog

import (
	"regexp"
	"slices"
	"strings"

	"example.com/takg/internal/input/private"
	"example.com/takg/internal/input/table"
	"example.com/takg/internal/runtime/value"
)

// A content is what a column's cells hold: one of these, or a [private.Kind].
type content string

const (
	names       content = "names"
	numbers     content = "numbers"
	dates       content = "dates"
	times       content = "times"
	numberLists content = "lists of numbers"
	nothing     content = "blank"
)

// contentOf judges a column as a whole, so that a few stray cells cannot turn
// a column of prices or passwords into a published relation.
func (l *loader) contentOf(c *column) content {
	if c.content != "" {
		return c.content
	}
	relation, known := l.byRelation[table.Key(c.name)]
	switch {
	case len(c.cells) == 0:
		c.content = nothing
	case listed(l.Relations, c.name), known && int(relation) < l.fixedRelations:
		c.content = names
	default:
		c.content = l.judge(c)
	}
	return c.content
}

func (l *loader) judge(c *column) content {
	const mostJudged = 10_000 // a larger column is judged by a sample, and its values one by one when they are used
	var cells [][]string
	counts := map[content]int{}
	for i := 0; i < len(c.cells); i += 1 + len(c.cells)/mostJudged {
		if text := c.cells[i].text; !value.IsMissingNumber(text) {
			counts[l.cellContent(text)]++
			cells = append(cells, slices.Collect(l.values(text)))
		}
	}
	if c.holdsSerials() {
		counts[dates], counts[numbers] = counts[dates]+counts[numbers], 0
	}
	if 2*counts[names] > len(cells) {
		if kind := private.ReadHeader(c.name).Column(slices.Values(cells)); kind != "" {
			return content(kind)
		}
		return names
	}
	if counts[numberLists] > 0 {
		return numberLists
	}
	return slices.MaxFunc([]content{numbers, dates, times}, func(a, b content) int { return counts[a] - counts[b] })
}

func (l *loader) cellContent(cell string) content {
	cell = clean(cell)
	if content := valueContent(cell); content != names || !strings.Contains(cell, l.Separator) {
		return content
	}
	for part := range l.values(cell) {
		if valueContent(part) == names {
			return names
		}
	}
	return numberLists
}

var clockTime = regexp.MustCompile(`^\d\d?:[0-5]\d:[0-5]\d(\.\d+)?$|^[0-2]\d:[0-5]\d$`)

func valueContent(text string) content {
	switch {
	case !private.HasDigit(text):
	case isNumber(text):
		return numbers
	case isDate(text):
		return dates
	case len(text) > 2 && (text[1] == ':' || text[2] == ':') && clockTime.MatchString(text):
		return times
	}
	return names
}

// A screen says which values of a relation stay out of a model.
type screen struct {
	private.Header
	trusted bool // the user asked for the relation as it is
}

// screenOf reads a relation's name, once.
func (l *loader) screenOf(relation string) *screen {
	s := l.screens[relation]
	if s == nil {
		s = &screen{private.ReadHeader(relation), listed(l.Relations, relation)}
		l.screens[strings.Clone(relation)] = s
	}
	return s
}

// hides says what a value is, if it must stay out.
func (s *screen) hides(value string) private.Kind {
	if s.trusted {
		return ""
	}
	return s.Value(value)
}

// hidesIdentifier is hides for a graph that may hold prose.
func (s *screen) hidesIdentifier(value string) bool { return !s.trusted && s.Identifier(value) != "" }
