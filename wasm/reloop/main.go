// Command reloop speeds up a wasm module that Go has compiled, by giving its
// functions real loops and branches. It rewrites the file that it is given.
//
// A goroutine must be able to resume in the middle of a function, and wasm has
// no goto. So Go cuts a function into segments, puts them all in one loop, and
// opens that loop with a br_table on a program counter. Every branch sets the
// counter and goes back to the table. That is an indirect jump for each `if`,
// and it hides the true loops from the engine's register allocator.
//
// reloop reads the segments (function.go), nests them in their true loops
// (order.go), and writes them with direct branches (emit.go). The counter
// remains for resuming, and for any jump into the middle of a loop. A function
// of any other shape is left as it is.
package main

import (
	"fmt"
	"os"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "reloop:", err)
		os.Exit(1)
	}
}

func run(paths []string) error {
	for _, path := range paths {
		module, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := os.WriteFile(path, rewriteModule(module), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func rewriteModule(module []byte) []byte {
	in := reader{module}
	out := append([]byte(nil), in.bytes(headerSize)...)
	for len(in.rest) > 0 {
		id, section := in.bytes(1)[0], in.bytes(in.number())
		if id == codeSection {
			section = rewriteCode(section)
		}
		out = appendSized(append(out, id), section)
	}
	return out
}

func rewriteCode(section []byte) []byte {
	in := reader{section}
	count := in.number()
	out := appendNumber(nil, count)
	for range count {
		body := in.bytes(in.number())
		if f, understood := parseFunction(body); understood {
			body = emit(f, nest(f.segments))
		}
		out = appendSized(out, body)
	}
	return out
}
