import { loadWith, wasmURL } from "./loader.ts";
import { misplaced } from "./locate.ts";
import type { Answer } from "./messages.ts";
import { inThread, type Spawn } from "./remote.ts";
import type { LoadOptions, Source, WorkerModel } from "./types.ts";

export { type ErrorCode, TakgError } from "./errors.ts";
export type * from "./types.ts";

const spawn: Spawn = (onAnswer, onFailure) => {
  const script = misplaced(wasmURL(), "thread.js");
  // Bundlers look for the second expression, and build the file that it names.
  const worker = script ? new Worker(script, { type: "module" }) : new Worker(new URL("./thread.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<Answer>) => onAnswer(data);
  worker.onerror = ({ message }) => onFailure(message ?? "thread.js did not load");
  return worker;
};

/** Loads a model in a web worker. Its methods return promises. */
export function load(source: Source, options: LoadOptions = {}): Promise<WorkerModel> {
  return loadWith(inThread(spawn), source, options);
}
