package text

import "unicode/utf16"

// Offsets turns byte offsets in one text into UTF-16 offsets, which JavaScript
// counts in. Its zero value is ready, and it reuses its memory.
type Offsets struct {
	units []int32 // at each byte; empty when the text is ASCII
}

// Reset prepares to convert offsets in text.
func (o *Offsets) Reset(text string) {
	o.units = o.units[:0]
	if isASCII(text) {
		return
	}
	var units int32
	for at, r := range text {
		for len(o.units) <= at {
			o.units = append(o.units, units)
		}
		units += int32(utf16.RuneLen(r))
	}
	for len(o.units) <= len(text) {
		o.units = append(o.units, units)
	}
}

// UTF16 converts a byte offset.
func (o *Offsets) UTF16(offset int32) int {
	if len(o.units) == 0 {
		return int(offset)
	}
	return int(o.units[offset])
}

func isASCII(text string) bool {
	var bits byte
	for i := range len(text) {
		bits |= text[i]
	}
	return bits < 0x80
}
