// Runs the JavaScript workload in a process of its own, as contenders/program.ts describes.
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { type Lap, type Task, timeCalls } from "./task.ts";
import { prepare, type Script } from "./workload.ts";

async function prepareOxigraph({ requests }: Task): Promise<() => Promise<Lap>> {
  const store = (await import("../queries/oxigraph.ts")).loadOxigraph();
  // A term stays in wasm memory until its value is read.
  const read = (sparql: string) => store.query(sparql).map((row) => Array.from(row.values(), (term) => term.value));
  return () => timeCalls(requests!, ({ sparql }) => read(sparql!));
}

let lap: (() => Promise<Lap>) | undefined;
for await (const line of createInterface(process.stdin)) {
  if (!lap) {
    const script = JSON.parse(line) as Script | (Task & { engine: "oxigraph" });
    lap = await (script.engine === "oxigraph" ? prepareOxigraph(script) : prepare(script, readFile));
  }
  console.log(JSON.stringify(await lap()));
}
