package wire

import (
	"encoding/binary"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// reader follows a Reply as JavaScript does.
type reader struct {
	words []float64
	bytes []byte
	slots map[int]string
}

func (r *reader) int() int {
	word := r.words[0]
	r.words = r.words[1:]
	return int(word)
}

func (r *reader) text() string {
	head := r.int()
	if head >= empty {
		return r.slots[head]
	}
	length := r.int()
	text := string(r.bytes[:length])
	r.bytes = r.bytes[length:]
	if head == kept {
		r.slots[r.int()] = text
	}
	return text
}

// rivals returns strings that all hash to one slot.
func rivals() []string {
	var found []string
	for n := uint32(0); len(found) < 3; n++ {
		text := string(binary.LittleEndian.AppendUint32(nil, n))
		var key key
		if key.set([]byte(text)); key.slot() == 7 {
			found = append(found, text)
		}
	}
	return found
}

func TestStringsSurviveTheSlots(t *testing.T) {
	edges := append(rivals(), "", "\x00", "\x00\x00", "xxxxxxxx", "xxxxxxxxx", strings.Repeat("x", maxKept), strings.Repeat("x", maxKept+1))
	texts := rapid.SliceOf(rapid.OneOf(rapid.SampledFrom(edges), rapid.String()))
	reply, follower := new(Reply), reader{slots: map[int]string{}}
	rapid.Check(t, func(t *rapid.T) {
		sent := texts.Draw(t, "sent")
		reply.Reset()
		for _, text := range sent {
			reply.Text(text)
		}
		follower.words, follower.bytes = reply.Words, reply.Bytes
		for _, want := range sent {
			if got := follower.text(); got != want {
				t.Fatalf("read %q, want %q", got, want)
			}
		}
	})
}

func TestAKeyHoldsEveryByte(t *testing.T) {
	seen := map[key]bool{}
	for size := 1; size <= maxKept; size++ {
		for at := range size {
			text := make([]byte, size)
			text[at] = 1
			var k key
			if k.set(text); seen[k] || k.a|k.b|k.c|k.d == 0 {
				t.Fatalf("byte %d of %d is lost", at, size)
			}
			seen[k] = true
		}
	}
}

func TestARepeatedStringCostsOneWord(t *testing.T) {
	reply := new(Reply)
	write := func() { reply.Reset(); reply.Text("directedBy") }
	write()
	if allocations := testing.AllocsPerRun(10, write); allocations > 0 || len(reply.Words) != 1 || len(reply.Bytes) != 0 {
		t.Errorf("%v allocations, words %v and bytes %q", allocations, reply.Words, reply.Bytes)
	}
}

func TestRequest(t *testing.T) {
	request := Request("\xff\xff\xff\xff" + "\x01\x00\x00\x00" + "\x02\x00\x00\x00id" + "\x02\x00\x00\x00\x02\x00\x00\x00é\x00\x00\x00\x00")
	number, where := request.Int(), Map(&request, (*Request).Texts)
	if want := map[string][]string{"id": {"é", ""}}; number != -1 || !reflect.DeepEqual(where, want) || len(request) > 0 {
		t.Errorf("read %d and %q, leaving %q", number, where, request)
	}
}
