import { loadWith } from "./loader.ts";
import { openModel } from "./model.ts";
import type { LoadOptions, Model, Source } from "./types.ts";

export { type ErrorCode, TakgError } from "./errors.ts";
export type * from "./types.ts";

/** Loads a model on this thread. Its methods are synchronous. */
export function load(source: Source, options: LoadOptions = {}): Promise<Model> {
  return loadWith(openModel, source, options);
}
