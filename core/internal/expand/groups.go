package expand

import (
	"cmp"
	"maps"
	"slices"

	"example.com/takg/core/graph"
	"example.com/takg/core/rank"
)

const (
	maxGroups       = 64
	minGroupMembers = 8
	manyEntities    = 500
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
	g := &p.Groups
	g.Parent, g.Added, g.Share = []uint32{0}, []byte{0}, []byte{0}
	children := map[[2]uint32]uint32{}
	for entity := range uint32(p.Graph.Entities()) {
		var members []uint32
		relations, nodes := p.Graph.Edges(entity, false)
		for i, node := range nodes {
			if group, found := groupOf[hub{relations[i], node}]; found {
				members = append(members, group)
			}
		}
		slices.Sort(members)
		var profile uint32
		for i, group := range slices.Compact(members) {
			step := [2]uint32{profile, group}
			if profile = children[step]; profile == 0 {
				profile = uint32(len(g.Parent))
				children[step] = profile
				// An entity in many groups is not the likelier for it.
				g.Parent, g.Added, g.Share = append(g.Parent, step[0]), append(g.Added, byte(group)), append(g.Share, byte(4*rank.WholeShare/(4+i)))
			}
		}
		g.Profile = append(g.Profile, profile)
	}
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
		return covered[h.relation] < known/2 || covered[h.relation] < edges[h.relation]*4/5
	})
	if known > manyEntities {
		keepFinestRelation(members)
	}
	hubs := slices.SortedFunc(maps.Keys(members), func(a, b hub) int {
		return cmp.Or(cmp.Compare(members[b], members[a]), cmp.Compare(a.node, b.node), cmp.Compare(a.relation, b.relation))
	})
	hubs = hubs[:min(len(hubs), maxGroups)]
	slices.SortStableFunc(hubs, func(a, b hub) int { return cmp.Compare(a.relation, b.relation) })
	return hubs
}

// keepFinestRelation keeps the hubs of the relation that has the most. A second relation
// multiplies the profiles, which every prediction adds up, and tells little more.
func keepFinestRelation(members map[hub]int) {
	hubs, most := map[uint32]int{}, 0
	for h := range members {
		hubs[h.relation]++
		most = max(most, hubs[h.relation])
	}
	maps.DeleteFunc(members, func(h hub, _ int) bool { return hubs[h.relation] < most })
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
