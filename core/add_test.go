package core_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/takg/core"
	"example.com/takg/core/model"
	"example.com/takg/core/rank"
	"example.com/takg/internal/testcorpus"
)

func add(t *testing.T, m *model.Model, entities string) *model.Model {
	t.Helper()
	added, _, err := core.Add(t.Context(), m, core.Inputs{Entities: []string{tempFile(t, "more.csv", entities)}})
	if err == nil {
		added, err = core.Load(encode(t, added))
	}
	if err != nil {
		t.Fatal(err)
	}
	return added
}

func TestAddingAnEntity(t *testing.T) {
	old := trainAndReload(t, testcorpus.Write(t), core.TrainOptions{Show: []string{"year"}})
	before := encode(t, old)
	m := add(t, old, "id,name,year,directedBy,musicBy,genre,description\nnew,Harbour Lights,2031,Una Thistlewood,Oskar Venn,Western,A ferryman smuggles lanterns\n")
	checkFinds(t, m, "A slow film and Harbour Lights", "new", "Harbour Lights: self")
	checkFinds(t, m, "A slow film and director Thistlewood", "new", "Thistlewood: directedBy")
	checkFinds(t, m, "A slow film and Oskar Venn", "new", "Oskar Venn: musicBy")
	checkFinds(t, m, "The ferryman and his lantern", "new", "lantern: description")
	western := predict(t, m, "dusty saddles", model.Query{Top: 1, Evidence: 1, Where: map[string][]string{"id": {"new"}}}).Candidates[0]
	if len(western.Evidence) == 0 || western.Evidence[0].Weight <= 0 || !western.Evidence[0].Path[0].Inferred {
		t.Errorf("the words of its genre give the new film %+v", western)
	}
	if entity, _ := m.Entity("new"); entity.Fields["year"] != "2031" {
		t.Errorf("the new film is %+v", entity)
	}
	text, q := "A slow film and director "+testcorpus.Surname(4)+" with "+testcorpus.Topic(4), model.Query{Top: 1, Evidence: rank.AllEvidence}
	if was, is := predict(t, old, text, q).Candidates[0], predict(t, m, text, q).Candidates[0]; was.ID != is.ID || was.Score != is.Score {
		t.Errorf("an old film went from %+v to %+v", was, is)
	}
	if !bytes.Equal(before, encode(t, old)) {
		t.Error("the old model changed")
	}
}

func TestChangingAnEntity(t *testing.T) {
	m := trainAndReload(t, testcorpus.Write(t), core.TrainOptions{Show: []string{"year"}})
	m = add(t, m, "id,description\nf4,A ferryman smuggles lanterns\n")
	m = add(t, m, "id,directedBy,description\nf4,Una Thistlewood,A beekeeper\n")
	checkFinds(t, m, "A slow film and director Thistlewood", "f4", "Thistlewood: directedBy")
	checkFinds(t, m, "A slow film and a beekeeper", "f4", "beekeeper: description")
	checkFinds(t, m, testcorpus.Topic(4), "f4", testcorpus.Topic(4)+": describedAs")
	only := model.Query{Top: 1, Evidence: rank.AllEvidence, Where: map[string][]string{"id": {"f4"}}}
	if left := predict(t, m, "ferryman "+testcorpus.Surname(4), only).Candidates[0].Evidence; slices.ContainsFunc(left, isLink) {
		t.Errorf("the old director and description still count: %+v", left)
	}
	if entity, _ := m.Entity("f4"); entity.Fields["year"] != "1994" || entity.Name != testcorpus.Title(4) {
		t.Errorf("the changed film is %+v", entity)
	}
}

func TestAddingKeepsOutWhatTrainingIgnored(t *testing.T) {
	in := testcorpus.Write(t)
	in.Ignore = []string{"starredBy"}
	m := add(t, trainOn(t, in), "id,name,starredBy\nnew,Harbour Lights,Una Thistlewood\n")
	if strings.Contains(strings.ToLower(string(contentsOf(t, m))), "thistlewood") {
		t.Error("an ignored column is in the model")
	}
}

func TestAddingRefusesAMisspeltColumn(t *testing.T) {
	in := testcorpus.Write(t)
	in.Ignore = []string{"starredBy"}
	m := trainOn(t, in)
	more := core.Inputs{Entities: []string{tempFile(t, "more.csv", "id,name,supplier\nnew,Harbour Lights,Fernway\n")}, Ignore: []string{"suplier"}}
	if _, _, err := core.Add(t.Context(), m, more); err == nil || !strings.Contains(err.Error(), `more.csv has no column "suplier"; did you mean "supplier"?`) {
		t.Errorf("got %v", err)
	}
	more.Ignore = []string{"supplier"}
	if _, _, err := core.Add(t.Context(), m, more); err != nil {
		t.Errorf("with the right name, and no column that training ignored: %v", err)
	}
}

func TestAddingReportsOnEveryFile(t *testing.T) {
	_, addition, err := core.Add(t.Context(), trainOn(t, testcorpus.Write(t)), core.Inputs{
		Entities: []string{tempFile(t, "more.csv", "id,name\nnew,Harbour Lights\n")},
		Texts:    []string{tempFile(t, "fixes.csv", "entity,text\nnew,The one with the ferryman\nnowhere,The one with the bees\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"more.csv (entities): 1 row", "fixes.csv (texts): 2 rows", `fixes.csv:3: entity "nowhere" is not in the model`, "1 added", "1 corrected"} {
		if !strings.Contains(addition.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, addition)
		}
	}
}

func TestAddingFollowsPathsFromOldEntities(t *testing.T) {
	const graph = "subject,relation,object\n"
	m := trainOn(t, core.Inputs{
		Entities: []string{tempFile(t, "films.csv", "id,name\na,Harbour Lights\nb,Winter Orchard\nc,Salt Road\n")},
		Graphs:   []string{tempFile(t, "graph.csv", graph+"a,directedBy,Una Thistlewood\nb,sequelOf,@c\n")},
		Depth:    2,
	})
	m, addition, err := core.Add(t.Context(), m, core.Inputs{
		Entities: []string{tempFile(t, "more.csv", "id,name\nc,Amber Causeway\n")},
		Graphs:   []string{tempFile(t, "more-graph.csv", graph+"Una Thistlewood,bornIn,Port Quillon\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	pathOf := func(text, id string) (relations []string) {
		only := model.Query{Top: 1, Evidence: rank.AllEvidence, Where: map[string][]string{"id": {id}}}
		for _, e := range predict(t, m, text, only).Candidates[0].Evidence {
			for i := 0; i < len(e.Path) && isLink(e); i++ {
				relations = append(relations, e.Path[i].Relation)
			}
		}
		return relations
	}
	if path := pathOf("Port Quillon", "a"); !slices.Equal(path, []string{"directedBy", "bornIn"}) {
		t.Errorf("a new fact of a director leads to the film by %v", path)
	}
	if is, was := pathOf("Amber Causeway", "b"), pathOf("Salt Road", "b"); !slices.Equal(is, []string{"sequelOf"}) || len(was) > 0 {
		t.Errorf("a film's new name leads to its sequel by %v, and its old one by %v", is, was)
	}
	if len(addition.Replaced) != 2 {
		t.Errorf("the film and its sequel each lost a value, but the report has %v", addition.Replaced)
	}
}

func TestAnAddedNameWeighsByItsRarityInTheWholeCatalogue(t *testing.T) {
	var films strings.Builder
	films.WriteString("id,name,studio\nlone,Salt Road,Marrowby\n")
	for film := range 40 {
		fmt.Fprintf(&films, "f%d,%s,Fernway\n", film, testcorpus.Title(film))
	}
	old := trainOn(t, core.Inputs{Entities: []string{tempFile(t, "films.csv", films.String())}})
	m := add(t, old, "id,name,studio\nnew,Harbour Lights,Fernway|Marrowby\n")
	weightOf := func(m *model.Model, name, id string) (weight float64) {
		only := model.Query{Top: 1, Evidence: rank.AllEvidence, Where: map[string][]string{"id": {id}}}
		for _, e := range predict(t, m, "made by "+name, only).Candidates[0].Evidence {
			if e.Path[0].Relation == "studio" {
				weight += e.Weight
			}
		}
		return weight
	}
	if common, rare := weightOf(m, "Fernway", "new"), weightOf(m, "Marrowby", "new"); common <= 0 || common > rare/2 {
		t.Errorf("the studio of 41 films weighs %g, and that of two %g", common, rare)
	}
	if was, is := weightOf(old, "Marrowby", "lone"), weightOf(m, "Marrowby", "lone"); is >= was {
		t.Errorf("a studio that is now shared went from %g to %g", was, is)
	}
}

func isLink(e rank.Evidence) bool {
	return e.Path[0].Relation != rank.Unexplained && e.Path[0].Relation != rank.SimilarTo
}
