//go:build js

package main

import (
	"bytes"
	"io"
	"net/http"
	"syscall/js"
)

var uint8Array = js.Global().Get("Uint8Array")

// buffered passes whole bodies between JavaScript and a handler. The library's
// own streams would end the program after one response, and would make a
// request wait on JavaScript while others share the instance.
type buffered struct{ handler http.Handler }

func (b buffered) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := r.Body.(interface{ GetRawJSBody() js.Value }).GetRawJSBody()
	r.Body = io.NopCloser(bytes.NewReader(bytesOf(body)))
	response := responseBuffer{ResponseWriter: w}
	b.handler.ServeHTTP(&response, r)

	array := uint8Array.New(len(response.body))
	js.CopyBytesToJS(array, response.body)
	w.(interface{ WriteRawJSBody(js.Value) }).WriteRawJSBody(array)
}

type responseBuffer struct {
	http.ResponseWriter
	body []byte
}

func (r *responseBuffer) Write(data []byte) (int, error) {
	r.body = append(r.body, data...)
	return len(data), nil
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
