// Runs the JavaScript workload in a process of its own, as contenders/program.ts describes.
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { type Lap, type Task, warmUp } from "./task.ts";
import { prepare, type Script } from "./workload.ts";

async function prepareOxigraph({ requests }: Task): Promise<() => Promise<Lap>> {
  const store = (await import("../queries/oxigraph.ts")).loadOxigraph();
  // This is its fastest way to hand over values. Its objects would leave them in wasm memory until read.
  const read = (sparql: string) => store.query(sparql, { results_format: "tsv" }).split("\n").map((row) => row.split("\t"));
  return warmUp(requests!, ({ sparql }) => read(sparql!));
}

let lap: (() => Promise<Lap>) | undefined;
for await (const line of createInterface(process.stdin)) {
  if (!lap) {
    const script = JSON.parse(line) as Script | (Task & { engine: "oxigraph" });
    lap = await (script.engine === "oxigraph" ? prepareOxigraph(script) : prepare(script, readFile));
  }
  console.log(JSON.stringify(await lap()));
}
