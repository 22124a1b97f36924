// "takg/worker" for Node, which has threads but no web workers.
import { reason } from "./errors.ts";
import { loadWith } from "./loader.ts";
import { misplaced } from "./locate.ts";
import { inThread, type Spawn } from "./remote.ts";
import type { LoadOptions, Source, WorkerModel } from "./types.ts";

export { TakgError } from "./errors.ts";

const spawn: Spawn = (onAnswer, onFailure) => {
  const { Worker: NodeWorker } = process.getBuiltinModule("node:worker_threads");
  const script = new URL("./thread.js", import.meta.url);
  // The parent's flags are left out, because some, such as --input-type, stop a thread.
  return new NodeWorker(misplaced(script, "thread.js") ?? script, { execArgv: [] })
    .on("message", onAnswer)
    .on("error", (error) => onFailure(reason(error)));
};

export function load(source: Source, options: LoadOptions = {}): Promise<WorkerModel> {
  return loadWith(inThread(spawn), source, options);
}
