package pack

import (
	"encoding/binary"
	"math"
)

// Uints stores a column of whole numbers as varints. The other columns in this
// file first turn their numbers into smaller ones, which gzip then shrinks further.
func Uints(target *[]uint32) Value {
	return varints(target, func(codes, values []uint32) { copy(codes, values) }, func([]uint32) {})
}

// Deltas stores numbers that mostly lie near their predecessor.
func Deltas(target *[]uint32) Value {
	return varints(target,
		func(codes, values []uint32) {
			var previous uint32
			for i, value := range values {
				codes[i], previous = zigzag(value-previous), value
			}
		},
		func(codes []uint32) {
			var value uint32
			for i, code := range codes {
				value += unzigzag(code)
				codes[i] = value
			}
		})
}

// Pointers stores numbers that mostly lie near their own index.
func Pointers(target *[]uint32) Value {
	return varints(target,
		func(codes, values []uint32) {
			for i, value := range values {
				codes[i] = zigzag(value - uint32(i))
			}
		},
		func(codes []uint32) {
			for i, code := range codes {
				codes[i] = uint32(i) + unzigzag(code)
			}
		})
}

// Novelties stores ids that were handed out in order of first use. An id that
// follows the largest so far is stored as 0, and any other as itself plus 1.
func Novelties(target *[]uint32) Value {
	return varints(target,
		func(codes, ids []uint32) {
			var next uint32
			for i, id := range ids {
				if id != next {
					codes[i] = id + 1
				}
				next = max(next, id+1)
			}
		},
		func(codes []uint32) {
			var next uint32
			for i, code := range codes {
				id := code - 1
				if code == 0 {
					id = next
				}
				codes[i], next = id, max(next, id+1)
			}
		})
}

// varints stores the codes that encode gives for a column. decode turns them back in place.
func varints[S ~[]uint32](target *S, encode func(codes, values []uint32), decode func(codes []uint32)) Value {
	return column(
		func() (stored []byte) {
			codes := make([]uint32, len(*target))
			encode(codes, *target)
			for _, code := range codes {
				stored = binary.AppendUvarint(stored, uint64(code))
			}
			return stored
		},
		func(stored []byte) (err error) {
			*target, err = readVarints(stored)
			decode(*target)
			return err
		})
}

func readVarints(stored []byte) ([]uint32, error) {
	values := make([]uint32, len(stored))
	count := 0
	for at := 0; at < len(stored); {
		// Most numbers take one byte, and are read eight at a time.
		if at+8 <= len(stored) {
			if eight := binary.LittleEndian.Uint64(stored[at:]); eight&0x8080808080808080 == 0 {
				v := (*[8]uint32)(values[count:])
				v[0], v[1], v[2], v[3] = uint32(eight&0xff), uint32(eight>>8&0xff), uint32(eight>>16&0xff), uint32(eight>>24&0xff)
				v[4], v[5], v[6], v[7] = uint32(eight>>32&0xff), uint32(eight>>40&0xff), uint32(eight>>48&0xff), uint32(eight>>56)
				at, count = at+8, count+8
				continue
			}
		}
		value, width := binary.Uvarint(stored[at:])
		if width <= 0 || value > math.MaxUint32 {
			return nil, errColumn
		}
		values[count] = uint32(value)
		at, count = at+width, count+1
	}
	return values[:count], nil
}

// zigzag interleaves negative differences with positive ones.
func zigzag(difference uint32) uint32 { return difference<<1 ^ uint32(int32(difference)>>31) }

func unzigzag(code uint32) uint32 { return code>>1 ^ -(code & 1) }
