package pack

import (
	"encoding/binary"
	"math"

	"github.com/vmihailenco/msgpack/v5"
)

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

// CountsToStarts is the middle of a counting sort. It turns each list's length into its start,
// which becomes its end as the caller advances it past each item. It returns the total.
func (e Ends) CountsToStarts() (total uint32) {
	for i, count := range e {
		e[i], total = total, total+count
	}
	return total
}

// Lengths stores Ends as the length of each list. Once read, they never decrease.
func Lengths(target *Ends) Value {
	return varints(target,
		func(lengths, ends []uint32) {
			var start uint32
			for i, end := range ends {
				lengths[i], start = end-start, end
			}
		},
		func(lengths []uint32) {
			var end uint64
			for i, length := range lengths {
				end += uint64(length)
				lengths[i] = uint32(min(end, math.MaxUint32)) // no column is this long, so its check will fail
			}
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

// Overlay returns a column as long as newer, with its strings where they are not blank, and otherwise those of s.
func (s *Strings) Overlay(newer *Strings) (both Strings) {
	for i := range uint32(newer.Len()) {
		if value := newer.At(i); value != "" || int(i) >= s.Len() {
			both.Append(value)
		} else {
			both.Append(s.At(i))
		}
	}
	return both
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

// Sorted stores a column of strings in which neighbours share their beginnings.
// Each is stored as the length that it shares with the one before, and the rest.
func Sorted(target *Strings) Value {
	var shared []byte
	var tails Strings
	record := Record{Named("shared", Bytes(&shared)), Named("tails", Texts(&tails))}
	return Value{
		write: func(e *msgpack.Encoder) error {
			shared, tails = nil, Strings{}
			previous := ""
			for i := range uint32(target.Len()) {
				value, length := target.At(i), 0
				for length < min(len(value), len(previous), maxShared) && value[length] == previous[length] {
					length++
				}
				shared, previous = append(shared, byte(length)), value
				tails.Append(value[length:])
			}
			return record.write(e)
		},
		read: func(r *reader) error {
			if err := record.read(r); err != nil {
				return err
			}
			if len(shared) != tails.Len() || !Below(shared, maxShared+1) {
				return errColumn
			}
			return unshare(target, shared, &tails)
		},
	}
}

// unshare spells out the strings of a Sorted column. It takes over the ends of the tails.
func unshare(target *Strings, shared []byte, tails *Strings) error {
	size := len(tails.data)
	for _, length := range shared {
		size += int(length)
	}
	if size > math.MaxInt32 {
		return errColumn
	}
	data, ends := make([]byte, size+8), tails.ends
	var previous, at, tail int
	for i, length := range shared {
		if int(length) > at-previous {
			return errColumn
		}
		// The pieces are too short to pay for a call of copy. What a whole word spills, the next piece overwrites.
		for j := 0; j < int(length); j += 8 {
			binary.LittleEndian.PutUint64(data[at+j:], binary.LittleEndian.Uint64(data[previous+j:]))
		}
		previous, at = at, at+int(length)
		for end := int(ends[i]); tail < end; tail, at = tail+1, at+1 {
			data[at] = tails.data[tail]
		}
		ends[i] = uint32(at)
	}
	*target = Strings{data[:size], ends}
	return nil
}

// maxShared bounds how much a Sorted column can grow when it is read.
const maxShared = 31

// Below reports whether every value is less than limit.
func Below[T uint8 | uint32](values []T, limit int) bool {
	var largest T
	for _, value := range values {
		largest = max(largest, value)
	}
	return len(values) == 0 || int(largest) < limit
}
