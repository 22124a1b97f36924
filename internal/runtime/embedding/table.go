package embedding

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"example.com/takg/internal/runtime/pack"
)

// A Table lists the ordinary words of a language, and has vectors for the first of them.
// It knows a word only by its hash, so it shows nothing of a model's training texts.
type Table struct {
	Hashes []byte // four for each word
	Codes  []byte
	// Scales has what each code is multiplied by. The product's length says how much the word matters.
	Scales []byte

	slots []uint64 // a hash above its row plus 1, open-addressed
}

// TypicalLength is how long the vector of an uncommon word is.
const TypicalLength = 1024

// Absent is the row of a word that the table lacks.
const Absent = -1

// Record lists the table's stored columns.
func (t *Table) Record() pack.Record {
	return pack.Record{
		pack.Named("hashes", pack.Bytes(&t.Hashes)),
		pack.Named("codes", pack.Bytes(&t.Codes)),
		pack.Named("scales", pack.Bytes(&t.Scales)),
	}
}

// Words is the number of words.
func (t *Table) Words() int { return len(t.Hashes) / 4 }

// HasVector reports whether a row has a vector.
func (t *Table) HasVector(row int32) bool { return row != Absent && int(row) < len(t.Scales) }

// Code returns the code of a row that has a vector.
func (t *Table) Code(row int32) *Code { return CodeAt(t.Codes, int(row)) }

// AppendHash adds the word with a hash from package text.
func (t *Table) AppendHash(hash uint64) {
	t.Hashes = binary.LittleEndian.AppendUint32(t.Hashes, shorten(hash))
}

func shorten(hash uint64) uint32 { return uint32(hash * 0x9E3779B97F4A7C15 >> 32) }

// Prepare checks the columns and indexes them. It must precede any search.
func (t *Table) Prepare() error {
	if len(t.Codes) != len(t.Scales)*len(Code{}) || len(t.Scales) > t.Words() {
		return errors.New("the word vectors' columns disagree")
	}
	t.slots = make([]uint64, 2<<bits.Len(uint(t.Words())))
	clear(t.slots) // a fresh page that is read before it is written faults twice
	for row := range t.Words() {
		short := binary.LittleEndian.Uint32(t.Hashes[4*row:])
		if slot := t.slot(short); *slot == 0 {
			*slot = uint64(short)<<32 | uint64(row+1)
		}
	}
	return nil
}

func (t *Table) slot(short uint32) *uint64 {
	for at := int(short); ; at++ {
		if slot := &t.slots[at&(len(t.slots)-1)]; *slot == 0 || uint32(*slot>>32) == short {
			return slot
		}
	}
}

// Find returns the row of the word with a hash from package text, or Absent.
func (t *Table) Find(hash uint64) int32 {
	if len(t.Hashes) == 0 {
		return Absent
	}
	return int32(*t.slot(shorten(hash))) - 1
}
