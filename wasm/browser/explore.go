//go:build wasip1

package main

import (
	"unsafe"

	"example.com/takg/core/model"
	"example.com/takg/core/recommend"
)

// Each indexes the whole graph, so it is made on first use.
var (
	searcher    *model.Searcher
	comparer    *model.Comparer
	recommender *recommend.Recommender
)

//go:wasmexport search
func search() unsafe.Pointer {
	return answer(func() error {
		if searcher == nil {
			searcher = loaded.NewSearcher()
		}
		found := searcher.Search(request.Text(), request.Int())
		reply.Int(len(found))
		for _, f := range found {
			reply.Entity(f.Entity, f.ID, f.Name)
		}
		return nil
	})
}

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
		find := loaded.Neighbourhood
		if byName := request.Int() != 0; byName {
			find = loaded.NeighbourhoodOfName
		}
		around, _ := find(request.Text(), request.Int())
		reply.Value(around)
		return nil
	})
}
