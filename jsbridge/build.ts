// Builds the parts that are named as arguments, or else the whole package, into jsbridge/dist.
// npm runs it as `prepare`, so it needs only Node and Go.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build, type BuildOptions } from "esbuild";
import { go, noticesOf, type Program } from "./notices.ts";
import { COMMAND, PREDICTOR, TABLES, TRAINER, WORKER } from "./programs.ts";
import { snapshot } from "./snapshot.ts";

const BUNDLE: BuildOptions = { bundle: true, format: "esm", target: "es2022", logLevel: "warning" };
const DIST = "jsbridge/dist";
const WORKER_DIST = "wasm/cloudflare/dist";

function compileGo({ source, os }: Program, output: string, prepare = (module: Uint8Array) => module): void {
  // Go skips the link while this copy is fresh. The passes work on another, so that a failure leaves no output.
  const linked = `build/wasm/${basename(source)}.wasm`;
  const rewritten = `${linked}.new`;
  const mode = os === "wasip1" ? ["-buildmode=c-shared"] : [];
  go(["build", ...mode, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", linked, source], os);
  writeFileSync(rewritten, prepare(readFileSync(linked)));
  for (const pass of ["./wasm/reloop", "./wasm/compact"]) go(["run", pass, rewritten]);
  mkdirSync(dirname(output), { recursive: true });
  renameSync(rewritten, output);
}

async function buildScripts(): Promise<void> {
  for (const name of readdirSync(DIST)) if (/\.[jt]s$/.test(name)) rmSync(join(DIST, name));
  const entries = (...names: string[]) => names.map((name) => `jsbridge/src/${name}.ts`);
  // These share a chunk, so that there is one TakgError class and one compiled module.
  await build({ ...BUNDLE, entryPoints: entries("index", "worker", "worker-node", "train", "train-node"), splitting: true, outdir: DIST });
  // These stand alone, so that an app can copy a thread's script.
  await build({ ...BUNDLE, entryPoints: entries("thread", "train-thread", "films"), outdir: DIST });
  execFileSync(process.execPath, ["node_modules/@typescript/native/bin/tsc", "-p", "jsbridge/tsconfig.types.json"], { stdio: "inherit" });
  copyFileSync("site/films.takg", join(DIST, "films.takg"));
}

async function buildCloudflareWorker(): Promise<void> {
  const wasmExec = join(go(["env", "GOROOT"]).trim(), "lib/wasm/wasm_exec.js");
  await build({
    ...BUNDLE,
    entryPoints: ["wasm/cloudflare/src/worker.ts"],
    outdir: WORKER_DIST,
    alias: { "go:wasm_exec": wasmExec },
    inject: ["wasm/cloudflare/src/stubs.ts"],
    external: ["cloudflare:workers", "./model.bin", "./takg.wasm"],
    minifyWhitespace: true, // drops the comments that name this machine's paths
    lineLimit: 120,
    banner: { js: `// Written by takg export. It includes Go's wasm_exec.js:\n${readFileSync(wasmExec, "utf8").split("\n\n")[0]}` },
  });
  writeFileSync(join(WORKER_DIST, "NOTICES.txt"), noticesOf(WORKER));
  compileGo(WORKER, join(WORKER_DIST, "takg.wasm"));
}

const PARTS: Record<string, () => void | Promise<void>> = {
  scripts: buildScripts,
  predictor: () => compileGo(PREDICTOR, join(DIST, "takg.wasm"), snapshot),
  trainer() {
    writeFileSync(join(DIST, "NOTICES.txt"), noticesOf(PREDICTOR, TRAINER));
    compileGo(TRAINER, join(DIST, "train.wasm"));
  },
  // The rest are for bin/takg to embed.
  tables: () => compileGo(TABLES, "build/wasm/page/tables.wasm"),
  cloudflare: buildCloudflareWorker,
  notices: () => writeFileSync("core/cmd/takg/NOTICES.txt", noticesOf(...COMMAND, PREDICTOR, TRAINER, TABLES, WORKER)),
};

const asked = process.argv.slice(2);
mkdirSync(DIST, { recursive: true });
for (const part of asked.length > 0 ? asked : ["scripts", "predictor", "trainer"]) await PARTS[part]();
