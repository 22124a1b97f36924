// Starts Go once, at build time, and keeps the memory and the globals that it leaves, as Wizer does.
// Otherwise every load would compile and run Go's start-up, to arrive at the same state.
import { wasi } from "./src/wasi.ts";

const HEADER_SIZE = 8;
const [MEMORY, GLOBAL, EXPORT, DATA] = [5, 6, 7, 11];
const [I32, I64, I32_CONST, I64_CONST, MUTABLE, GLOBAL_KIND, END] = [0x7f, 0x7e, 0x41, 0x42, 1, 3, 0x0b];
const PAGE = 1 << 16;
/** Memory is kept in pieces of this size, less those that are all zeros. wasm/compact joins them. */
const PIECE = 256;

type Bytes = ArrayLike<number> & Iterable<number>;
type Sections = [id: number, content: Uint8Array][];

const concat = (...parts: Bytes[]) => Buffer.concat(parts.map((part) => Uint8Array.from(part)));

/** LEB128 with a sign, which also serves for a length. */
function number(value: number | bigint): number[] {
  const [low, rest] = [Number(BigInt(value) & 0x7fn), BigInt(value) >> 7n];
  return rest === (low & 0x40 ? -1n : 0n) ? [low] : [low | 0x80, ...number(rest)];
}

const sized = (content: Bytes) => concat(number(content.length), content);
const vector = (items: Uint8Array[]) => Buffer.concat([concat(number(items.length)), ...items]);

/** Splits off the length or count that opens some bytes. */
function cutNumber(bytes: Uint8Array): [number, Uint8Array] {
  const width = bytes.findIndex((byte) => byte < 0x80) + 1;
  return [bytes.subarray(0, width).reduceRight((value, byte) => value * 0x80 + (byte & 0x7f), 0), bytes.subarray(width)];
}

function sectionsOf(rest: Uint8Array): Sections {
  if (rest.length === 0) return [];
  const [size, content] = cutNumber(rest.subarray(1));
  return [[rest[0], content.subarray(0, size)], ...sectionsOf(content.subarray(size))];
}

function replace(module: Uint8Array, contents: Record<number, Uint8Array>): Uint8Array<ArrayBuffer> {
  const sections = sectionsOf(module.subarray(HEADER_SIZE)).map(([id, content]) => concat([id], sized(contents[id] ?? content)));
  return concat(module.subarray(0, HEADER_SIZE), ...sections);
}

/** Runs a copy that exports its globals. Time and chance are fixed, so that a build can be repeated. */
function start(module: Uint8Array): { memory: Uint8Array; globals: (number | bigint)[] } {
  const sections = new Map(sectionsOf(module.subarray(HEADER_SIZE)));
  const names = Array.from({ length: cutNumber(sections.get(GLOBAL)!)[0] }, (_, i) => `global${i}`);
  const [count, listed] = cutNumber(sections.get(EXPORT)!);
  const more = names.map((name, i) => concat(sized(Buffer.from(name)), [GLOBAL_KIND], number(i)));
  const compiled = new WebAssembly.Module(replace(module, { [EXPORT]: concat(number(count + names.length), listed, ...more) }));

  const memory = () => (exports.memory as WebAssembly.Memory).buffer;
  const imports = wasi(compiled, memory);
  imports.wasi_snapshot_preview1.random_get = () => 0;
  imports.wasi_snapshot_preview1.clock_time_get = (_clock: number, _precision: bigint, result: number) => {
    new DataView(memory()).setBigUint64(result, 1n, true);
    return 0;
  };
  const { exports }: WebAssembly.Instance = new WebAssembly.Instance(compiled, imports);
  (exports._initialize as () => void)();
  return { memory: new Uint8Array(memory()), globals: names.map((name) => (exports[name] as WebAssembly.Global).value as number | bigint) };
}

/** Returns a module that is already started. Its `_initialize` must not be called again. */
export function snapshot(module: Uint8Array): Uint8Array {
  const { memory, globals } = start(module);
  const segments = [];
  for (let address = 0; address < memory.length; address += PIECE) {
    const piece = memory.subarray(address, address + PIECE);
    if (piece.some(Boolean)) segments.push(concat([0, I32_CONST], number(address), [END], sized(piece)));
  }
  const declare = (value: number | bigint) => concat(typeof value === "bigint" ? [I64, MUTABLE, I64_CONST] : [I32, MUTABLE, I32_CONST], number(value), [END]);
  return replace(module, {
    [MEMORY]: vector([concat([0], number(memory.length / PAGE))]),
    [GLOBAL]: vector(globals.map(declare)),
    [DATA]: vector(segments),
  });
}
