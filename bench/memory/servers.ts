// Sends good and bad requests to the Worker, in workerd, and to `takg serve`. It checks
// every answer, and reports what the whole server process used.
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "takg";
import { checkCases, goodCases, mixCases } from "../../jsbridge/test/support/requests.ts";
import { type Service, startServe, startWorkerd } from "../../jsbridge/test/support/service.ts";
import { FILMS, takg, temporaryFolder } from "../../jsbridge/test/support/takg.ts";
import { reviews } from "../corpus.ts";
import { megabytes, report } from "../report.ts";
import { cpuMilliseconds, peakBytes } from "../usage.ts";

const MIXED = 20_000;

/** Adds a path that tells how large Go's memory has grown. */
const GAUGE = `
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...args) { super(...args); globalThis.goMemory = this.exports.mem; }
  };`;
const GAUGED = `
  import "./gauge.js";
  import worker from "./worker.js";
  export default { fetch: (request) => request.url.endsWith("/memory") ? Response.json(goMemory.buffer.byteLength) : worker.fetch(request) };`;

const cases = mixCases(goodCases(await load(FILMS), reviews().test.map(({ text }) => text)), MIXED);

async function exercise({ url, pid }: Service): Promise<void> {
  const before = cpuMilliseconds(pid);
  await checkCases(url, cases);
  report(`${MIXED} mixed requests, 16 at a time, all right`, `${((cpuMilliseconds(pid) - before) / MIXED).toFixed(2)} ms of CPU each`);
  report("the process's peak memory", megabytes(peakBytes(pid)));
}

const folder = temporaryFolder();
takg("export", "worker", folder);
writeFileSync(join(folder, "gauge.js"), GAUGE);
writeFileSync(join(folder, "gauged.js"), GAUGED);
console.log("The Worker in workerd, with the shipped model");
const worker = await startWorkerd(folder, "gauged.js");
await exercise(worker);
const goMemory = (await (await fetch(`${worker.url}/memory`)).json()) as number;
report("Go's memory at its peak, and the bundled model", megabytes(goMemory + statSync(join(folder, "model.bin")).size));
await worker.stop();

console.log("takg serve, with the shipped model");
const server = await startServe();
await exercise(server);
await server.stop();
