// Package cloudflare writes a Cloudflare Worker that serves a model's HTTP API.
package cloudflare

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"example.com/takg/core/api"
	"example.com/takg/core/model"
	"example.com/takg/site/folder"
)

// ErrNotBuilt means that the program was compiled before the Worker was.
var ErrNotBuilt = errors.New("this takg was built without its Worker; run `make build` and use bin/takg")

// MaxModel is the most bytes that a Worker's model may have once inflated. A
// Worker has 128 MB, and holds the bundled model, Go's copy of it, and its indexes.
const MaxModel = 20 << 20

// compatibilityDate fixes the behaviour of Cloudflare's runtime at the one that is tested.
const compatibilityDate = "2026-04-01"

//go:embed all:dist
var built embed.FS

var validName = regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$`)

// Options are a Worker's settings.
type Options struct {
	Name    string // as Cloudflare knows the Worker
	Origins api.Origins
}

// Export writes a folder that `wrangler deploy` accepts. It replaces an earlier
// export, and leaves every other file alone.
func Export(dir string, m *model.Model, options Options) error {
	if !validName.MatchString(options.Name) {
		return fmt.Errorf("%q cannot name a Worker; use up to 63 lower-case letters, digits and inner dashes", options.Name)
	}
	// Wrangler compresses the upload, and an inflated model spares each start the work.
	inflated, err := m.Marshal()
	if err != nil {
		return err
	}
	if len(inflated) > MaxModel {
		return fmt.Errorf("the model inflates to %d MiB, and a Worker has memory for %d; train with a lower --max-size", len(inflated)>>20+1, MaxModel>>20)
	}
	files := []folder.File{{Name: "model.bin", Data: inflated}}
	for _, name := range []string{"takg.wasm", "worker.js"} {
		data, err := built.ReadFile("dist/" + name)
		if err != nil {
			return ErrNotBuilt
		}
		files = append(files, folder.File{Name: name, Data: data})
	}
	config, err := json.MarshalIndent(options.config(), "", "  ")
	if err != nil {
		return err
	}
	return folder.Write(dir, append(files, folder.File{Name: "wrangler.json", Data: append(config, '\n')}))
}

func (o Options) config() map[string]any {
	return map[string]any{
		"name":               o.Name,
		"main":               "worker.js",
		"compatibility_date": compatibilityDate,
		"vars":               map[string]string{"ALLOWED_ORIGINS": strings.Join(o.Origins, " ")},
		"observability":      map[string]bool{"enabled": false},
		"send_metrics":       false,
	}
}
