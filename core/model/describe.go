package model

import "example.com/takg/core/estimate"

// A Description says what a model is about, and what can be asked of it.
type Description struct {
	About
	Entities  int      `json:"entities"`
	Relations []string `json:"relations"`
	Fields    []string `json:"fields"`

	Targets []estimate.TargetInfo `json:"targets"`
	Facts   []estimate.FactInfo   `json:"facts"`
}

// Describe returns the model's description. Its lists are never nil.
func (m *Model) Describe() Description {
	d := Description{About: m.About, Entities: m.Graph.Entities(), Relations: orEmpty(m.Graph.Relations), Fields: []string{}}
	d.Notes, d.Examples, d.Columns = orEmpty(d.Notes), orEmpty(d.Examples), orEmpty(d.Columns)
	for i := range m.Fields {
		d.Fields = append(d.Fields, m.Fields[i].Name)
	}
	d.Targets, d.Facts = m.Estimators.Describe()
	return d
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// An Entity is what a model knows of one thing in its catalogue.
type Entity struct {
	ID        string              `json:"id"`
	Name      string              `json:"name"`
	Aliases   []string            `json:"aliases"`
	Fields    map[string]string   `json:"fields"`
	Relations map[string][]string `json:"relations"`
}

// Entity looks an entity up by its id.
func (m *Model) Entity(id string) (*Entity, bool) {
	g := m.Graph
	index, found := g.Entity(id)
	if !found {
		return nil, false
	}
	names := g.AppendNames(nil, index)
	entity := &Entity{g.IDs.At(index), names[0], names[1:], map[string]string{}, map[string][]string{}}
	for i := range m.Fields {
		if value := m.Fields[i].Values.At(index); value != "" {
			entity.Fields[m.Fields[i].Name] = value
		}
	}
	relations, nodes := g.Edges(index, false)
	for i, node := range nodes {
		relation := g.Relations[relations[i]]
		entity.Relations[relation] = append(entity.Relations[relation], g.Names.At(node))
	}
	return entity, true
}
