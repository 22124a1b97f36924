package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"
	"unicode"

	"example.com/takg/core/graph"
	"example.com/takg/core/model"
)

// printJSON writes a value on one line.
func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// newTable aligns the cells that tabs divide.
func newTable(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }

// plain makes a user's text safe in a cell: it can neither break the line nor steer the terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// percent never rounds a probability up to certainty.
func percent(probability float64, decimals int) string {
	return fmt.Sprintf("%*.*f%%", 2+decimals+min(decimals, 1), decimals, min(100*probability, 100-math.Pow10(-decimals)))
}

// title is an entity's name, with its shown fields and its id.
func title(m *model.Model, entity uint32) string {
	name, id := m.Graph.Names.At(entity), m.Graph.IDs.At(entity)
	for i := range m.Fields {
		if value := m.Fields[i].Values.At(entity); value != "" {
			name += " (" + value + ")"
		}
	}
	if id != m.Graph.Names.At(entity) {
		name += "  @" + id
	}
	return plain(name)
}

func pathText(path []graph.Hop) string {
	steps := make([]string, len(path))
	for i, hop := range path {
		steps[i] = hop.Marked() + " → " + hop.To
	}
	return plain(strings.Join(steps, " → "))
}

// opening is as much of a text as fits on a line.
func opening(text string) string {
	const width = 90
	runes := []rune(strings.Join(strings.Fields(plain(text)), " "))
	if len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return string(runes)
}
