//go:build wasip1

// Command browser is the wasm module of the JavaScript package. An instance
// holds one model. JavaScript writes a request, calls a verb, and reads the
// reply at the address that the verb returns.
//
// To add a verb, export a function that calls answer, and call it from
// jsbridge/src/model.ts.
package main

import (
	"unsafe"

	"example.com/takg/internal/runtime/code"
	"example.com/takg/wasm/wire"
)

var (
	inbox   [8 << 20]byte // costs no memory until it is written to
	request wire.Request
	reply   wire.Reply
)

// The exports, listed because a linter cannot see that JavaScript calls them.
var _ = []any{protocol, inboxAddress, inboxSize, reserve, open, save, teach, entity, search, predict, estimateTargets, queryGraph, similarEntities, recommendEntities, neighbourhood}

func main() {}

// protocol changes whenever a request or a reply does, so that a script never
// talks to a module cached from another release.
//
//go:wasmexport protocol
func protocol() int32 { return 5 }

//go:wasmexport inbox
func inboxAddress() unsafe.Pointer { return unsafe.Pointer(&inbox) }

//go:wasmexport inboxSize
func inboxSize() int32 { return int32(len(inbox)) }

// answer runs a verb, which must write nothing if it fails. The reply opens with
// the address of its bytes and an error's code, which is blank on success. A
// message follows any other code.
func answer(verb func() error) unsafe.Pointer {
	tendCollector()
	request = inbox[:]
	begin("")
	if err := verb(); err != nil {
		begin(code.Of(err))
		reply.Text(err.Error())
	}
	reply.Words[0] = float64(uintptr(unsafe.Pointer(unsafe.SliceData(reply.Bytes))))
	return unsafe.Pointer(unsafe.SliceData(reply.Words))
}

func begin(errorCode string) {
	reply.Reset()
	reply.Int(0)
	reply.Text(errorCode)
}
