package search

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSearch(t *testing.T) {
	// A name, its aliases and a year, the best known first.
	items := []string{
		"In Too Deep;1999", "The Godfather;1972", "The Godfather Part II;1974", "Avatar: The Way of Water;2022", "Avatar;2009",
		"Spider-Man;2002", "Dune;2021", "Dune;1984", "Amélie|Le Fabuleux Destin d'Amélie Poulain;2001", "Into the Wild;2007",
		"The Lord of the Rings;2001", "2001: A Space Odyssey;1968", "Брат;1997", "千と千尋の神隠し;2001", "Up;2009", "Uptown Girls;2003", "?!;1999",
		"The Last Godfather;2010",
	}
	var index Index
	for i, item := range items {
		names, year, _ := strings.Cut(item, ";")
		index.Add(strings.Split(names, "|"), year, -i)
	}
	for query, want := range map[string][]uint32{
		"godfa": {1, 2}, "GODFATHER": {1, 2}, "godfahter": {1, 2}, "gdofa": {1, 2}, "god father": {1, 2}, "godfather part": {2, 1},
		"godfather 2": {1, 2}, "avatar": {4, 3}, "avatr": {4, 3}, "water avatar": {3}, "spiderman": {5}, "spidrema": {5}, "dune": {6, 7},
		"dune 1984": {7}, "amelie": {8}, "fabuleux": {8}, "into": {9, 0}, "lord rings": {10}, "2001 space": {11}, "брта": {12},
		"神隠し": {13}, "up": {14, 15}, "": nil, " ?! ": nil, "xyzzy": nil, strings.Repeat("long ", 999): nil,
	} {
		if got := index.Search(query, 2); !slices.Equal(got, want) {
			t.Errorf("%.30q finds %v, want %v", query, got, want)
		}
	}
	if got := index.Search("the", 0); len(got) != 0 {
		t.Errorf("a top of 0 finds %v", got)
	}
}

func TestOfEqualPriorsTheOneWhoseNameStartsSoComesFirst(t *testing.T) {
	var index Index
	for _, names := range []string{"Adult Cataract", "Lens Opacity|Cataract, Total", "Cataract, Polar", "慢性肝炎伴性病", "病毒性肝炎"} {
		index.Add(strings.Split(names, "|"), "", 0)
	}
	for query, want := range map[string][]uint32{"catarc": {2, 1, 0}, "病性肝炎": {4, 3}} {
		if got := index.Search(query, 3); !slices.Equal(got, want) {
			t.Errorf("%q finds %v, want %v", query, got, want)
		}
	}
}

// distance is the textbook recursion for optimal string alignment.
func distance(a, b string) int {
	if a == "" || b == "" {
		return len(a) + len(b)
	}
	if a[0] == b[0] {
		return distance(a[1:], b[1:])
	}
	least := min(distance(a[1:], b), distance(a, b[1:]), distance(a[1:], b[1:]))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		least = min(least, distance(a[2:], b[2:]))
	}
	return least + 1
}

func TestSearchFindsEveryNearPrefix(t *testing.T) {
	word := rapid.StringMatching("[abc]{1,9}")
	rapid.Check(t, func(t *rapid.T) {
		names, query := rapid.SliceOfN(word, 1, 12).Draw(t, "names"), word.Draw(t, "query")
		var index Index
		var want []uint32
		for i, name := range names {
			index.Add([]string{name}, "", 0)
			for end := range len(name) {
				if distance(name[:end+1], query) <= editsAllowed(len(query)) {
					want = append(want, uint32(i))
					break
				}
			}
		}
		if got := slices.Sorted(slices.Values(index.Search(query, len(names)))); !slices.Equal(got, want) {
			t.Fatalf("found %v, want %v", got, want)
		}
	})
}
