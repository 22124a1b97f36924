package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/takg/core/graph"
)

// A filter turns a query's Where into entities. It remembers its last answer,
// because a batch or a page asks with the same Where again and again.
type filter struct {
	where    map[string][]string
	entities []uint32
}

func (f *filter) apply(m *Model, where map[string][]string) ([]uint32, error) {
	if maps.EqualFunc(f.where, where, slices.Equal) {
		return f.entities, nil
	}
	entities := make([]uint32, m.Graph.Entities())
	for e := range entities {
		entities[e] = uint32(e)
	}
	remembered := map[string][]string{}
	for key, values := range where {
		matches, err := m.matcher(key, values)
		if err != nil {
			return nil, err
		}
		entities = slices.DeleteFunc(entities, func(e uint32) bool { return !matches(e) })
		copies := make([]string, len(values)) // the caller may reuse its memory
		for i, value := range values {
			copies[i] = strings.Clone(value)
		}
		remembered[strings.Clone(key)] = copies
	}
	f.where, f.entities = remembered, entities
	return entities, nil
}

// matcher returns the test for one key. Ids match exactly, and the rest whatever their case and accents.
func (m *Model) matcher(key string, values []string) (func(entity uint32) bool, error) {
	g, ids, wanted := m.Graph, map[string]bool{}, map[string]bool{}
	for _, value := range values {
		ids[value], wanted[graph.Key(value)] = true, true
	}
	isWanted := func(value string) bool { return wanted[graph.Key(value)] }
	isKey := func(name string) bool { return strings.EqualFold(name, key) }
	field := slices.IndexFunc(m.Fields, func(f Field) bool { return isKey(f.Name) })
	switch {
	case isKey("id"):
		return func(e uint32) bool { return ids[g.IDs.At(e)] }, nil
	case isKey("name"):
		return func(e uint32) bool { return isWanted(g.Names.At(e)) }, nil
	case slices.ContainsFunc(g.Relations, isKey):
		return func(e uint32) bool {
			relations, nodes := g.Edges(e, false)
			for i, node := range nodes {
				if isKey(g.Relations[relations[i]]) && isWanted(g.Names.At(node)) {
					return true
				}
			}
			return false
		}, nil
	case field >= 0:
		return func(e uint32) bool { return isWanted(m.Fields[field].Values.At(e)) }, nil
	}
	known := slices.Concat([]string{"id", "name"}, g.Relations, m.Describe().Fields)
	return nil, fmt.Errorf("%w: where names %q, and this model has only %s", ErrBadQuery, key, strings.Join(known, ", "))
}
