package core_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/takg/core"
	"example.com/takg/core/model"
	"example.com/takg/core/rank"
)

func matchesOf(t *testing.T, m *model.Model, text string) string {
	t.Helper()
	var ids []string
	for _, match := range predict(t, m, text, model.DefaultQuery()).Matches {
		if ids = append(ids, match.ID); match.Probability < 0.5 || len(match.Evidence) == 0 {
			t.Errorf("%q has the match %+v", text, match)
		}
		for _, e := range match.Evidence {
			if between(text, e.Start, e.End) != e.Text {
				t.Errorf("the evidence of %s in %q is misplaced: %+v", match.ID, text, e)
			}
		}
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

func TestEachNamedEntityIsAMatch(t *testing.T) {
	m := trainOn(t, shopInputs)
	for text, want := range map[string]string{
		"😀 the Piper whistles and the Ember rusts":                "ember piper",
		"the piper whistles and the ember rusts":                  "ember piper",
		"I bought the Heron, the Cyclone and the Kestrel":         "cyclone heron kestrel",
		"The Piper whistles":                                      "piper",
		"The Piper is better than the Heron":                      "piper",
		"I wanted the Heron, not the Piper":                       "heron",
		"Unlike the Heron Gooseneck Kettle, the Piper looks good": "piper",
		"Nothing is better than the Heron":                        "heron",
		"Isn't the Heron great":                                   "heron",
		"Where do I find my invoice?":                             "",
	} {
		if got := matchesOf(t, m, text); got != want {
			t.Errorf("%q matches %q, want %q", text, got, want)
		}
	}
}

func TestEntitiesThatTheTextSaysNothingOfTieByID(t *testing.T) {
	table := "id,name\n"
	for i := range 400 {
		table += fmt.Sprintf("%d,Unit QX%d\n", 1999-i, 7000+i)
	}
	m := trainAndReload(t, core.Inputs{Entities: []string{tempFile(t, "units.csv", table)}}, core.TrainOptions{})
	for text, want := range map[string]string{"my QX7215 broke": "1784 1600 1601", "QX7399": "1600 1601 1602"} {
		var ids []string
		for _, c := range predict(t, m, text, model.Query{Top: 3}).Candidates {
			ids = append(ids, c.ID)
		}
		if got := strings.Join(ids, " "); got != want {
			t.Errorf("%q lists %s, want %s", text, got, want)
		}
	}
}

func TestALongTextMatchesEachSubjectByItsOwnPassage(t *testing.T) {
	m, filler := trainOn(t, shopInputs), strings.Repeat("Well, é, so it goes. ", 80)
	text := filler + "The Piper Whistling Kettle whistles. " + filler + "The Cyclone is loud, and the Cyclone crushes ice. " + filler
	if got := matchesOf(t, m, text); got != "cyclone piper" {
		t.Errorf("the matches are %q", got)
	}
}

func TestTextsWithSeveralLabelsTeachMatches(t *testing.T) {
	phrases := map[string][]string{
		"refund": {"give my money back", "reimburse me"}, "late": {"the parcel never came", "still waiting for the courier"},
		"login": {"my password fails", "locked out of the site"}, "praise": {"you are wonderful", "lovely service"},
	}
	labels, random, table := []string{"late", "login", "praise", "refund"}, rand.New(rand.NewPCG(1, 1)), "entity,text\n"
	fillers := strings.Fields("hello today again sadly well okay honestly anyway")
	for range 200 {
		var own, parts []string
		for _, i := range random.Perm(len(labels))[:1+random.IntN(3)] {
			own, parts = append(own, labels[i]), append(parts, fillers[random.IntN(8)]+" "+phrases[labels[i]][random.IntN(2)])
		}
		table += strings.Join(own, "|") + "," + strings.Join(parts, " and ") + "\n"
	}
	m := trainAndReload(t, core.Inputs{Texts: []string{tempFile(t, "tickets.csv", table)}}, core.TrainOptions{})
	for _, m := range []*model.Model{m, add(t, m, "name\nwarranty\n")} {
		for text, want := range map[string]string{
			"my password fails, the parcel never came, so reimburse me": "late login refund", "lovely service": "praise", "": "",
		} {
			if got := matchesOf(t, m, text); got != want {
				t.Errorf("%q matches %q, want %q", text, got, want)
			}
		}
	}
}

func TestAThresholdIsStoredOrGiven(t *testing.T) {
	const text = "a kettle"
	m := trainAndReload(t, shopInputs, core.TrainOptions{Threshold: 0.999})
	p := predict(t, m, text, model.Query{Top: 1}).Candidates[0].Probability
	for threshold, want := range map[float64]bool{0: false, p: true, p + 0.001: false, model.LowestThreshold: true} {
		if got := predict(t, m, text, model.Query{Threshold: threshold}); (got.Best != nil) != want || (len(got.Matches) == 1) != want {
			t.Errorf("at the threshold %g, a probability of %g gives %+v", threshold, p, got)
		}
	}
	if p := predict(t, m, "", model.Query{Threshold: model.LowestThreshold}); p.Best != nil {
		t.Errorf("an empty text is about %s", *p.Best)
	}
}

func TestCorrectionsStickAndKeepNoWords(t *testing.T) {
	const wrong, paraphrase, none = "Zorrel says the morning contraption squeals dreadfully", "the morning contraption squeals so dreadfully", "The Heron flew over our pond"
	old := trainOn(t, shopInputs)
	m, addition, err := core.Add(t.Context(), old, core.Inputs{Texts: []string{tempFile(t, "fixes.csv",
		"entity,text\ncyclone,"+wrong+"\n-,"+none+"\npiper,The Piper whistles\n,no label\nember,jo@mail.example\n")}})
	if err != nil || addition.Corrected != 2 || addition.Texts != 4 || addition.Unteachable != 1 {
		t.Fatalf("adding gives %+v, %v", addition, err)
	}
	if contents := bytes.ToLower(contentsOf(t, m)); bytes.Contains(contents, []byte("zorrel")) || bytes.Contains(contents, []byte("contraption")) {
		t.Error("the model holds a word of a correction")
	}
	m = add(t, m, "id,name\nwren,Wren Egg Timer\n")
	for text, want := range map[string]string{wrong: "cyclone", paraphrase: "cyclone", none: "", "The Heron kettle is quick": "heron", "The Piper whistles": "piper"} {
		if got := bestOf(t, m, text); got != want {
			t.Errorf("%q is about %q, want %q", text, got, want)
		}
	}
	first := predict(t, m, wrong, model.Query{Top: 1, Evidence: rank.AllEvidence}).Candidates[0]
	sum := first.Bias
	for _, e := range first.Evidence {
		sum += e.Weight
	}
	if first.Evidence[0].Path[0].Relation != rank.CorrectedTo || max(sum-first.Score, first.Score-sum) > 1e-4 || bestOf(t, old, wrong) == "cyclone" {
		t.Errorf("the corrected text gives %+v", first)
	}
	session := m.NewSession()
	if err := session.Teach(wrong, "sunrise"); err != nil || bestOf(t, session.Model(), wrong) != "sunrise" || bestOf(t, m, wrong) != "cyclone" {
		t.Errorf("teaching again gives %v, or does not replace the correction in that session alone", err)
	}
	if err := session.Teach(wrong, "heron", "ember"); err != nil || matchesOf(t, session.Model(), wrong) != "ember heron" {
		t.Errorf("teaching two entities gives %v, and the matches %q", err, matchesOf(t, session.Model(), wrong))
	}
	if err := session.Teach(wrong, "nothing"); !errors.Is(err, model.ErrBadQuery) {
		t.Errorf("an unknown id gives %v", err)
	}
}

func TestAPriorTellsNamesakesApart(t *testing.T) {
	in := core.Inputs{Entities: []string{tempFile(t, "books.csv", "id,name,sales\na,Harbor Siege,12\nb,Harbor Siege,90000\nc,Nine Lanterns,\nd,Night Owl,300\n")}}
	m := trainAndReload(t, in, core.TrainOptions{Prior: "sales"})
	if got := bestOf(t, m, "Harbor Siege"); got != "b" || bytes.Contains(contentsOf(t, m), []byte("90000")) {
		t.Errorf("the title gives %q, or the model holds the sales", got)
	}
	if profile, err := core.InspectEntity(m, "harbor siege"); err != nil || profile.ID != "b" {
		t.Errorf("the name finds %+v, %v", profile, err)
	}
	if _, _, err := core.Train(t.Context(), in, core.TrainOptions{Prior: "name"}); err == nil {
		t.Error("a column of names passes for a prior")
	}
}

func TestShortTextsAndFewTextsAreLearned(t *testing.T) {
	entities := tempFile(t, "faults.csv", "id,name,aliases\nvalve,Stuck Exhaust Valve,\nbelt,Worn Belt,Slipping\nslip,Slipping,\n")
	m := trainOn(t, core.Inputs{Entities: []string{entities}, Texts: []string{tempFile(t, "codes.csv", "entity,text\n"+strings.Repeat("valve,SXVK\n", 15))}})
	for text, want := range map[string]string{"SXVK": "valve", "Slipping": "slip", "worn belt": "belt"} {
		if got := bestOf(t, m, text); got != want {
			t.Errorf("%q is about %q, want %q", text, got, want)
		}
	}
	m, report, err := core.Train(t.Context(), core.Inputs{Texts: []string{tempFile(t, "six.csv", `entity,text
A,The dog barks all night
A,Our cat scratched the sofa
A,A puppy chewed my slippers
B,The mortgage rate went up
B,My bank charged a fee
B,Interest on this loan is high
`)}}, core.TrainOptions{})
	if err != nil || bestOf(t, m, "a kitten and a dog") != "A" || bestOf(t, m, "a cheap loan from the bank") != "B" || !strings.Contains(report.String(), "too few different texts") {
		t.Errorf("six rows give %v, and the report %s", err, report)
	}
}

func TestNearCopiesAndQueriesStayOutOfTheModel(t *testing.T) {
	_, feedback := shopTables(t)
	for i, prefix := range []string{"", "Re: ", "Fwd: Re: ", "Ticket 12: "} {
		feedback += fmt.Sprintf("heron,%sPhilippa Vantongeren has epilepsy and cannot lift it,1\n", prefix)
		feedback += fmt.Sprintf("piper,%s https://shop.example/u?token=abcdeftok&to=grault%%40corp.example,1\n", []string{"It rusts", "Lovely whistle", "Lid fell off", "Too heavy for me"}[i])
	}
	feedback += strings.Repeat("ember,Quenby Zorrel has gout,1\nember,PIN 4821,1\n", 6)
	contents := bytes.ToLower(contentsOf(t, trainOn(t, core.Inputs{Entities: shopInputs.Entities, Texts: []string{tempFile(t, "feedback.csv", feedback)}})))
	for _, secret := range []string{"antongeren", "pilepsy", "bcdeftok", "rault", "orrel", "4821"} {
		if bytes.Contains(contents, []byte(secret)) {
			t.Errorf("the model holds %q", secret)
		}
	}
}

func TestTextsForOneEntityLeaveTheOthersAlone(t *testing.T) {
	_, feedback := shopTables(t)
	rows := slices.DeleteFunc(strings.SplitAfter(feedback, "\n"), func(row string) bool { return !strings.HasPrefix(row, "heron,") && !strings.HasPrefix(row, "entity,") })
	top1 := func(texts ...string) float64 {
		e, err := core.Evaluate(t.Context(), trainOn(t, core.Inputs{Entities: shopInputs.Entities, Texts: texts}), core.Inputs{Texts: shopInputs.Texts})
		if err != nil {
			t.Fatal(err)
		}
		return e.Top1
	}
	if without, with := top1(), top1(tempFile(t, "heron.csv", strings.Join(rows, ""))); len(rows) < 10 || with < without-0.05 {
		t.Errorf("top-1 is %.3f with no texts, and %.3f with %d about one product", without, with, len(rows)-1)
	}
}
