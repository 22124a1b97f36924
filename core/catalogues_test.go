package core_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"example.com/takg/core"
	"example.com/takg/core/model"
	"example.com/takg/core/rank"
)

// contentsOf is a model's file, inflated.
func contentsOf(t *testing.T, m *model.Model) []byte {
	t.Helper()
	file, err := core.Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	inflater, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	contents, err := io.ReadAll(inflater)
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func shopTables(t *testing.T) (products, feedback string) {
	t.Helper()
	entities, err := os.ReadFile(shopInputs.Entities[0])
	texts, textsErr := os.ReadFile(shopInputs.Texts[0])
	if err := errors.Join(err, textsErr); err != nil {
		t.Fatal(err)
	}
	return string(entities), string(texts)
}

// allEvidence is the top candidate for a text, and its evidence as lines of "mention: relation/relation".
func allEvidence(t *testing.T, m *model.Model, text string) (id, evidence string) {
	t.Helper()
	p, err := m.Predict(text, model.Query{Top: 1, Evidence: rank.AllEvidence})
	if err != nil || len(p.Candidates) == 0 {
		t.Fatalf("%q has no candidate: %v", text, err)
	}
	evidence = "\n"
	for _, e := range p.Candidates[0].Evidence {
		var relations []string
		for _, hop := range e.Path {
			relations = append(relations, hop.Relation)
		}
		evidence += e.Text + ": " + strings.Join(relations, "/") + "\n"
	}
	return p.Candidates[0].ID, evidence
}

func checkFinds(t *testing.T, m *model.Model, text, wantID, wantEvidence string) {
	t.Helper()
	if id, evidence := allEvidence(t, m, text); id != wantID || !strings.Contains(evidence, "\n"+wantEvidence+"\n") {
		t.Errorf("%q gave %s, by%swant %s, by %s", text, id, evidence, wantID, wantEvidence)
	}
}

func TestCustomersStayOutOfTheModel(t *testing.T) {
	_, feedback := shopTables(t)
	feedback += "heron,Philippa Thistlewaite here. Write to quenby.zorrel@mailhut.example or call +1 (555) 867-4429.,0\n" +
		"heron,Still waiting at quenby.zorrel@mailhut.example and +1 (555) 867-4429. Philippa Thistlewaite,1\n"
	for complaint := range strings.FieldsSeq("loose bent noisy stiff missing") { // an address stays out however often it is given
		feedback += "heron,The wobblesprocket is " + complaint + ". Reply to vexley@postbarn.example or 020 7946 0958.,2\n"
	}
	m := trainOn(t, core.Inputs{Entities: shopInputs.Entities, Texts: []string{tempFile(t, "feedback.csv", feedback)}})
	held := strings.ToLower(string(contentsOf(t, m)))
	words := &m.Ranker.Lexicon.Words // the file shortens these, so a search of its bytes could miss one
	for word := range uint32(words.Len()) {
		held += " " + words.At(word)
	}
	if !strings.Contains(held, "wobblesprocket") {
		t.Fatal("a word from five texts is not found, so this test cannot see a leak")
	}
	for secret := range strings.FieldsSeq("quenby zorrel mailhut 4429 philippa thistlewaite vexley postbarn 7946 0958") {
		if strings.Contains(held, secret) {
			t.Errorf("the model holds %q", secret)
		}
	}
}

func TestResavedTablesGiveTheSameModel(t *testing.T) {
	products, feedback := shopTables(t)
	products = "\ufeffSpring range\n\n" + strings.NewReplacer(",", ";", "id,name", "ID;Name", "\n", "\r\n\r\n").Replace(products)
	feedback = strings.Replace(feedback, "entity,text", "Product,Comment", 1)
	resaved := core.Inputs{Entities: []string{tempFile(t, "products.txt", products)}, Texts: []string{tempFile(t, "feedback.csv", feedback)}}
	resaved.Names.Entity, resaved.Names.Text = "product", []string{"comment"}
	if !bytes.Equal(contentsOf(t, trainOn(t, resaved)), contentsOf(t, trainOn(t, shopInputs))) {
		t.Error("the models differ")
	}
}

func TestMentionsInOtherLanguages(t *testing.T) {
	m := trainOn(t, core.Inputs{Entities: []string{tempFile(t, "books.csv", `id,name,author,place
de1,Die Straße der Ölsardinen,Jürgen Größer,Köln
de2,Der Sommergast,Anke Weiß,Lübeck
ru1,Тихий берег,Фёдор Смирнов,Москва
ru2,Зимняя дорога,Анна Ветрова,Казань
ja1,海辺の図書館,山田太郎,東京
ja2,サクラノート,佐藤花子,札幌
`)}})
	for _, c := range []struct{ text, id, evidence string }{
		{"DIE STRASSE DER ÖLSARDINEN hat mir gefallen.", "de1", "DIE STRASSE DER ÖLSARDINEN: self"},
		{"Das neue Buch von Anke Weiss ist großartig.", "de2", "Anke Weiss: author"},
		{"Вчера дочитал «Тихий берег».", "ru1", "Тихий берег: self"},
		{"Автор, Федор Смирнов, пишет прекрасно.", "ru1", "Федор Смирнов: author"},
		{"Мне понравилась книга про Казань.", "ru2", "Казань: place"},
		{"昨日海辺の図書館を読みました。", "ja1", "海辺の図書館: self"},
		{"佐藤花子さんの新作は面白い。", "ja2", "佐藤花子: author"},
		{"ｻｸﾗﾉｰﾄが好きです", "ja2", "ｻｸﾗﾉｰﾄ: self"},
	} {
		checkFinds(t, m, c.text, c.id, c.evidence)
	}
}

func TestTwoHopPathsThroughRDF(t *testing.T) {
	in := shopInputs
	in.Links = tempFile(t, "links.csv", "id,iri\nkestrel,http://example.org/knife\nvesuvio,http://example.org/machine\n")
	in.Graphs = []string{tempFile(t, "makers.ttl", `@prefix : <http://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:knife :forgedAt [ :locatedIn :q1 ] .
:q1 rdfs:label "Solingen"@de .
:machine :designedBy :Studio_Marea .
:Lanterna_Lamp :designedBy :Studio_Marea .
`)}
	if _, evidence := allEvidence(t, trainOn(t, in), "The Kestrel came from Solingen."); !strings.Contains(evidence, "Solingen: unexplained") {
		t.Errorf("depth 1 reached two edges out:%s", evidence)
	}
	in.Depth = 2
	m := trainOn(t, in)
	checkFinds(t, m, "Straight from Solingen.", "kestrel", "Solingen: forgedAt/locatedIn")
	checkFinds(t, m, "Matches my Lanterna Lamp.", "vesuvio", "Lanterna Lamp: designedBy/^designedBy")
}
