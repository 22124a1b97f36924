package core_test

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/takg/core"
	"example.com/takg/core/model"
)

// library has 60 books. Its table lacks every fifth author, whom the background names, and no text uses its shelves.
func library(t *testing.T) core.Inputs {
	word := func(initial string, i int) string { return fmt.Sprintf("%s%c%cx", initial, 'a'+i%26, 'a'+i/26) }
	books, texts, background := "id,name,writtenBy,drawnBy,shelf\n", "entity,text\n", "entity,text\n"
	for i := range 60 {
		title, author, artist := word("T", i), word("A", i)+" "+word("B", i), "Old "+word("C", i)
		listed := author
		if i%5 == 0 {
			listed = ""
		}
		books += fmt.Sprintf("b%d,%s,%s,%s,%s\n", i, title, listed, artist, word("Shelf", i%3))
		for _, text := range []string{"I like " + title, "Another by " + author, "More from " + word("B", i), "Art by " + artist, "An old favourite"} {
			texts += fmt.Sprintf("b%d,%s\n", i, text)
		}
		background += fmt.Sprintf("b%d,%s\n", i, strings.Repeat(fmt.Sprintf(
			"The novelist %s wrote it. It has pictures that %s drew. It is set in %s during a storm. Ask Zed.Hush@example.org today. ", author, artist, word("P", i)), 3))
	}
	return core.Inputs{
		Entities: []string{tempFile(t, "e.csv", books)}, Texts: []string{tempFile(t, "t.csv", texts)}, Background: []string{tempFile(t, "b.csv", background)},
	}
}

func inferredEdges(m *model.Model, id string) (edges []string) {
	n, _ := m.Neighbourhood(id, 1000)
	for _, e := range n.Edges {
		if e.Inferred {
			edges = append(edges, fmt.Sprint(e.Relation, " ", n.Nodes[e.To].Name, " ", n.Nodes[e.To].Discovered))
		}
	}
	return edges
}

func TestTheLoopFindsAMissingAuthorAndSaysSo(t *testing.T) {
	options := logisticOn("ef")
	options.Classifier.Cost, options.Refine = 100, core.RefineOptions{Trim: true, NameParts: true, Discover: "contexts"}
	m := trainAndReload(t, library(t), options)
	if got := inferredEdges(m, "b5"); !slices.Equal(got, []string{"writtenBy Afax Bfax true"}) || inferredEdges(m, "b6") != nil {
		t.Errorf("inferred %q and %q", got, inferredEdges(m, "b6"))
	}
	p, _ := m.Predict("Something by Bfax", model.DefaultQuery())
	if got := standardJSON(p.Candidates[0].Evidence[0].Path); p.Candidates[0].ID != "b5" || got != `[{"relation":"writtenBy","to":"Afax Bfax","inferred":true}]`+"\n" {
		t.Errorf("got %s through %s", p.Candidates[0].ID, got)
	}
	h := m.History
	if last := h.Awareness[len(h.Awareness)-1]; last != (model.Awareness{Relation: "shelf", Trimmed: true}) || !slices.Equal(h.TrimmedNames, []string{"old"}) ||
		h.Stopped != "the graph did not change" || h.Rounds[3].Coverage <= h.Rounds[1].Coverage {
		t.Errorf("history %s", standardJSON(h))
	}
	// A trimmed fact is still a fact, and a guess is not one.
	onShelf, _ := m.Predict("", model.Query{Top: 100, Where: map[string][]string{"shelf": {"Shelfaax"}}})
	guessed, _ := m.Predict("", model.Query{Top: 100, Where: map[string][]string{"writtenBy": {"Afax Bfax"}}})
	if book, _ := m.Entity("b5"); len(onShelf.Candidates) != 20 || len(guessed.Candidates) != 0 || len(book.Relations) != 2 || book.Inferred["writtenBy"][0] != "Afax Bfax" {
		t.Errorf("%d on the shelf, %d by a guess, and %+v", len(onShelf.Candidates), len(guessed.Candidates), book)
	}
}

func TestEachWayToExpandIsRepeatableAndKeepsSecrets(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	in := library(t)
	for _, c := range []struct {
		refine core.RefineOptions
		want   string // the edge to a missing author
	}{
		{core.RefineOptions{Expand: "para-rw"}, "writtenBy/paradigmatic A"},
		{core.RefineOptions{Expand: "para-sg"}, "writtenBy/paradigmatic A"},
		{core.RefineOptions{Discover: "embedding", Rounds: 1}, "writtenBy A"},
	} {
		options := logisticOn("ef")
		options.Refine = c.refine
		runtime.GOMAXPROCS(1)
		m := trainAndReload(t, in, options)
		runtime.GOMAXPROCS(5)
		if !bytes.Equal(contentsOf(t, m), contentsOf(t, trainAndReload(t, in, options))) {
			t.Errorf("%+v depends on the number of processors", c.refine)
		}
		var edges string
		for i := range 60 {
			edges += strings.Join(inferredEdges(m, fmt.Sprint("b", i)), "\n") + "\n"
		}
		if strings.Count(edges, c.want) < 10 || strings.Contains(edges, "Hush") {
			t.Errorf("%+v inferred:\n%s", c.refine, strings.TrimSpace(edges))
		}
	}
}

func TestSyntagmaticExpansionTiesANameToItsCompanion(t *testing.T) {
	texts := "entity,text\nk,We met Rare Person with Acme\n"
	for i := range 5 {
		texts += fmt.Sprintf("k,We saw Acme and Jo Smith %d times\nt,We saw Bolt with Al Jones on day %d\n", i, i)
	}
	in := kitchen(t)
	in.Texts = []string{tempFile(t, "t.csv", texts)}
	for _, how := range []string{"syn-rw", "syn-sg"} {
		m := trainAndReload(t, in, core.TrainOptions{Refine: core.RefineOptions{Expand: how}})
		if got := slices.Concat(inferredEdges(m, "k"), inferredEdges(m, "t")); !slices.Equal(got, []string{"madeBy/syntagmatic Jo Smith true", "madeBy/syntagmatic Al Jones true"}) {
			t.Errorf("%s inferred %q", how, got)
		}
	}
}

func TestRefiningNeedsNoMaterial(t *testing.T) {
	in := core.Inputs{Entities: shopInputs.Entities}
	for _, how := range []core.RefineOptions{{Expand: "para-sg", Discover: "embedding"}, {Expand: "syn-sg"}, {Expand: "para-rw", Discover: "contexts"}} {
		if m := trainAndReload(t, in, core.TrainOptions{Refine: how}); m.History.Stopped != "the graph did not change" {
			t.Errorf("%+v: %+v", how, m.History)
		}
	}
	if _, _, err := core.Train(t.Context(), in, core.TrainOptions{Refine: core.RefineOptions{Trim: true}}); err == nil {
		t.Error("it trimmed without texts")
	}
}

func TestARankerMarksItsGuessesEvenAfterAnAddition(t *testing.T) {
	m := trainAndReload(t, library(t), core.TrainOptions{Refine: core.RefineOptions{Trim: true, Discover: "contexts"}})
	added, _, err := core.Add(t.Context(), m, core.Inputs{Entities: []string{tempFile(t, "new.csv", "id,name,writtenBy\nnew,Novel,Zed Newman\n")}})
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range []*model.Model{m, added} {
		p, _ := m.Predict("Another by Afax Bfax", model.DefaultQuery())
		if got := standardJSON(p.Candidates[0]); p.Candidates[0].ID != "b5" || !strings.Contains(got, `{"relation":"writtenBy","to":"Afax Bfax","inferred":true}`) {
			t.Errorf("got %s", got)
		}
	}
}
