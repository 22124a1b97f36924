import { reason, TakgError } from "./errors.ts";
import { misplaced } from "./locate.ts";
import { addressOf, type ReadOptions, readSource } from "./source.ts";
import type { LoadOptions, Source } from "./types.ts";

/** Turns the two halves of a load into a model. It should give up when `signal` aborts. */
export type Opener<M> = (file: Promise<Uint8Array>, module: Promise<WebAssembly.Module>, signal: AbortSignal) => Promise<M>;

/** The package's own module, compiled once for all models. */
let packaged: Promise<WebAssembly.Module> | undefined;

/** After a failure the browser's cache may hold the bad response, so loads go around it until one works. */
let cache: RequestCache | undefined;

/** Fetches a model and compiles the wasm side by side, for `open` to put together. */
export async function loadWith<M>(open: Opener<M>, source: Source, options: LoadOptions): Promise<M> {
  const { signal, onProgress, wasm } = options;
  const work = new AbortController();
  let abort = () => {};
  try {
    signal?.throwIfAborted();
    const model = await new Promise<M>((resolve, reject) => {
      abort = () => reject(new Error("aborted"));
      signal?.addEventListener("abort", abort);
      const file = readSource(source, "the model", { signal: work.signal, onProgress, cache });
      const module = wasm ? compile(wasm, { signal: work.signal, cache }) : compilePackaged();
      open(file, module, work.signal).then(resolve, reject);
    });
    cache = undefined;
    return model;
  } catch (error) {
    work.abort();
    if (signal?.aborted) throw new TakgError("aborted", "the load was aborted", { cause: signal.reason });
    cache = "reload";
    if (error instanceof TakgError && error.code === "wasm") packaged = undefined;
    throw error;
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}

/** Bundlers look for this very expression, and copy the file that it names. */
export const wasmURL = () => new URL("./takg.wasm", import.meta.url);

function compilePackaged(): Promise<WebAssembly.Module> {
  packaged ??= compile(misplaced(wasmURL(), "takg.wasm") ?? wasmURL(), { cache }).catch((error: unknown) => {
    packaged = undefined;
    throw error;
  });
  return packaged;
}

/** Compiles from bytes, because streaming refuses a wrong MIME type. */
async function compile(wasm: Source | WebAssembly.Module, options: ReadOptions): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  const bytes = await readSource(wasm, "the wasm module", options);
  try {
    return await WebAssembly.compile(bytes as Uint8Array<ArrayBuffer>);
  } catch (cause) {
    throw new TakgError("wasm", `${addressOf(wasm) ?? "the wasm module"} did not compile: ${reason(cause)}`, { cause });
  }
}
