package rank

import (
	"errors"

	"example.com/takg/core/graph"
	"example.com/takg/core/pack"
)

// Groups are the nodes that many entities share, such as genres. A word can be
// linked to a group, and then counts for all its members, even those with no
// texts. Entities that belong to the same groups have the same profile, so the
// groups' scores are added up once for each profile.
type Groups struct {
	Node    []uint32 // of each group
	Channel []byte   // of each group

	Profile     []uint32  // of each entity
	ProfileEnds pack.Ends // into Member and Share
	Member      []uint32  // a group
	Share       []byte    // how much of the group's score counts, out of WholeShare
}

// WholeShare is the share of a group whose score counts in full.
const WholeShare = 1 << shareBits

const shareBits = 7

func (g *Groups) record() pack.Record {
	return pack.Record{
		pack.Named("node", pack.Uints(&g.Node)),
		pack.Named("channel", pack.Bytes(&g.Channel)),
		pack.Named("profile", pack.Novelties(&g.Profile)),
		pack.Named("memberCounts", pack.Lengths(&g.ProfileEnds)),
		pack.Named("member", pack.Uints(&g.Member)),
		pack.Named("share", pack.Bytes(&g.Share)),
	}
}

// Of returns an entity's groups, and its share in each.
func (g *Groups) Of(entity uint32) (groups []uint32, shares []byte) {
	start, end := g.ProfileEnds.Span(g.Profile[entity])
	return g.Member[start:end], g.Share[start:end]
}

// sumProfiles sets each profile's score from the groups' scores.
func (g *Groups) sumProfiles(profiles, groups []int32) {
	members, shares := g.Member, g.Share[:len(g.Member)]
	at := 0
	for profile, end := range g.ProfileEnds {
		var sum int64
		for ; at < int(end); at++ {
			sum += int64(groups[members[at]]) * int64(shares[at])
		}
		profiles[profile] = int32(sum >> shareBits)
	}
}

func (g *Groups) check(in *graph.Graph, channels []Channel) error {
	members := g.ProfileEnds.Total()
	if len(g.Channel) != len(g.Node) || len(g.Profile) != in.Entities() || len(g.Member) != members || len(g.Share) != members ||
		!pack.Below(g.Node, in.Nodes()) || !pack.Below(g.Channel, len(channels)) ||
		!pack.Below(g.Profile, len(g.ProfileEnds)) || !pack.Below(g.Member, len(g.Node)) {
		return errors.New("the groups' columns disagree")
	}
	return nil
}
