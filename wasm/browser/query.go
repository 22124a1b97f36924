//go:build wasip1

package main

import (
	"unsafe"

	"example.com/takg/core/query"
)

var (
	engine *query.Engine
	// JavaScript keeps each term's spelling once it has been sent, as a name or as an id.
	sentNames, sentIDs []bool
)

const unbound = -1

//go:wasmexport query
func queryGraph() unsafe.Pointer {
	return answer(func() error {
		if engine == nil {
			engine = query.New(loaded.Graph)
			sentNames, sentIDs = make([]bool, engine.Terms()), make([]bool, engine.Terms())
		}
		spell, sent := engine.Name, sentNames
		if request.Int() != 0 {
			spell, sent = engine.ID, sentIDs
		}
		engine.Effort = request.Int()
		result, err := engine.Ask(request.Text())
		if err == nil {
			writeHeading(result.Query)
			writeRows(result, spell, sent)
		}
		return err
	})
}

func writeHeading(q *query.Query) {
	reply.Int(engine.Terms())
	reply.Int(len(q.Columns))
	for _, column := range q.Columns {
		reply.Text(column)
	}
	reply.Bool(q.Counts())
	reply.Value(q.Unknown)
}

// writeRows sends each cell as a number. A term's spelling follows only the first time.
func writeRows(result query.Result, spell func(uint32) string, sent []bool) {
	rows, last := result.Len(), len(result.Columns)-1
	reply.Int(rows)
	for row := range rows {
		for column, cell := range result.Row(row) {
			switch {
			case column == last && result.Counts():
				reply.Float(float64(cell))
			case cell == query.Unbound:
				reply.Int(unbound)
			default:
				if reply.Int(int(cell)); !sent[cell] {
					sent[cell] = true
					reply.Text(spell(cell))
				}
			}
		}
	}
}
