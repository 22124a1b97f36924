package pack

import (
	"encoding/binary"
	"errors"
	"math"
	"unsafe"

	"github.com/vmihailenco/msgpack/v5"
)

var errColumn = errors.New("malformed column")

// Int stores a small whole number.
func Int[T ~int | ~uint8 | ~uint32 | ~int32](target *T) Value {
	return Value{
		write: func(e *msgpack.Encoder) error { return e.EncodeInt(int64(*target)) },
		read: func(r *reader) error {
			number, err := r.DecodeInt64()
			*target = T(number)
			return err
		},
	}
}

// Bool stores a flag.
func Bool(target *bool) Value {
	return Value{
		write: func(e *msgpack.Encoder) error { return e.EncodeBool(*target) },
		read:  func(r *reader) (err error) { *target, err = r.DecodeBool(); return err },
	}
}

// Float stores one number.
func Float(target *float64) Value {
	return Value{
		write: func(e *msgpack.Encoder) error { return e.EncodeFloat64(*target) },
		read:  func(r *reader) (err error) { *target, err = r.DecodeFloat64(); return err },
	}
}

// String stores one string, read in place.
func String(target *string) Value {
	return Value{
		write: func(e *msgpack.Encoder) error { return e.EncodeString(*target) },
		read: func(r *reader) error {
			stored, err := r.inPlace()
			*target = View(stored)
			return err
		},
	}
}

// View returns bytes as a string without copying. They must not change while it is in use.
func View(data []byte) string {
	return unsafe.String(unsafe.SliceData(data), len(data)) //nolint:gosec // the caller keeps the bytes unchanged
}

// Bytes stores a column of bytes, read in place.
func Bytes(target *[]byte) Value {
	return column(
		func() []byte { return *target },
		func(stored []byte) error { *target = stored; return nil })
}

// Uints stores a column of whole numbers as varints.
func Uints(target *[]uint32) Value {
	return column(
		func() []byte { return appendVarints(*target, func(i int) uint32 { return (*target)[i] }) },
		func(stored []byte) (err error) { *target, err = readVarints(stored); return err })
}

// Deltas stores a column of whole numbers that mostly lie near their predecessor.
func Deltas(target *[]uint32) Value {
	return column(
		func() []byte {
			var previous uint32
			return appendVarints(*target, func(i int) uint32 {
				step := int32((*target)[i] - previous)
				previous = (*target)[i]
				return uint32(step<<1 ^ step>>31)
			})
		},
		func(stored []byte) (err error) {
			*target, err = readVarints(stored)
			var value uint32
			for i, zigzag := range *target {
				value += zigzag>>1 ^ -(zigzag & 1)
				(*target)[i] = value
			}
			return err
		})
}

// Novelties stores a column of ids that were handed out in order of first use.
// An id that follows the largest so far is stored as 0, and any other as itself plus 1.
func Novelties(target *[]uint32) Value {
	return column(
		func() []byte {
			var next uint32
			return appendVarints(*target, func(i int) uint32 {
				id, expected := (*target)[i], next
				next = max(next, id+1)
				if id == expected {
					return 0
				}
				return id + 1
			})
		},
		func(stored []byte) (err error) {
			*target, err = readVarints(stored)
			var next uint32
			for i, code := range *target {
				id := code - 1
				if code == 0 {
					id = next
				}
				(*target)[i], next = id, max(next, id+1)
			}
			return err
		})
}

// Floats stores a column of finite numbers, four little-endian bytes each.
func Floats(target *[]float32) Value {
	return column(
		func() (stored []byte) {
			for _, value := range *target {
				stored = binary.LittleEndian.AppendUint32(stored, math.Float32bits(value))
			}
			return stored
		},
		func(stored []byte) error {
			if len(stored)%4 != 0 {
				return errColumn
			}
			*target = make([]float32, len(stored)/4)
			for i := range *target {
				value := math.Float32frombits(binary.LittleEndian.Uint32(stored[4*i:]))
				if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
					return errColumn
				}
				(*target)[i] = value
			}
			return nil
		})
}

func column(encode func() []byte, decode func([]byte) error) Value {
	return Value{
		write: func(e *msgpack.Encoder) error {
			stored := encode()
			if stored == nil {
				stored = []byte{}
			}
			return e.EncodeBytes(stored)
		},
		read: func(r *reader) error {
			stored, err := r.inPlace()
			if err != nil {
				return err
			}
			return decode(stored)
		},
	}
}

func appendVarints(values []uint32, at func(int) uint32) []byte {
	stored := make([]byte, 0, len(values))
	for i := range values {
		stored = binary.AppendUvarint(stored, uint64(at(i)))
	}
	return stored
}

func readVarints(stored []byte) ([]uint32, error) {
	values := make([]uint32, len(stored))
	count := 0
	for at := 0; at < len(stored); count++ {
		value, width := uint64(stored[at]), 1
		if value >= 0x80 {
			if value, width = binary.Uvarint(stored[at:]); width <= 0 || value > math.MaxUint32 {
				return nil, errColumn
			}
		}
		values[count] = uint32(value)
		at += width
	}
	return values[:count], nil
}
