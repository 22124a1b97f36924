package expand

import (
	"cmp"
	"maps"
	"slices"

	"example.com/takg/core/graph"
	"example.com/takg/core/rank"
)

var (
	maxGroups       = int(Knob("groups", 64))
	minGroupMembers = 8
)

// A hub is a node that many entities reach by one relation.
type hub struct{ relation, node uint32 }

// findGroups chooses the hubs that words may be linked to, and sorts the entities into profiles.
func (p *Pool) findGroups(options Options) {
	var hubs []hub
	if options.Base != nil {
		hubs = options.Base.hubs()
	} else if !options.NoPaths {
		hubs = p.chooseHubs()
	}
	groupOf := map[hub]uint32{}
	for _, h := range hubs {
		channel, _ := p.channel(rank.Shared, []graph.Step{graph.Forward(h.relation)}, sharedUnit)
		groupOf[h] = uint32(len(p.Groups.Node))
		p.Groups.Node, p.Groups.Channel = append(p.Groups.Node, min(h.node, uint32(p.Graph.Nodes()-1))), append(p.Groups.Channel, channel)
	}
	profiles := map[string]uint32{}
	for entity := range uint32(p.Graph.Entities()) {
		var members []byte
		relations, nodes := p.Graph.Edges(entity, false)
		for i, node := range nodes {
			if group, found := groupOf[hub{relations[i], node}]; found {
				members = append(members, byte(group))
			}
		}
		slices.Sort(members)
		members = slices.Compact(members)
		if _, known := profiles[string(members)]; !known {
			profiles[string(members)] = uint32(len(profiles))
			p.addProfile(members)
		}
		p.Groups.Profile = append(p.Groups.Profile, profiles[string(members)])
	}
}

// addProfile divides each relation's weight among the profile's groups of that relation.
func (p *Pool) addProfile(members []byte) {
	g := &p.Groups
	var peers [rank.MaxChannels]int
	for _, group := range members {
		peers[g.Channel[group]]++
	}
	for _, group := range members {
		g.Member = append(g.Member, uint32(group))
		g.Share = append(g.Share, byte(2*rank.WholeShare/(1+peers[g.Channel[group]])))
	}
	g.ProfileEnds = append(g.ProfileEnds, uint32(len(g.Member)))
}

// chooseHubs takes the largest hubs of the relations that sort most of the
// entities with texts into groups, as genre does and a cast list does not.
func (p *Pool) chooseHubs() []hub {
	members, known := map[hub]int{}, 0
	p.eachKnownEntity(func(hubs []hub) {
		known++
		for _, h := range hubs {
			members[h]++
		}
	})
	maps.DeleteFunc(members, func(_ hub, count int) bool { return count < max(minGroupMembers, known/100) || count > known*2/3 })
	covered, edges := map[uint32]int{}, map[uint32]int{}
	p.eachKnownEntity(func(hubs []hub) {
		for _, h := range hubs {
			if edges[h.relation]++; members[h] > 0 {
				covered[h.relation]++
			}
		}
	})
	maps.DeleteFunc(members, func(h hub, _ int) bool {
		return covered[h.relation] < known/2 || float64(covered[h.relation]) < float64(edges[h.relation])*Knob("cover", 0.8)
	})
	hubs := slices.SortedFunc(maps.Keys(members), func(a, b hub) int {
		return cmp.Or(cmp.Compare(members[b], members[a]), cmp.Compare(a.node, b.node), cmp.Compare(a.relation, b.relation))
	})
	hubs = hubs[:min(len(hubs), maxGroups)]
	slices.SortStableFunc(hubs, func(a, b hub) int { return cmp.Compare(a.relation, b.relation) })
	return hubs
}

func (p *Pool) eachKnownEntity(visit func([]hub)) {
	var hubs []hub
	for entity := range uint32(p.Graph.Entities()) {
		if len(p.Corpus.Texts[entity])+len(p.Corpus.Background[entity]) > 0 {
			hubs = hubs[:0]
			relations, nodes := p.Graph.Edges(entity, false)
			for i, node := range nodes {
				hubs = append(hubs, hub{relations[i], node})
			}
			visit(hubs)
		}
	}
}

// hubs finds the base's groups in the extended graph. One that has gone keeps its place, with no members.
func (b *Base) hubs() (hubs []hub) {
	for group, node := range b.Ranker.Groups.Node {
		channel := b.Ranker.Channels[b.Ranker.Groups.Channel[group]]
		hubs = append(hubs, hub{channel.Path[0].Relation(), b.Nodes[node]})
	}
	return hubs
}
