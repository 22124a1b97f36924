//go:build wasip1

package main

import (
	"unsafe"

	"example.com/takg/core/model"
	"example.com/takg/core/recommend"
)

// Each indexes the whole graph, so it is made on first use.
var (
	comparer    *model.Comparer
	recommender *recommend.Recommender
)

//go:wasmexport similar
func similarEntities() unsafe.Pointer {
	return answer(func() error {
		if comparer == nil {
			comparer = loaded.NewComparer()
		}
		query := readQuery()
		matches, err := comparer.Similar(request.Text(), query)
		if err == nil {
			reply.Value(matches)
		}
		return err
	})
}

//go:wasmexport recommend
func recommendEntities() unsafe.Pointer {
	return answer(func() error {
		if recommender == nil {
			recommender = recommend.New(loaded.Graph)
		}
		result, err := recommender.Recommend(recommend.Request{
			Liked: request.Texts(), Disliked: request.Texts(), Top: request.Int(), Reasons: request.Int(),
		})
		if err == nil {
			reply.Value(result)
		}
		return err
	})
}

//go:wasmexport neighbourhood
func neighbourhood() unsafe.Pointer {
	return answer(func() error {
		around, _ := loaded.Neighbourhood(request.Text(), request.Int())
		reply.Value(around)
		return nil
	})
}
