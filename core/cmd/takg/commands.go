package main

import "github.com/alecthomas/kong"

type globalFlags struct {
	Version kong.VersionFlag `help:"Print the version, and the newest model format that it reads."`
	HelpAll helpAllFlag      `help:"Show every command or flag."`
}

// commandsFor returns the command of a name, or all of them if there is none. Reading
// every command's flags would take longer than a prediction does.
func commandsFor(name string) (all []kong.Option) {
	for _, command := range []struct {
		name, help string
		flags      any
		tag        string
	}{
		{"train", "Learn a model from tables.", &trainCommand{}, ""},
		{"predict", "Say which entity a text is about, and why.", &predictCommand{}, ""},
		{"estimate", "Estimate an entity's numbers from texts and facts, and say why. With --input or --entities, estimate each row of a table.", &estimateCommand{}, ""},
		{"eval", "Measure accuracy, beside a bag-of-words baseline.", &evalCommand{}, ""},
		{"inspect", "Show what a model holds and has learned.", &inspectCommand{}, ""},
		{"add", "Add or change entities and facts, or correct answers with --texts, without training again.", &addCommand{}, ""},
		{"features", "Print the features of texts in LIBSVM format, for another learner.", &featuresCommand{}, ""},
		{"query", "Ask a model's graph, or whole graph files, a question in ESPARQL.", &queryCommand{}, ""},
		{"recommend", "Rank entities for someone, from a few likes or a table of ratings, and say why.", &recommendCommand{}, ""},
		{"similar", "Find the entities, texts or pairs that are like one, and why.", &similarCommand{}, ""},
		{"cluster", "Group texts by subject, and name the groups.", &clusterCommand{}, ""},
		{"serve", "Serve the page and the HTTP API.", &serveCommand{}, ""},
		{"export", "Write a static site or a Cloudflare Worker.", &exportCommands{}, ""},
		{"licences", "Print the licence notices of the code that takg bundles.", &licencesCommand{}, `aliases:"licenses"`},
	} {
		option := kong.DynamicCommand(command.name, command.help, "", command.flags, command.tag)
		if command.name == name {
			return []kong.Option{option}
		}
		all = append(all, option)
	}
	return all
}
