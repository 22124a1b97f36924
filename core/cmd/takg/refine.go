package main

import (
	"cmp"

	"example.com/takg/core"
)

// refineFlags choose the steps that fit the graph to its task.
type refineFlags struct {
	TaskAware bool   `group:"Refining the graph" help:"The thesis's whole loop: --trim, --name-parts and --discover contexts."`
	Trim      bool   `group:"Refining the graph" help:"Hide from the learner the relations and names that do not tell entities apart."`
	NameParts bool   `group:"Refining the graph" help:"Match parts of names, such as surnames. The ranker always does."`
	Expand    string `group:"Refining the graph" placeholder:"HOW" help:"Add names that are used like known ones (para-rw, para-sg) or near them (syn-rw, syn-sg)."`
	Discover  string `group:"Refining the graph" placeholder:"HOW" help:"Infer missing edges from the texts, by contexts or by embedding."`

	NewNames             int     `group:"Refining the graph" placeholder:"N" help:"The most names that --expand adds (default 10000)."`
	Rounds               int     `group:"Refining the graph" placeholder:"N" help:"The most times to expand and trim (default 3)."`
	MinRelationAwareness float64 `group:"Refining the graph" placeholder:"X" help:"Trim the relations that are no more aware (default 0.135)."`
	MinNameAwareness     float64 `group:"Refining the graph" placeholder:"X" help:"Trim the names that are no more aware (default 0.05)."`
	MinProbability       float64 `group:"Refining the graph" placeholder:"X" help:"Discover only likelier edges (default 0.5, or 0.1 by embedding)."`
}

func (f *refineFlags) refineOptions() core.RefineOptions {
	options := core.RefineOptions{
		Trim: f.Trim, NameParts: f.NameParts, Expand: f.Expand, Discover: f.Discover, NewNames: f.NewNames, Rounds: f.Rounds,
		MinRelationAwareness: f.MinRelationAwareness, MinNameAwareness: f.MinNameAwareness, MinProbability: f.MinProbability,
	}
	if f.TaskAware {
		options.Trim, options.NameParts, options.Discover = true, true, cmp.Or(f.Discover, "contexts")
	}
	return options
}
