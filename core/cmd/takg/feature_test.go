package main

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/takg/core"
	"example.com/takg/core/rank"
)

// notes has texts about pets, travel or both, and a taxonomy that is tied to neither label. No text names a ferret or a tram.
func notes() map[string]string {
	animals, vehicles := strings.Fields("dog cat horse rabbit goat"), strings.Fields("bus car ferry bicycle van")
	taxonomy := `@prefix : <urn:kinds:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
		:ferret rdfs:subClassOf :weasel . :weasel rdfs:subClassOf :animal . :tram a :vehicle .`
	texts := "entity,text\n"
	for i := range 40 {
		animal, vehicle := animals[i%5], vehicles[i/5%5]
		taxonomy += fmt.Sprintf("\n:%s rdfs:subClassOf :animal . :%s rdfs:subClassOf :vehicle .", animal, vehicle)
		texts += fmt.Sprintf("pets,I saw the %[1]s on day %[3]d\ntravel,I saw the %[2]s on day %[3]d\npets|travel,I saw the %[1]s and the %[2]s on day %[3]d\n", animal, vehicle, i)
	}
	return map[string]string{"kinds.ttl": taxonomy, "notes.csv": texts}
}

const classes = "select ?c where { ?e type? subClass* ?c }"

func TestAFeatureReachesWordsThatNoTextHad(t *testing.T) {
	inFolderWith(t, notes())
	for _, learner := range []string{"", "--learner probit", "--learner bayes", "--learner logistic"} {
		report := printed(t, "train --texts notes.csv --graph kinds.ttl -o notes.takg "+learner+" --feature", classes)
		if isProbit := learner == "" || learner == "--learner probit"; strings.Contains(report, "takg: ") || strings.Contains(report, "naive Bayes") != isProbit {
			t.Fatalf("%s: %s", learner, report)
		}
		for _, c := range [][3]string{{"ferret", "pets", "animal"}, {"tram", "travel", "vehicle"}} {
			best := decodeFirst[rank.Prediction](t, printed(t, "predict -m notes.takg --json --evidence all", "I saw the "+c[0])).Candidates[0]
			sum, shown := best.Bias, false
			for _, e := range best.Evidence {
				last := e.Path[len(e.Path)-1]
				sum, shown = sum+e.Weight, shown || e.Text == c[0] && last.Relation == "type? subClass*" && last.To == c[2]
			}
			if best.ID != c[1] || !shown || math.Abs(sum-best.Score) > 1e-6 {
				t.Errorf("%s, %s: got %+v", learner, c[0], best)
			}
		}
	}
}

func TestAFeatureJoinsTablesAndGraphsAtAnyDepth(t *testing.T) {
	inFolderWith(t, map[string]string{
		"towns.csv":  "id,name,river\nn,Northby,Ash\ns,Southby,Elm\nw,Westby,Oak\n",
		"rivers.csv": "subject,relation,object\nAsh,joins,Great River\nOak,joins,Great River\nGreat River,ends,Cold Sea\nElm,ends,Warm Sea\n",
		"texts.csv":  "entity,text\nn,Northby\ns,Southby\n",
	})
	printed(t, "train --entities towns.csv --graph rivers.csv --texts texts.csv -o towns.takg --feature", "select ?sea { ?e river ?r . ?r joins* ends ?sea }")
	if got := printed(t, "predict -m towns.takg --top 1 Westby"); !strings.Contains(got, "Northby") || !strings.Contains(got, "sea → Cold Sea") {
		t.Errorf("got %s", got)
	}
}

func TestTheProbitIsScoredBesideNaiveBayes(t *testing.T) {
	inFolderWith(t, notes())
	got := decodeFirst[core.Evaluation](t, printed(t, "eval --texts notes.csv --graph kinds.ttl --json --feature", classes)).Labels
	if got.Probit.AUC < 0.99 || got.Probit.LogLikelihood < -0.2 || got.Probit.LogLikelihood >= 0 || got.NaiveBayes.AUC < 0.9 {
		t.Errorf("got %v", got)
	}
}

func TestMistakenFeatures(t *testing.T) {
	inFolderWith(t, notes())
	for query, want := range map[string]string{
		"select ?c { ?x type ?c }":    "has no ?e",
		"select ?e ?c { ?e type ?c }": "must select one variable",
		"select ?c { ?e type ?c":      "column 23",
		"select ?c { ?e tipe ?c }":    `no answer for any node; the graph has no "tipe"`,
	} {
		if got := printed(t, "train --texts notes.csv --graph kinds.ttl -o notes.takg --feature", query); !strings.Contains(got, "takg: ") || !strings.Contains(got, want) {
			t.Errorf("%s: got %s", query, got)
		}
	}
}
