package graph

// Self is the relation between an entity and its own name.
const Self = "self"

// A Hop is one step of a path as it is shown to a reader.
type Hop struct {
	Relation string `json:"relation"`
	To       string `json:"to"`
}
