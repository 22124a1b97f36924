// Package site holds the web page. It serves the page for a model, or writes
// the two to a folder that any static host can serve.
package site

import (
	"embed"
	"errors"
	"io/fs"

	"example.com/takg/site/folder"
)

// ErrNotBuilt means that the program was compiled before the page was.
var ErrNotBuilt = errors.New("this takg was built without its web page; run `make build` and use bin/takg")

// The page's entry points. Everything else is in a folder named after its contents.
const (
	modelFile         = "model.takg"
	indexFile         = "index.html"
	serviceWorkerFile = "sw.js"
)

//go:embed all:dist
var embedded embed.FS

// Export writes the page and a gzipped model into dir. It replaces an earlier
// export, and leaves every other file alone.
func Export(dir string, model []byte) error {
	files, err := siteFiles(embedded, model)
	if err != nil {
		return err
	}
	return folder.Write(dir, files)
}

// siteFiles lists a file before any that refers to it, so that a site works
// while it is being written over.
func siteFiles(built fs.FS, model []byte) ([]folder.File, error) {
	if _, err := fs.Stat(built, "dist/"+indexFile); err != nil {
		return nil, ErrNotBuilt
	}
	assets, err := fs.Glob(built, "dist/*/*")
	if err != nil {
		return nil, err
	}
	files := []folder.File{{Name: modelFile, Data: model}}
	for _, path := range append(assets, "dist/"+indexFile, "dist/"+serviceWorkerFile) {
		data, err := fs.ReadFile(built, path)
		if err != nil {
			return nil, err
		}
		files = append(files, folder.File{Name: path[len("dist/"):], Data: data})
	}
	return files, nil
}
