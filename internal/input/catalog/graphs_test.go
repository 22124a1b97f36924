package catalog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/takg/core/graph"
	"example.com/takg/internal/input/catalog"
)

func TestGraphTable(t *testing.T) {
	input := files{"e.csv": "id,name,by\nwar,War,Ann\nup,Up,\n", "g.csv": `subject,relation,object
Paris,in,France
Ann,born,Paris
up,keyword,war
up,follows,@war
war,by,Ann
Bo,likes,@up
up,follows,@wra
Up,keyword,balloon
`}
	c := input.load(t, catalog.Inputs{})
	checkGraph(t, c.Graph, "War: by=Ann", "Up: keyword=war follows=War@ keyword=balloon", "Bo: likes=Up@")
	checkEqual(t, c.Graph.Origin, []byte{graph.FromTable, graph.FromGraph, graph.FromGraph, graph.FromGraph, graph.FromGraph})
	checkReport(t, c.Report, "2 triples with no entity within Inputs.Depth=1", `g.csv:8: entity "wra" is not in e.csv; did you mean "War"?`)

	c = input.load(t, catalog.Inputs{Depth: 3, Ignore: []string{"likes"}})
	checkGraph(t, c.Graph, "War: by=Ann", "Up: keyword=war follows=War@ keyword=balloon", "Ann: born=Paris", "Paris: in=France")
	checkReport(t, c.Report, "1 triple with an ignored relation")
}

const turtle = `@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:q2 rdfs:label "München"@de, "Munich"@en ; :in :Free_State_\(Bavaria\) .
:q1 :altLabel "The Firm" ; rdfs:label "Brightwell"@en ; :basedIn :q2 ; :mbox <mailto:a@example.org> .
:kettle :maker :q1 ; rdfs:label "Heron" ; rdfs:comment "Kocht."@de, "Boils."@en ;
	:colour "red" ; :price 89.5 ; :since "2021-03-01" ; :part [ rdfs:label "spout" ] .
:Caf%C3%A9_Blue :uses :kettle .
:far :from :all .
`

func TestRDF(t *testing.T) {
	input := files{"e.csv": "id\nk1\n", "l.csv": "id,iri\nk1,<http://example.org/kettle>\n", "g.ttl": turtle}
	c := input.load(t, catalog.Inputs{})
	checkGraph(t, c.Graph, "Heron: maker=Brightwell/The Firm colour=red part=spout", "Café Blue: uses=Heron@")
	checkEqual(t, c.Descriptions, []string{"Boils."})
	checkReport(t, c.Report, "2 triples with a number, a date, prose or a private value")

	c = input.load(t, catalog.Inputs{Depth: 3, Ignore: []string{"uses", "colour", "part"}})
	checkGraph(t, c.Graph, "Heron: maker=Brightwell/The Firm", "Brightwell/The Firm: basedIn=Munich/München", "Munich/München: in=Free State")

	c = input.load(t, catalog.Inputs{Depth: 2, Languages: []string{"de"}, Ignore: []string{"uses", "colour", "part"}})
	checkGraph(t, c.Graph, "Heron: maker=The Firm", "The Firm: basedIn=München")
	checkEqual(t, c.Descriptions, []string{"Kocht."})
}

func TestBlankNodesBelongToTheirFile(t *testing.T) {
	c := files{
		"e.csv": "name,iri\nA,x:a\n",
		"g1.nt": "<x:a> <x:p> _:b .\n_:b <x:label> \"one\" .\n", "g2.nt": "<x:a> <x:p> _:b .\n_:b <x:label> \"two\" .\n",
	}.load(t, catalog.Inputs{})
	checkGraph(t, c.Graph, "A: p=one p=two")
}

func TestHubsAreReachedButNotCrossed(t *testing.T) {
	triples := "<x:a> <x:country> <x:USA> .\n<x:USA> <x:capital> <x:Washington> .\n<x:a> <x:by> <x:Ann> .\n<x:sequel> <x:by> <x:Ann> .\n"
	for i := range 500 {
		triples += fmt.Sprintf("<x:n%d> <x:country> <x:USA> .\n", i)
	}
	c := files{"e.csv": "id\nx:a\n", "g.nt": triples}.load(t, catalog.Inputs{Depth: 2})
	checkGraph(t, c.Graph, "x:a: country=USA by=Ann", "USA: capital=Washington", "sequel: by=Ann")
	checkReport(t, c.Report, "500 triples with only a hub")
}

// The oracle holds the whole graph in memory, and grows the set of near nodes.
func TestNeighbourhoodMatchesASearch(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		node := rapid.SampledFrom(strings.Split("abcdefghijkl", ""))
		edges := rapid.SliceOfN(rapid.SliceOfN(node, 2, 2), 0, 20).Draw(t, "edges")
		edges, depth := append(edges, []string{"a", "b"}), rapid.IntRange(1, 4).Draw(t, "depth")
		near, want, triples := []string{"a"}, []string{}, ""
		for range depth {
			inner := slices.Clone(near)
			for _, e := range edges {
				if slices.Contains(inner, e[0]) || slices.Contains(inner, e[1]) {
					near, want = append(near, e...), append(want, e[0]+e[1])
				}
			}
		}
		for _, e := range edges {
			triples += fmt.Sprintf("<x:%s> <x:p> <x:%s> .\n", e[0], e[1])
		}
		g := files{"e.csv": "name,iri\na,x:a\n", "g.nt": triples}.load(outer, catalog.Inputs{Depth: depth}).Graph
		var got []string
		for subject := range uint32(g.Nodes()) {
			_, objects := g.Edges(subject, false)
			for _, object := range objects {
				got = append(got, g.Names.At(subject)+g.Names.At(object))
			}
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, slices.Compact(want)) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestExtend(t *testing.T) {
	old := files{
		"e.csv": "id,name,aliases,by,genre\na,A,Ay,Ann|Bo,war\nb,B,Bee,Cy,war\nc,C,,Cy,noir\n",
		"g.csv": "subject,relation,object\na,by,Di\n",
	}.load(t, catalog.Inputs{}).Graph
	c, changes, err := catalog.Extend(t.Context(), old, files{
		"e.csv": "id,name,aliases,by,genre,description,year\nd,D,,Bo,1917,,2024\na,,,Bo|Ed,,,\nc,C,,Cy,,Dark.,\nb,Bis,Be,,,,\n",
		"l.csv": "id,iri\nd,x:d\n", "g.nt": "<x:d> <x:cast> <x:Cy> .\n",
	}.save(t, catalog.Inputs{Keep: []string{"year", "absent"}}))
	if err != nil {
		t.Fatal(err)
	}
	checkGraph(t, c.Graph, "A/Ay: by=Bo by=Ed genre=war by=Di", "Bis/Be: by=Cy genre=war", "C: by=Cy genre=noir", "D: by=Bo genre=1917 cast=Cy")
	checkEqual(t, c.Graph.Nodes(), 11)
	checkEqual(t, c.Columns[0].Values, []string{"", "", "", "2024"})
	checkEqual(t, changes, catalog.Changes{
		New: []uint32{3}, Changed: []uint32{0, 1}, Described: []uint32{2}, Near: []uint32{0, 1},
	})
}
