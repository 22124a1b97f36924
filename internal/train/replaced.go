package train

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/takg/core/model"
)

// A Replacement is a value that an entity had, and what took its place.
type Replacement struct {
	Entity string `json:"entity"`
	Column string `json:"column"`
	Old    string `json:"old"`
	New    string `json:"new"`
}

func (r Replacement) String() string {
	return fmt.Sprintf("%q: %s was %q, and is now %q", r.Entity, r.Column, r.Old, r.New)
}

// replacements lists the values of some entities that before holds and after has lost. A list that only grew has lost nothing.
func replacements(before, after *model.Model, entities []uint32) (replaced []Replacement) {
	for _, entity := range entities {
		old, now := valuesOf(before, entity), valuesOf(after, entity)
		for _, column := range slices.Sorted(maps.Keys(old)) {
			if slices.ContainsFunc(old[column], func(value string) bool { return value != "" && !slices.Contains(now[column], value) }) {
				replaced = append(replaced, Replacement{before.Graph.IDs.At(entity), column, strings.Join(old[column], "|"), strings.Join(now[column], "|")})
			}
		}
	}
	return replaced
}

func valuesOf(m *model.Model, entity uint32) map[string][]string {
	described, _ := m.Entity(m.Graph.IDs.At(entity))
	values := described.Relations
	values["name"], values["aliases"] = []string{described.Name}, described.Aliases
	single := func(column, value string) {
		if values[column] == nil {
			values[column] = []string{value}
		}
	}
	for column, value := range described.Fields {
		single(column, value)
	}
	if e := m.Estimators; e != nil {
		for i := range e.Facts {
			if fact := &e.Facts[i]; fact.Stored.Len() > 0 {
				single(fact.Name, fact.Stored.At(entity))
			}
		}
		for i := range e.Targets {
			single(e.Targets[i].Name, e.Targets[i].Actual.At(entity))
		}
	}
	return values
}
