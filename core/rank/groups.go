package rank

import (
	"errors"
	"iter"

	"example.com/takg/core/graph"
	"example.com/takg/core/pack"
)

// Groups are the nodes that many entities share, such as genres. A word can be
// linked to a group, and then counts for all its members, even those with no texts.
//
// An entity's set of groups is its profile. Profile 0 is empty, and each other is
// an earlier one plus one group, so all their scores take one addition each.
type Groups struct {
	Node    []uint32 // of each group
	Channel []byte   // of each group

	Profile []uint32 // of each entity
	Parent  []uint32 // of each profile
	Added   []byte   // the group that each profile adds to its parent
	Share   []byte   // how much of its groups' scores each profile takes, out of WholeShare
}

// Limits of groups.
const (
	MaxGroups  = 256
	WholeShare = 1 << shareBits
	shareBits  = 7
)

func (g *Groups) record() pack.Record {
	return pack.Record{
		pack.Named("node", pack.Uints(&g.Node)),
		pack.Named("channel", pack.Bytes(&g.Channel)),
		pack.Named("profile", pack.Uints(&g.Profile)),
		pack.Named("parent", pack.Pointers(&g.Parent)),
		pack.Named("added", pack.Bytes(&g.Added)),
		pack.Named("share", pack.Bytes(&g.Share)),
	}
}

// Of yields an entity's groups.
func (g *Groups) Of(entity uint32) iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for profile := g.Profile[entity]; profile != 0 && yield(g.Added[profile]); profile = g.Parent[profile] {
		}
	}
}

// ShareOf returns how much of its groups' scores an entity takes.
func (g *Groups) ShareOf(entity uint32) float32 {
	return float32(g.Share[g.Profile[entity]]) / WholeShare
}

// A profileScore is the sum of a profile's groups, and the share of it that counts.
type profileScore struct{ sum, counted int32 }

func (g *Groups) sumProfiles(profiles []profileScore, groups *[MaxGroups]int32) {
	parents, added, shares := g.Parent[:len(profiles)], g.Added[:len(profiles)], g.Share[:len(profiles)]
	for i := 1; i < len(profiles); i++ {
		sum := profiles[parents[i]].sum + groups[added[i]]
		profiles[i] = profileScore{sum, int32(int64(sum) * int64(shares[i]) >> shareBits)}
	}
}

func (g *Groups) check(in *graph.Graph, channels []Channel) error {
	profiles := len(g.Parent)
	sound := len(g.Node) <= MaxGroups && len(g.Channel) == len(g.Node) && len(g.Profile) == in.Entities() &&
		profiles > 0 && len(g.Added) == profiles && len(g.Share) == profiles &&
		pack.Below(g.Node, in.Nodes()) && pack.Below(g.Channel, len(channels)) &&
		pack.Below(g.Profile, profiles) && pack.Below(g.Added[1:], len(g.Node))
	for profile := 1; sound && profile < profiles; profile++ {
		sound = int(g.Parent[profile]) < profile
	}
	for _, channel := range g.Channel {
		sound = sound && channels[channel].Kind == Shared
	}
	if !sound {
		return errors.New("the groups' columns disagree")
	}
	return nil
}
