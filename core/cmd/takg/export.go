package main

import (
	"fmt"

	"example.com/takg/core/api"
	"example.com/takg/site"
	"example.com/takg/wasm/cloudflare"
)

type exportCommands struct {
	Site   exportSiteCommand   `cmd:"" help:"Write the page and a model as a static site that works offline."`
	Worker exportWorkerCommand `cmd:"" help:"Write the HTTP API and a model as a Cloudflare Worker."`
}

// exportTarget is what every export takes.
type exportTarget struct {
	modelFlag
	Dir string `arg:"" help:"The folder to write. An earlier export there is replaced."`
}

type exportSiteCommand struct{ exportTarget }

func (e *exportSiteCommand) Run(c *console) error {
	_, file, err := e.openFile()
	if err != nil {
		return err
	}
	if err := site.Export(e.Dir, file); err != nil {
		return err
	}
	fmt.Fprintf(c.err, "Wrote %s. Put it on any static host.\n", e.Dir)
	return nil
}

type exportWorkerCommand struct {
	exportTarget
	Name string `default:"takg" help:"The Worker's name at Cloudflare."`
	originFlag
}

func (e *exportWorkerCommand) Run(c *console) error {
	origins, err := api.ParseOrigins(e.AllowOrigin)
	if err != nil {
		return err
	}
	m, err := e.open()
	if err != nil {
		return err
	}
	if err := cloudflare.Export(e.Dir, m, cloudflare.Options{Name: e.Name, Origins: origins}); err != nil {
		return err
	}
	fmt.Fprintf(c.err, "Wrote %s. Run `npx wrangler deploy` there.\n", e.Dir)
	return nil
}
