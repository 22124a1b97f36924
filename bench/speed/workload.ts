// The JavaScript that is timed. Node and Chromium both run this file, so it imports nothing of either.
import type { Model, WorkerModel } from "takg";
import { type Call, type Lap, type Task, timeOnce, warmUp } from "./task.ts";

/** The name of a package, as a user imports it. */
export type Engine = "takg" | "takg/worker" | "fasttext.wasm.js";

/** A task, with the engine to run it and the path of the engine's wasm module. */
export type Script = Task & { engine: Engine; wasm: string };

type Open = (file: Uint8Array, wasm: Uint8Array) => Promise<Call>;

function callOf(model: Model | WorkerModel, verb: Task["verb"]): Call {
  switch (verb) {
    case "estimate":
      return (request) => model.estimate(request);
    case "query":
      return ({ text }) => model.query(text!, { ids: true });
    case "similar":
      return ({ id }) => model.similar(id!);
    case "recommend":
      return (request) => model.recommend(request);
    default:
      return ({ text, evidence }) => model.predict(text!, { evidence });
  }
}

interface FastTextPackage {
  getFastTextModule(options: { wasmBinary: Uint8Array }): Promise<{
    FS: { writeFile(path: string, bytes: Uint8Array): void };
    FastText: new () => {
      loadModel(path: string): void;
      predict(text: string, top: number, threshold: number): { size(): number; get(index: number): [number, string]; delete(): void };
    };
  }>;
}

/** Does what the package's loadModel does, but from bytes in hand. */
function openFastText(fastText: FastTextPackage): Open {
  return async (file, wasmBinary) => {
    const { FS, FastText } = await fastText.getFastTextModule({ wasmBinary });
    const model = new FastText();
    FS.writeFile("model.bin", file);
    model.loadModel("model.bin");
    return ({ text }) => {
      const vector = model.predict(text!, 5, 0);
      const labels = [];
      for (let i = 0, size = vector.size(); i < size; i++) labels.push(vector.get(i));
      vector.delete();
      return labels;
    };
  };
}

async function opener({ engine, verb }: Script): Promise<Open> {
  if (engine === "fasttext.wasm.js") return openFastText((await import(engine)) as FastTextPackage);
  const { load } = (await import(engine)) as typeof import("takg") | typeof import("takg/worker");
  return async (file, wasm) => callOf(await load(file, { wasm }), verb);
}

/** Does what is not timed, and returns a function that runs one lap. */
export async function prepare(script: Script, read: (path: string) => Promise<Uint8Array>): Promise<() => Promise<Lap>> {
  const [open, file, wasm] = await Promise.all([opener(script), read(script.model!), read(script.wasm)]);
  const requests = script.requests!;
  if (script.verb === "load") return () => timeOnce(async () => (await open(file, wasm))(requests[0]));
  return warmUp(requests, await open(file, wasm));
}
