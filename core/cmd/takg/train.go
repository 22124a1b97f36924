package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"example.com/takg/core"
	"example.com/takg/core/model"
)

// trainingFlags say how a model is learned.
type trainingFlags struct {
	inputFlags
	targetFlags
	learnerFlags
	refineFlags
	Show       []string `group:"Training" placeholder:"COLUMN" help:"Entity columns to show beside a name, such as the year."`
	About      string   `group:"Training" placeholder:"FILE" help:"A JSON file with the page's title, nouns, notes and examples."`
	MaxSize    byteSize `group:"Training" placeholder:"SIZE" help:"Trim the links that help least until the file fits, such as 3.5MB."`
	MinTexts   int      `group:"Training" placeholder:"N" default:"3" help:"Hold no word that is in fewer texts and nowhere else in the input (default ${default})."`
	NoPaths    bool     `group:"Training" help:"Leave out the graph's paths, to measure what they add."`
	NoContexts bool     `group:"Training" help:"Leave out the words around a name, to measure what they add."`
}

func (f *trainingFlags) options(p *progress) (core.TrainOptions, error) {
	options := core.TrainOptions{
		Show: f.Show, MaxSize: int(f.MaxSize), MinTexts: max(f.MinTexts, 1),
		NoPaths: f.NoPaths, NoContexts: f.NoContexts, Progress: p.show, Estimate: f.estimateOptions(),
		Classifier: f.classifierOptions(), Refine: f.refineOptions(),
	}
	if f.About == "" {
		return options, nil
	}
	about, err := os.ReadFile(f.About)
	if err != nil {
		return options, err
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(about, []byte("\uFEFF"))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&options.About); err != nil {
		return options, fmt.Errorf("%s: %w", f.About, err)
	}
	return options, nil
}

type byteSize int

func (s *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size == 0 || size > 1<<40 {
		return fmt.Errorf("%q is not a size such as 800KB or 3.5MB", text)
	}
	*s = byteSize(size)
	return nil
}

// outputFlag names the model file to write.
type outputFlag struct {
	Output string `short:"o" required:"" placeholder:"FILE" help:"Where to write the model."`
}

// check finds out before the work, and not after it, that the model has no place to go.
func (f *outputFlag) check(in core.Inputs) error {
	if folder, err := os.Stat(filepath.Dir(f.Output)); err != nil || !folder.IsDir() {
		return fmt.Errorf("%s: there is no folder %s", f.Output, filepath.Dir(f.Output))
	}
	existing, err := os.Stat(f.Output)
	if err != nil {
		return nil //nolint:nilerr // there is nothing to overwrite
	}
	if !existing.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file; name the model file to write", f.Output)
	}
	for _, path := range slices.Concat(in.Entities, in.Texts, in.Background, in.Graphs, []string{in.Links}) {
		if input, err := os.Stat(path); err == nil && os.SameFile(input, existing) {
			return fmt.Errorf("%s is an input; write the model somewhere else", f.Output)
		}
	}
	return nil
}

func (f *outputFlag) save(c *console, m *model.Model) error {
	if err := core.Save(f.Output, m); err != nil {
		return err
	}
	written, err := os.Stat(f.Output)
	if err == nil {
		fmt.Fprintf(c.err, "Wrote %s (%s).\n", f.Output, humanize.Bytes(uint64(written.Size())))
	}
	return err
}

type trainCommand struct {
	outputFlag
	trainingFlags
}

func (t *trainCommand) Run(ctx context.Context, c *console) error {
	p := newProgress(c.err)
	options, err := t.options(p)
	if err = cmp.Or(err, t.check(t.inputs())); err != nil {
		return err
	}
	m, report, err := core.Train(ctx, t.inputs(), options)
	p.clear()
	if err != nil {
		return err
	}
	fmt.Fprint(c.err, report)
	return t.save(c, m)
}
