package main

import "slices"

// Go's locals: the program counter, and its copy of the stack pointer.
const (
	counter      = 0
	stackPointer = 1
)

// A function is a body in the shape that Go's assembler (cmd/internal/obj/wasm) gives it:
//
//	prologue
//	block                      left to unwind the stack, if the function calls
//	  loop                     if it jumps
//	    block … block
//	      local.get counter
//	      br_table
//	    end  segment 0  end  segment 1 … end  last segment
//	  end
//	epilogue
type function struct {
	prologue, epilogue []byte // with the outer block
	table              []int  // the segment at each value of the counter
	segments           []segment
}

// A segment is straight code, apart from its steps' own branches.
type segment struct {
	steps     []step
	next      []int // the segments that it can jump or fall to
	falls     bool  // it can run on into the following segment
	yields    bool  // it makes a call, during which its goroutine may be switched out
	resumable bool
}

// A step is an instruction. A br or br_if that leaves its segment has a target.
type step struct {
	instruction
	depth  int // of the segment's own blocks
	target int // a segment, unwind or none
}

const (
	none   = -1
	unwind = -2
)

func parseFunction(body []byte) (f *function, understood bool) {
	in := reader{body}
	in.numbers(2 * in.number()) // the locals
	locals := body[:len(body)-len(in.rest)]
	var code []instruction
	for len(in.rest) > 0 {
		code = append(code, in.instruction())
	}

	const setStackPointer = 2
	opened := slices.IndexFunc(code[min(setStackPointer, len(code)):], func(i instruction) bool { return i.op != opBlock && i.op != opLoop })
	at := setStackPointer + opened
	if opened < 1 || !code[1].is(opLocalSet, stackPointer) || !code[at].is(opLocalGet, counter) || code[at+1].op != opBrTable {
		return nil, false
	}
	f = &function{table: code[at+1].operands}
	f.segments = make([]segment, slices.Max(f.table)+1)
	outer := code[setStackPointer : at-len(f.segments)]
	jumps := len(outer) > 0 && outer[len(outer)-1].op == opLoop
	unwinds := len(outer) > 0 && outer[0].op == opBlock

	// Each segment follows an end. The epilogue is "unreachable end", or "unreachable end i32.const 1 end".
	prologue, epilogue := setStackPointer, len(code)-2
	if unwinds {
		prologue, epilogue = prologue+1, epilogue-2
	}
	f.prologue, f.epilogue = appendRaw(slices.Clone(locals), code[:prologue]), appendRaw(nil, code[epilogue:])
	code = code[at+2 : epilogue]
	for index := range f.segments {
		if code, understood = f.parseSegment(index, code[1:], jumps); !understood {
			return nil, false
		}
	}
	f.link()
	return f, true
}

// parseSegment reads up to the end that closes a segment, and returns the code from there on.
func (f *function) parseSegment(index int, code []instruction, jumps bool) (rest []instruction, understood bool) {
	s, depth, ownsCounter := &f.segments[index], 0, false
	laterBlocks := len(f.segments) - 1 - index
	for ; len(code) > 0 && (code[0].op != opEnd || depth > 0); code = code[1:] {
		current := step{code[0], depth, none}
		switch current.op {
		case opBlock, opLoop, opIf:
			depth++
		case opEnd:
			depth--
		case opBrTable:
			return nil, false
		case opLocalSet, opLocalTee:
			ownsCounter = ownsCounter || current.operands[0] == counter // an indirect call borrows it
		case opLocalGet:
			if current.operands[0] == counter && !ownsCounter {
				return nil, false
			}
		case opBr, opBrIf:
			switch beyond := current.operands[0] - depth - laterBlocks; {
			case current.operands[0] < depth:
			case beyond < 0:
				return nil, false
			case beyond > 0 || !jumps:
				current.target, s.yields = unwind, s.yields || depth == 0
			default:
				value, found := s.takeCounter()
				if !found || current.op != opBr {
					return nil, false
				}
				current.target = f.table[min(value, len(f.table)-1)]
			}
		}
		s.steps = append(s.steps, current)
	}
	return code, true
}

// takeCounter removes the "i32.const value; local.set counter" that comes before a jump.
func (s *segment) takeCounter() (value int, found bool) {
	at := len(s.steps) - 2
	if at < 0 || s.steps[at].op != opI32Const || !s.steps[at+1].is(opLocalSet, counter) {
		return 0, false
	}
	value, s.steps = s.steps[at].operands[0], s.steps[:at]
	return value, true
}

// link finds where control can go from each segment, and where it can resume:
// at the start, after a call, and (to run deferred calls after a panic) at a call with no arguments.
func (f *function) link() {
	for index := range f.segments {
		s := &f.segments[index]
		s.resumable = index == 0 || f.segments[index-1].yields || s.yields && s.opensWithCall()
		s.falls = true
		for _, step := range s.steps {
			if step.target >= 0 {
				s.next = append(s.next, step.target)
			}
			if step.depth == 0 && (step.op == opBr || step.op == opReturn || step.op == opUnreachable) {
				s.falls = false
			}
		}
		if s.falls = s.falls && index+1 < len(f.segments); s.falls {
			s.next = append(s.next, index+1)
		}
	}
}

// opensWithCall looks for the push of a return address: "local.get sp; i32.const 8; i32.sub".
func (s *segment) opensWithCall() bool {
	steps := slices.DeleteFunc(slices.Clone(s.steps), func(s step) bool { return s.op == opNop })
	return len(steps) > 2 && steps[0].is(opLocalGet, stackPointer) && steps[1].is(opI32Const, 8) && steps[2].op == opI32Sub
}

func appendRaw(out []byte, code []instruction) []byte {
	for _, i := range code {
		out = append(out, i.raw...)
	}
	return out
}
