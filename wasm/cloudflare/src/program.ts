import "go:wasm_exec";
import { env } from "cloudflare:workers";
import model from "./model.bin";
import module from "./takg.wasm";

/** The parts of a Request that the handler reads, with the body in hand. */
export interface PlainRequest {
  method: string;
  url: string;
  headers: Map<string, string>;
  body: Uint8Array;
}

/** What Go fills in as it starts. */
interface Binding {
  handleRequest(request: PlainRequest): Promise<Response>;
  maxBody: number;
}

/** The running Go program of wasm/worker. */
export class Program {
  readonly #go = new Go();
  readonly #binding = {} as Binding;

  constructor() {
    const context = { binding: this.#binding, model: new Uint8Array(model), origins: env.ALLOWED_ORIGINS ?? "" };
    Object.assign(globalThis, { context }); // where syumai/workers looks for it
    const imports = { ...this.#go.importObject, workers: { ready() {} } };
    void this.#go.run(new WebAssembly.Instance(module, imports));
    this.#mustBeRunning();
  }

  get maxBody(): number {
    return this.#binding.maxBody;
  }

  /** Throws if Go crashes. The handler never waits, so it has finished or died by the time that the call returns. */
  handle(request: PlainRequest): Promise<Response> {
    const response = this.#binding.handleRequest(request);
    this.#mustBeRunning();
    return response;
  }

  #mustBeRunning(): void {
    if (this.#go.exited || !this.#binding.maxBody) throw new Error("the takg program has stopped");
  }
}
