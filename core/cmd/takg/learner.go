package main

import "example.com/takg/core"

// learnerFlags choose a learner other than the ranker, and its features.
type learnerFlags struct {
	Learner  string   `group:"Other learners" placeholder:"NAME" help:"ranker (the default), or one with a weight for each feature and entity: logistic (L1), probit (Bayesian) or bayes (naive)."`
	Features string   `group:"Other learners" placeholder:"KIND" help:"words; ef, the nodes that a text names; expf, the paths to them; caef or caexpf, those with their contexts. The default is caef for logistic, and otherwise words."`
	Feature  []string `group:"Other learners" placeholder:"QUERY" sep:"none" help:"Also use each answer about ?e, a thing that a text mentions, as in 'select ?c where { ?e type subClass* ?c }'. Alone, it chooses probit."`
	Lengths  []int    `group:"Other learners" placeholder:"N" help:"How many words a context may have, both sides together (default 0,1)."`
	Window   int      `group:"Other learners" placeholder:"N" help:"How many words from a name its context may reach (default 12)."`
	NGrams   int      `group:"Other learners" name:"ngrams" placeholder:"N" help:"Also use runs of up to this many words."`
	Cost     float64  `group:"Other learners" placeholder:"C" help:"The weight of the loss against the L1 penalty (default 2)."`
}

func (f *learnerFlags) classifierOptions() core.ClassifierOptions {
	return core.ClassifierOptions{Learner: f.Learner, Features: f.Features, Lengths: f.Lengths, Window: f.Window, NGrams: f.NGrams, Cost: f.Cost, Queries: f.Feature}
}
