package wire

// Decoding a string costs JavaScript more than anything else in a reply, so it
// keeps recent ones in numbered slots. A string's hash picks its slot, and the
// Reply keeps a copy of every slot, so it knows when the number is enough.
const (
	slotBits = 15
	slotSize = 63 // the longest string that is kept

	// A string's first word is a slot's number, or one of these.
	empty  = -1
	unkept = -2 // the string's length follows
	kept   = -3 // its length and its slot follow
)

type slot struct {
	length uint8
	bytes  [slotSize]byte
}

// A Reply holds an answer for JavaScript, which must read all of it. The zero
// value is ready. Once warm, it does not allocate.
type Reply struct {
	Words []float64
	Bytes []byte // of the strings that JavaScript does not have, in order
	slots [1 << slotBits]slot
}

// Reset empties the reply for the next answer.
func (r *Reply) Reset() { r.Words, r.Bytes = r.Words[:0], r.Bytes[:0] }

// Float writes a number.
func (r *Reply) Float(number float64) { r.Words = append(r.Words, number) }

// Int writes a whole number.
func (r *Reply) Int(number int) { r.Float(float64(number)) }

// Bool writes a flag, and returns it so that it can guard an optional part.
func (r *Reply) Bool(flag bool) bool {
	word := 0.0
	if flag {
		word = 1
	}
	r.Float(word)
	return flag
}

// Text writes a string.
func (r *Reply) Text(text string) {
	if text == "" {
		r.Int(empty)
		return
	}
	if len(text) > slotSize {
		r.Words = append(r.Words, unkept, float64(len(text)))
		r.Bytes = append(r.Bytes, text...)
		return
	}
	number := slotOf(text)
	slot := &r.slots[number]
	if slot.holds(text) {
		r.Float(float64(number))
		return
	}
	slot.length = uint8(copy(slot.bytes[:], text))
	r.Words = append(r.Words, kept, float64(len(text)), float64(number))
	r.Bytes = append(r.Bytes, text...)
}

func (s *slot) holds(text string) bool { return string(s.bytes[:s.length]) == text }

// slotOf spreads FNV-1a over the slots by Fibonacci hashing.
func slotOf(text string) uint32 {
	hash := uint64(14695981039346656037)
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 1099511628211
	}
	return uint32(hash * 0x9e3779b97f4a7c15 >> (64 - slotBits))
}
