// Command takg trains models that tell which thing in a catalogue a text is
// about, and asks them questions.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"example.com/takg/core/model"
)

const version = "0.1.0"

type commands struct {
	Version kong.VersionFlag `help:"Print the version, and the newest model format that it reads."`

	Train     trainCommand     `cmd:"" help:"Learn a model from tables."`
	Predict   predictCommand   `cmd:"" help:"Say which entity a text is about, and why."`
	Estimates estimateCommands `embed:""`
	Eval      evalCommand      `cmd:"" help:"Measure accuracy, beside a bag-of-words baseline."`
	Inspect   inspectCommand   `cmd:"" help:"Show what a model holds and has learned."`
	Add       addCommand       `cmd:"" help:"Add or change entities and facts, without the texts and without training."`
	Features  featuresCommand  `cmd:"" help:"Print the features of texts in LIBSVM format, for another learner."`
	Queries   queryCommands    `embed:""`
	Networks  networkCommands  `embed:""`
	Web       webCommands      `embed:""`
}

// A console is where a command reads and writes. Results go to out; progress and reports go to err.
type console struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	if os.Getenv("GOGC") == "" {
		// Training's memory is a few large arrays without pointers, which are cheap to collect often.
		debug.SetGCPercent(50)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once
	if err := run(ctx, os.Args[1:], &console{os.Stdin, os.Stdout, os.Stderr}); err != nil {
		if errors.Is(err, context.Canceled) {
			err = errors.New("interrupted")
		}
		fmt.Fprintln(os.Stderr, "takg:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, c *console) error {
	parser, err := kong.New(&commands{},
		kong.Name("takg"),
		kong.Description("Tells which thing in a catalogue a text is about, estimates a number for it, and shows why."),
		kong.Vars{"version": fmt.Sprintf("takg %s, model format %d", version, model.Version)},
		kong.Writers(c.out, c.err), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(c))
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	} else if args[0] == "help" {
		args = slices.Concat(args[1:], []string{"--help"})
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see takg --help)", err)
	}
	return command.Run()
}
