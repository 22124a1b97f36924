package query

import "slices"

// A rowSet holds distinct rows of one width, in the order in which they came.
type rowSet struct {
	width, rows int
	cells       []uint32
	slots       []uint32 // an open hash table of row numbers, counted from 1
}

func (r *rowSet) len() int { return r.rows }

func (r *rowSet) row(i int) []uint32 { return r.cells[i*r.width:][:r.width] }

func (r *rowSet) reset(width int) {
	r.width, r.rows, r.cells = width, 0, r.cells[:0]
	r.resize(64)
}

func (r *rowSet) resize(slots int) {
	r.slots = slices.Grow(r.slots[:0], slots)[:slots]
	clear(r.slots)
	for i := range r.rows {
		*r.slot(r.row(i)) = uint32(i + 1)
	}
}

// slot finds the slot that holds a row, or else the empty one where it belongs.
func (r *rowSet) slot(row []uint32) *uint32 {
	var hash uint64
	for _, cell := range row {
		hash = (hash ^ hash>>32 ^ uint64(cell)) * 0x9e3779b97f4a7c15
	}
	for at := hash >> 32; ; at++ {
		slot := &r.slots[at&uint64(len(r.slots)-1)]
		if *slot == 0 || slices.Equal(r.row(int(*slot-1)), row) {
			return slot
		}
	}
}

func (r *rowSet) add(row []uint32) (index int, isNew bool) {
	slot := r.slot(row)
	if *slot != 0 {
		return int(*slot - 1), false
	}
	r.cells, r.rows = append(r.cells, row...), r.rows+1
	if *slot = uint32(r.rows); 2*r.rows > len(r.slots) {
		r.resize(4 * len(r.slots))
	}
	return r.rows - 1, true
}

// count groups the answers of a query by the cells that are not counted,
// and returns each group followed by its size, the largest first.
func (q *Query) count(answers *rowSet) (cells []uint32) {
	var groups rowSet
	groups.reset(answers.width - q.counted)
	var sizes []uint32
	if groups.width == 0 { // even no answers have a count
		groups.add(nil)
		sizes = []uint32{0}
	}
	for i := range answers.len() {
		row := answers.row(i)
		group, isNew := groups.add(row[:groups.width])
		if isNew {
			sizes = append(sizes, 0)
		}
		if q.countsAll || row[groups.width] != Unbound {
			sizes[group]++
		}
	}
	order := make([]uint64, len(sizes))
	for group, size := range sizes {
		order[group] = uint64(^size)<<32 | uint64(group)
	}
	slices.Sort(order)
	for _, key := range order[:min(len(order), q.limit)] {
		group := int(uint32(key))
		cells = append(append(cells, groups.row(group)...), sizes[group])
	}
	return cells
}
