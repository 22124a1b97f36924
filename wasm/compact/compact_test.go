package main

import (
	"bytes"
	"testing"
)

func TestCompactJoinsNearSegmentsAndKeepsTheRest(t *testing.T) {
	const header, other = "\x00asm\x01\x00\x00\x00", "\x0a\x01\x00"
	module := func(data string) []byte {
		return append(appendSized([]byte(header+"\x0b"), []byte(data)), other...)
	}
	// At 64, 68 and 8192. The first and the last need a byte that says that they are positive.
	const far = "\x00\x41\x80\xc0\x00\x0b\x01d"
	split := module("\x03" + "\x00\x41\xc0\x00\x0b\x02ab" + "\x00\x41\xc4\x00\x0b\x01c" + far)
	want := module("\x02" + "\x00\x41\xc0\x00\x0b\x05ab\x00\x00c" + far)
	if got := compact(split); !bytes.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
