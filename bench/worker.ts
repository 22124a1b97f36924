// Loads the Worker, in workerd, and `takg serve` on loopback. CPU time and peak
// memory are the whole server process's, as Linux reports them.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "takg";
import { type Case, checkCases, goodCases, mixCases } from "../jsbridge/test/support/requests.ts";
import { type Service, startServe, startWorkerd } from "../jsbridge/test/support/service.ts";
import { FILMS, takg, temporaryFolder } from "../jsbridge/test/support/takg.ts";
import { reviews } from "./corpus.ts";
import { megabytes, report } from "./measure.ts";

const MIXED = 20_000;
const MILLISECONDS_PER_TICK = 10;

/** Adds a path that tells how large Go's memory has grown. */
const GAUGE = `
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...args) { super(...args); globalThis.goMemory = this.exports.mem; }
  };`;
const GAUGED = `
  import "./gauge.js";
  import worker from "./worker.js";
  export default { fetch: (request) => request.url.endsWith("/memory") ? Response.json(goMemory.buffer.byteLength) : worker.fetch(request) };`;

function cpuMilliseconds({ pid }: Service): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return (Number(user) + Number(system)) * MILLISECONDS_PER_TICK;
}

async function cpuEach(service: Service, cases: Case[]): Promise<string> {
  const before = cpuMilliseconds(service);
  await checkCases(service.url, cases);
  return `${((cpuMilliseconds(service) - before) / cases.length).toFixed(2)} ms of CPU each`;
}

const texts = reviews().test.map(({ text }) => text);
const good = goodCases(await load(FILMS), texts);
const predictions = (options: object) => texts.map((text) => ({ method: "POST", path: "/predict", body: JSON.stringify({ text, ...options }), status: 200 }));

async function exercise(service: Service): Promise<void> {
  await checkCases(service.url, predictions({}));
  report("a warm prediction, ten pieces of evidence each", await cpuEach(service, predictions({})));
  report("a warm prediction, no evidence", await cpuEach(service, predictions({ evidence: 0 })));
  report(`${MIXED} mixed requests, 16 at a time, all right`, await cpuEach(service, mixCases(good, MIXED)));
  const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${service.pid}/status`, "utf8"))![1];
  report("the process's peak memory", megabytes(Number(peak) * 1024));
}

const folder = temporaryFolder();
takg("export", "worker", folder);
writeFileSync(join(folder, "gauge.js"), GAUGE);
writeFileSync(join(folder, "gauged.js"), GAUGED);
console.log("The Worker in workerd, with the shipped model");
const worker = await startWorkerd(folder, "gauged.js");
await checkCases(worker.url, good.slice(1, 2));
report("starting workerd and answering once", `${cpuMilliseconds(worker)} ms of CPU`);
await exercise(worker);
const goMemory = (await (await fetch(`${worker.url}/memory`)).json()) as number;
report("Go's memory at its peak, and the bundled model", megabytes(goMemory + statSync(join(folder, "model.bin")).size));
await worker.stop();

console.log("takg serve, with the shipped model");
const server = await startServe();
await exercise(server);
await server.stop();
