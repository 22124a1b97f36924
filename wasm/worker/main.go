//go:build js

// Command worker is the wasm module of the Cloudflare Worker. It starts once,
// and answers every request that its isolate gets. wasm/cloudflare/src starts it.
package main

import (
	"strings"
	"syscall/js"

	"github.com/syumai/workers"

	"example.com/takg/core/api"
	"example.com/takg/core/model"
)

func main() {
	context := js.Global().Get("context")
	m, err := model.Read(bytesOf(context.Get("model")))
	if err != nil {
		panic(err)
	}
	origins, err := api.ParseOrigins(strings.Fields(context.Get("origins").String()))
	if err != nil {
		panic(err)
	}
	context.Get("binding").Set("maxBody", api.MaxBody)
	workers.Serve(buffered{api.NewHandler(m, origins)})
}
