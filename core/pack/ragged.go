package pack

import "math"

// Ends divides a flat column into consecutive lists: item i is where list i ends.
type Ends []uint32

// Span returns where list i starts and ends.
func (e Ends) Span(i uint32) (start, end uint32) {
	if i > 0 {
		start = e[i-1]
	}
	return start, e[i]
}

// Total is the length of the column that the lists cover.
func (e Ends) Total() int {
	if len(e) == 0 {
		return 0
	}
	return int(e[len(e)-1])
}

// Lengths stores Ends as the length of each list, so they never decrease once read.
func Lengths(target *Ends) Value {
	return column(
		func() []byte {
			return appendVarints(*target, func(i int) uint32 {
				start, end := target.Span(uint32(i))
				return end - start
			})
		},
		func(stored []byte) (err error) {
			*target, err = readVarints(stored)
			var end uint64
			for i, length := range *target {
				end += uint64(length)
				(*target)[i] = uint32(end)
			}
			if end > math.MaxInt32 {
				return errColumn
			}
			return err
		})
}

// Strings is a column of strings in one buffer.
type Strings struct {
	data []byte
	ends Ends
}

// Len is the number of strings.
func (s *Strings) Len() int { return len(s.ends) }

// At returns string i without copying it.
func (s *Strings) At(i uint32) string {
	start, end := s.ends.Span(i)
	return View(s.data[start:end])
}

// Append adds a string and returns its index.
func (s *Strings) Append(value string) uint32 {
	s.data = append(s.data, value...)
	s.ends = append(s.ends, uint32(len(s.data)))
	return uint32(len(s.ends) - 1)
}

// Texts stores a column of strings, read in place.
func Texts(target *Strings) Value {
	record := Record{Named("bytes", Bytes(&target.data)), Named("lengths", Lengths(&target.ends))}
	return Value{record.write, func(r *reader) error {
		if err := record.read(r); err != nil {
			return err
		}
		if target.ends.Total() != len(target.data) {
			return errColumn
		}
		return nil
	}}
}

// Below reports whether every value is less than limit.
func Below[T uint8 | uint32](values []T, limit int) bool {
	var largest T
	for _, value := range values {
		largest = max(largest, value)
	}
	return len(values) == 0 || int(largest) < limit
}
