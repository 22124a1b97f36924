package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/takg/core"
	"example.com/takg/core/estimate"
)

func TestEstimatesFollowTwoStepsOfAGraph(t *testing.T) {
	// Only what a text says of the host's guild tells a good fair from a bad one, and no two fairs share a guild.
	entities, edges, texts := "id,takings\n", "subject,relation,object\n", "entity,text\n"
	name := func(stem string, i int) string { return fmt.Sprintf("%s%c%c", stem, 'a'+i/26, 'a'+i%26) }
	for i := range 120 {
		entities += fmt.Sprintf("fair%d,%d\n", i, 100+100*(i%2)+i%7)
		edges += fmt.Sprintf("fair%d,host,%s\n%[2]s,guild,%s\n", i, name("Ward", i), name("Lodg", i))
		deeds := [2]string{"sulked", "cheered"}
		for _, day := range []string{"Friday", "Saturday", "Sunday", "Monday"} {
			texts += fmt.Sprintf("fair%d,On %s %s %s. Then on %[2]s a stranger somewhere %[5]s.\n", i, day, name("Lodg", i), deeds[i%2], deeds[1-i%2])
		}
	}
	in := core.Inputs{Entities: []string{tempFile(t, "fairs.csv", entities)}, Graphs: []string{tempFile(t, "hosts.csv", edges)}, Texts: []string{tempFile(t, "visits.csv", texts)}, Depth: 2}
	m := trainAndReload(t, in, core.TrainOptions{Estimate: core.EstimateOptions{Targets: []string{"takings"}, SeeGraph: true}})

	weightOf := func(deed string) (weight float64) {
		for _, e := range estimateOf(t, m, "fair3", nil, "On Friday Lodgad "+deed+".").Estimates[0].Evidence {
			if e.Passage != nil && strings.Contains(e.Right, deed[:4]) && slices.Equal(relationsOf(e), []string{"host", "guild"}) {
				weight += e.Weight
			}
		}
		return weight
	}
	if good, bad := weightOf("cheered"), weightOf("sulked"); good <= 0 || bad >= 0 {
		t.Errorf("through the host's guild, cheering weighs %g and sulking %g", good, bad)
	}
}

func relationsOf(e estimate.Evidence) (relations []string) {
	for _, hop := range e.Path {
		relations = append(relations, hop.Relation)
	}
	return relations
}
