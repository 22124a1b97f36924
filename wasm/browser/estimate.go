//go:build wasip1

package main

import (
	"slices"
	"unsafe"

	"example.com/takg/core/estimate"
	"example.com/takg/wasm/wire"
)

//go:wasmexport estimate
func estimateTargets() unsafe.Pointer {
	return answer(func() error {
		result, err := session.Estimate(estimate.Request{
			Texts: request.Texts(), Entity: request.Text(), Facts: wire.Map(&request, (*wire.Request).Text),
		})
		if err == nil {
			writeEstimation(result)
		}
		return err
	})
}

// writeEstimation sends the evidence apart, because there is too much of it for reflection.
func writeEstimation(result *estimate.Result) {
	outline := *result
	outline.Estimates = slices.Clone(result.Estimates)
	for i := range outline.Estimates {
		outline.Estimates[i].Evidence = nil
	}
	reply.Value(outline)
	for i := range result.Estimates {
		writeTerms(result.Estimates[i].Evidence)
	}
}

func writeTerms(terms []estimate.Evidence) {
	reply.Int(len(terms))
	for i := range terms {
		if e := &terms[i]; reply.Bool(e.Passage != nil) {
			reply.Int(e.Doc)
			writeMention(e.Start, e.End, e.Text, e.Left, e.Right, e.Path, e.Weight)
		} else {
			reply.Text(e.Fact)
			reply.Text(e.Value)
			reply.Float(e.Weight)
		}
	}
}
