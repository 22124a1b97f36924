package core_test

import (
	"testing"

	"example.com/takg/core"
	"example.com/takg/core/model"
	"example.com/takg/core/query"
)

// Two spellings become one node, so each must go on finding it.
func TestEitherSpellingFindsANode(t *testing.T) {
	m := trainOn(t, core.Inputs{Entities: []string{tempFile(t, "films.csv", "name,cast\nVolvér,Penélope Cruz\nSahara,Penelope Cruz\nUp,Ed Asner\n")}})
	for _, spelling := range []string{"Penélope Cruz", "penelope cruz"} {
		if got := predict(t, m, "a film", model.Query{Top: 5, Where: map[string][]string{"cast": {spelling}}}).Candidates; len(got) != 2 {
			t.Errorf("where %s gives %+v", spelling, got)
		}
		if result, err := query.New(m.Graph).Ask(`select ?f { ?f cast "` + spelling + `" }`); err != nil || result.Len() != 2 {
			t.Errorf("a query for %s gives %v, %v", spelling, result.Cells, err)
		}
	}
	if id, err := core.FindEntity(m.Graph, "volver"); id != "Volvér" {
		t.Errorf("found %q, %v", id, err)
	}
}
