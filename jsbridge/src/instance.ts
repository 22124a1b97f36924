import { type ErrorCode, reason, TakgError } from "./errors.ts";
import type { Method } from "./messages.ts";
import { wasi } from "./wasi.ts";
import { ReplyReader, RequestWriter } from "./wire.ts";

const PROTOCOL = 5;

type Verb = "open" | Method;

/** What wasm/browser exports. The build has started it already. */
interface Exports extends Record<Verb, () => number> {
  memory: WebAssembly.Memory;
  protocol?(): number;
  inbox(): number;
  inboxSize(): number;
  reserve(size: number): number;
}

/** A running copy of the wasm module. */
export class Instance {
  readonly #exports: Exports;
  readonly #request: RequestWriter;
  readonly #reply = new ReplyReader();
  #buffer: ArrayBuffer;
  #crash?: TakgError;

  static async start(module: WebAssembly.Module): Promise<Instance> {
    try {
      const instance = await WebAssembly.instantiate(module, wasi(module, () => exports.memory.buffer));
      const exports: Exports = instance.exports as unknown as Exports;
      if (exports.protocol?.() !== PROTOCOL) throw new Error("it speaks another protocol");
      return new Instance(exports);
    } catch (cause) {
      throw new TakgError("wasm", `the wasm module did not start; is it this package's takg.wasm? (${reason(cause)})`, { cause });
    }
  }

  private constructor(exports: Exports) {
    this.#exports = exports;
    this.#request = new RequestWriter(exports.inbox(), exports.inboxSize());
    this.#buffer = exports.memory.buffer;
  }

  /** Copies in the inflated model, for the verb "open" to read. */
  put(model: Uint8Array): void {
    const address = this.#run(() => this.#exports.reserve(model.length));
    new Uint8Array(this.#buffer, address).set(model);
  }

  /** Copies out the inflated model. */
  take(): Uint8Array<ArrayBuffer> {
    this.request();
    const reply = this.call("save");
    return new Uint8Array(this.#buffer, reply.float(), reply.int()).slice();
  }

  /** Starts the request for the next `call`, unless an earlier crash left the module's state unknown. */
  request(): RequestWriter {
    if (this.#crash) throw this.#crash;
    return this.#request.begin(this.#buffer);
  }

  /** Runs a verb. The caller must read the whole reply, or the two sides' strings fall out of step. */
  call(verb: Verb): ReplyReader {
    const address = this.#run(this.#exports[verb]);
    const reply = this.#reply.begin(this.#buffer, address);
    const code = reply.text();
    if (code) throw new TakgError(code as ErrorCode, reply.text());
    return reply;
  }

  #run(enter: () => number): number {
    try {
      const address = enter() >>> 0;
      this.#buffer = this.#exports.memory.buffer;
      return address;
    } catch (cause) {
      this.#crash = new TakgError("crashed", `the model crashed; load it again (${reason(cause)})`, { cause });
      throw this.#crash;
    }
  }
}
