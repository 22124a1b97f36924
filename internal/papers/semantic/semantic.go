// Package semantic turns queries into features, as in Cheng et al.: a text has
// each answer that a query gives about something that the text mentions.
package semantic

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/takg/core/graph"
	"example.com/takg/core/query"
	"example.com/takg/internal/input/catalog"
	"example.com/takg/internal/runtime/classify"
)

// Load is catalog.Load with the queries' answers as the catalogue's tags. The queries see
// the whole of the graph files. Nodes beyond the catalogue that have answers join it, with no edges.
func Load(ctx context.Context, in catalog.Inputs, queries []string) (*catalog.Catalog, error) {
	for _, source := range queries { // before a large graph is read
		if _, err := compile(query.New(&graph.Graph{}), source); err != nil {
			return nil, err
		}
	}
	in.Reach = catalog.NearOrNothing
	c, err := catalog.Load(ctx, in)
	if err != nil {
		return nil, err
	}
	whole := c.Graph
	if len(in.Graphs) > 0 {
		if whole, err = catalog.Surroundings(ctx, c.Graph, in); err != nil {
			return nil, err
		}
	}
	tags, engine := make([][]graph.Hop, whole.Nodes()), query.New(whole)
	for _, source := range queries {
		note, err := ask(engine, source, tags)
		if err != nil {
			return nil, err
		}
		c.Report.Notes = append(c.Report.Notes, note)
	}
	c.Tags = adopt(c.Graph, whole, tags)
	return c, ctx.Err()
}

func compile(engine *query.Engine, source string) (*query.Query, error) {
	q, err := engine.Compile(source)
	if err == nil {
		err = q.CheckAbout()
	}
	return q, about(source, err)
}

func about(source string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the feature %.200q: %w", source, err)
}

// ask adds a query's answers to each node's tags, and says how many there were.
func ask(engine *query.Engine, source string, tags [][]graph.Hop) (note string, err error) {
	q, err := compile(engine, source)
	if err != nil {
		return "", err
	}
	relation, nodes, distinct := q.Relation(), 0, map[string]bool{}
	err = engine.About(q, classify.MaxSenses, func(node uint32, answers []uint32) {
		before := len(tags[node])
		for _, answer := range answers {
			if name := engine.Name(answer); name != "" {
				tags[node], distinct[name] = append(tags[node], graph.Hop{Relation: relation, To: name}), true
			}
		}
		nodes += min(len(tags[node])-before, 1)
	})
	var unknown strings.Builder
	for _, u := range q.Unknown {
		fmt.Fprintf(&unknown, "; the graph has no %.60q", u.Name)
	}
	if err == nil && nodes == 0 {
		err = errors.New("there is no answer for any node" + unknown.String())
	}
	return fmt.Sprintf("Feature %.200q: %d distinct answers about %d nodes%s", relation, len(distinct), nodes, unknown.String()), about(source, err)
}

// adopt extends near with the nodes of whole that have tags, and returns the tags of each of its nodes.
// The two graphs have the same entities. A text cannot tell apart other nodes with the same names, so they become one.
func adopt(near, whole *graph.Graph, tags [][]graph.Hop) [][]graph.Hop {
	if near == whole {
		return tags
	}
	keyOf := func(names []string) string { return strings.Join(names, "\n") }
	byNames, adopted := map[string]uint32{}, make([][]graph.Hop, near.Nodes())
	for node := uint32(near.Entities()); int(node) < near.Nodes(); node++ {
		byNames[keyOf(near.AppendNames(nil, node))] = node
	}
	for far := copy(adopted, tags[:near.Entities()]); far < len(tags); far++ {
		names := whole.AppendNames(nil, uint32(far))
		if len(tags[far]) == 0 || names[0] == "" {
			continue
		}
		node, isKnown := byNames[keyOf(names)]
		if !isKnown {
			node, adopted = near.Names.Append(names[0]), append(adopted, nil)
			for _, alias := range names[1:] {
				near.Aliases.Append(alias)
			}
			near.AliasEnds, near.EdgeEnds = append(near.AliasEnds, uint32(near.Aliases.Len())), append(near.EdgeEnds, uint32(len(near.Object)))
			byNames[keyOf(names)] = node
		}
		adopted[node] = slices.Concat(adopted[node], tags[far][:min(len(tags[far]), max(0, classify.MaxSenses-len(adopted[node])))])
	}
	return adopted
}
