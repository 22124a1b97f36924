package main

import (
	"encoding/binary"
	"fmt"
)

// The parts of wasm's binary format that matter here.
const (
	headerSize  = 8
	codeSection = 10
	noResult    = 0x40 // a block's type

	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalSet    = 0x24
	opFirstMemory  = 0x28 // loads and stores
	opLastMemory   = 0x3e
	opMemorySize   = 0x3f
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32Sub       = 0x6b
	opLastNumeric  = 0xc4
	opPrefix       = 0xfc

	subMemoryCopy = 10 // after opPrefix
	subMemoryFill = 11
)

// An instruction is an opcode with its operands.
type instruction struct {
	op       byte
	operands []int // those that are whole numbers; right only when not negative
	raw      []byte
}

func (i instruction) is(op byte, operand int) bool { return i.op == op && i.operands[0] == operand }

// A reader trusts its bytes, which Go's linker has just written.
type reader struct{ rest []byte }

func (r *reader) bytes(count int) []byte {
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

// number reads a LEB128.
func (r *reader) number() (value int) {
	for shift := 0; ; shift += 7 {
		b := r.bytes(1)[0]
		value |= int(b&0x7f) << shift
		if b < 0x80 {
			return value
		}
	}
}

func (r *reader) numbers(count int) []int {
	values := make([]int, count)
	for i := range values {
		values[i] = r.number()
	}
	return values
}

func (r *reader) instruction() instruction {
	start := r.rest
	i := instruction{op: r.bytes(1)[0]}
	switch op := i.op; {
	case op == opBrTable:
		i.operands = r.numbers(r.number() + 1)
	case op == opCallIndirect, op >= opFirstMemory && op <= opLastMemory:
		i.operands = r.numbers(2)
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall,
		op >= opLocalGet && op <= opGlobalSet, op >= opMemorySize && op <= opI64Const:
		i.operands = r.numbers(1)
	case op == opF32Const:
		r.bytes(4)
	case op == opF64Const:
		r.bytes(8)
	case op == opPrefix:
		r.numbers(map[int]int{subMemoryCopy: 2, subMemoryFill: 1}[r.number()])
	case op > opLastNumeric:
		panic(fmt.Sprintf("opcode %#x is new to reloop", op))
	}
	i.raw = start[:len(start)-len(r.rest)]
	return i
}

func appendNumber(out []byte, value int) []byte { return binary.AppendUvarint(out, uint64(value)) }

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}

// appendConst appends an i32.const that is not negative. Its LEB128 is signed, so the top bit must be clear.
func appendConst(out []byte, value int) []byte {
	for out = append(out, opI32Const); value >= 0x40; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return append(out, byte(value))
}
