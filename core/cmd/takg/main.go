// Command takg trains models that tell which thing in a catalogue a text is
// about, and asks them questions.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"example.com/takg/core/model"
	"example.com/takg/internal/atomicfile"
)

const version = "0.1.0"

// interruptGrace is how long a command has to stop by itself, before the program ends regardless.
const interruptGrace = 500 * time.Millisecond

var errInterrupted = errors.New("interrupted")

func main() {
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	ended := make(chan error, 2)
	context.AfterFunc(ctx, func() {
		stop() // a second interrupt ends the program at once
		grace := time.After(interruptGrace)
		atomicfile.Halt()
		<-grace
		ended <- errInterrupted
	})
	go func() { ended <- run(ctx, os.Args[1:], &console{os.Stdin, os.Stdout, os.Stderr}) }()
	if err := <-ended; err != nil {
		if errors.Is(err, context.Canceled) {
			err = errInterrupted
		}
		fmt.Fprintln(os.Stderr, "takg:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, c *console) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	out := &watchedWriter{out: c.out, cancel: cancel}
	if err := dispatch(ctx, args, &console{c.in, out, flagWriter{c.err}}); err != nil || out.err != nil {
		return flagError{cmp.Or(out.err, err)}
	}
	return nil
}

func dispatch(ctx context.Context, args []string, c *console) error {
	if len(args) == 0 {
		args = []string{"--help"}
	} else if args[0] == "help" {
		args = slices.Concat(args[1:], []string{"--help"})
	}
	answered := false // by a flag such as --help
	parser, err := kong.New(&globalFlags{}, append(commandsFor(args[0]),
		kong.Name("takg"),
		kong.Description("Tells which thing in a catalogue a text is about, estimates a number for it, and shows why."),
		kong.Vars{"version": fmt.Sprintf("takg %s, model format %d", version, model.Version)},
		kong.Writers(c.out, c.err), kong.ConfigureHelp(helpOptions), kong.Help(printHelp),
		kong.Exit(func(int) { answered = true }),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(c))...)
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if answered {
		return nil
	} else if err != nil {
		return fmt.Errorf("%w (see takg --help)", err)
	}
	if err := checkOutputs(command); err != nil {
		return err
	}
	return command.Run()
}
