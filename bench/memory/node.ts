// Watches the process's memory over a million predictions and 200 loads. Needs --expose-gc.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { load } from "takg";
import { FILMS } from "../../jsbridge/test/support/takg.ts";
import { reviews } from "../corpus.ts";
import { megabytes, report } from "../report.ts";

const CHECKPOINTS = 5;

/** Runs `step` many times, and reports the resident memory after each fifth of them. */
async function watch(label: string, steps: number, step: (i: number) => unknown): Promise<void> {
  const sizes = [];
  for (let i = 1; i <= steps; i++) {
    await step(i);
    if (i % (steps / CHECKPOINTS) > 0) continue;
    gc!();
    await setTimeout(100); // buffers are freed in the background
    sizes.push(megabytes(process.memoryUsage.rss()));
  }
  report(label, sizes.join(", "));
}

const texts = reviews().training.map(({ text }) => text);
const file = readFileSync(FILMS);
const model = await load(file);
const disposed = []; // held, so that only dispose can free them

console.log("Resident memory with the shipped model, after each fifth of the run");
await watch("1,000,000 predictions, with evidence", 1e6, (i) => model.predict(`${texts[i % texts.length]} x${i}`));
await watch("200 rounds of load, predict and dispose", 200, async (i) => {
  const another = await load(file);
  another.predict(texts[i]);
  another.dispose();
  disposed.push(another);
});
