// "takg/train" for Node, which has threads but no web workers.
import { reason } from "./errors.ts";
import { misplaced } from "./locate.ts";
import { evaluateIn, trainIn } from "./train-api.ts";
import type { SpawnJob } from "./train-job.ts";
import type { TrainOptions } from "./train-types.ts";

export { TakgError } from "./errors.ts";

const spawn: SpawnJob = (onAnswer, onFailure) => {
  const { Worker: NodeWorker } = process.getBuiltinModule("node:worker_threads");
  const script = new URL("./train-thread.js", import.meta.url);
  // The parent's flags are left out, because some, such as --input-type, stop a thread.
  return new NodeWorker(misplaced(script, "train-thread.js") ?? script, { execArgv: [] })
    .on("message", onAnswer)
    .on("error", (error) => onFailure(reason(error)));
};

export const train = (options: TrainOptions) => trainIn(spawn, options);
export const evaluate = (options: TrainOptions) => evaluateIn(spawn, options);
