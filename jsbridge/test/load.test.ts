import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { load as loadHere, type LoadOptions, type Progress, type Source, TakgError } from "takg";
import films from "takg/films";
import { load as loadInThread } from "takg/worker";
import { faults } from "./support/faults.ts";
import { serveFiles } from "./support/files.ts";
import { DIST, REVIEW, REVIEWED, trainShop } from "./support/takg.ts";

const shop = trainShop();
const bytes = readFileSync(shop);
const wasmBytes = readFileSync(join(DIST, "takg.wasm"));
let refusals = 0;
const server = await serveFiles(dirname(shop), {
  ...Object.fromEntries(faults(shop).map(({ path, serve }) => [path, serve])),
  "/counted": (_, response) => response.writeHead(404).end(String(++refusals)),
  "/encoded": (_, response) => response.setHeader("Content-Encoding", "gzip").end(bytes),
  "/stalled": (_, response) => response.writeHead(200, { "Content-Length": bytes.length }).write(bytes.subarray(0, 100)),
  "/takg.wasm": (_, response) => response.setHeader("Content-Type", "text/plain").end(wasmBytes),
});
after(() => server.close());

for (const [name, load] of [["takg", loadHere], ["takg/worker", loadInThread]] as const) {
  const opensShop = async (source: Source, options?: LoadOptions) => {
    const model = await load(source, options);
    assert.equal((await model.predict("The Heron gooseneck kettle pours slowly.")).candidates[0].id, "heron");
    model.dispose();
  };

  describe(name, () => {
    const sources: Record<string, () => Source | Promise<Source>> = {
      "a path": () => shop,
      "a file URL": () => pathToFileURL(shop),
      "a web address": () => `${server.url}/shop.takg`,
      "a host that inflates the file": () => `${server.url}/encoded`,
      "a Response": () => fetch(`${server.url}/shop.takg`),
      "a Blob": () => new Blob([bytes]),
      "an ArrayBuffer": () => new Uint8Array(bytes).buffer,
      "part of a buffer": () => Buffer.concat([bytes, bytes, bytes]).subarray(bytes.length, 2 * bytes.length),
    };
    for (const [kind, source] of Object.entries(sources)) test(`loads from ${kind}`, async () => opensShop(await source()));

    test("leaves the caller's bytes alone", async () => {
      const mine = new Uint8Array(bytes);
      await opensShop(mine);
      assert.deepEqual(mine, new Uint8Array(bytes));
    });

    test("takes the wasm compiled, or under a wrong MIME type", async () => {
      await opensShop(shop, { wasm: await WebAssembly.compile(wasmBytes) });
      await opensShop(shop, { wasm: `${server.url}/takg.wasm` });
    });

    test("names each fault, and then loads again", async () => {
      for (const { path, code } of faults(shop)) await assert.rejects(load(server.url + path), { code }, path);
      await assert.rejects(load("no-such.takg"), { code: "not-found", message: /no-such\.takg/ });
      await assert.rejects(load(undefined as never), { code: "bad-query" });
      await assert.rejects(load(shop, { wasm: `${server.url}/index-page` }), { code: "html-page", message: /index-page/ });
      await assert.rejects(load(shop, { wasm: wasmBytes.subarray(0, 999) }), { code: "wasm" });
      await assert.rejects(load(shop, { wasm: Buffer.from("\0asm\x01\0\0\0") }), { code: "wasm" });
      await assert.rejects(load(new Uint8Array(9)), TakgError);
      await opensShop(shop);
    });

    test("reports progress up to the file's size", async () => {
      const seen: Progress[] = [];
      await opensShop(`${server.url}/shop.takg`, { onProgress: (progress) => seen.push(progress) });
      assert.deepEqual(seen.at(-1), { loaded: bytes.length, total: bytes.length });
    });

    test("aborts before and during a download", async () => {
      await assert.rejects(load(shop, { signal: AbortSignal.abort() }), { code: "aborted" });
      const controller = new AbortController();
      const onProgress = (progress: Progress) => controller.abort(progress);
      await assert.rejects(load(`${server.url}/stalled`, { signal: controller.signal, onProgress }), { code: "aborted" });
      assert.deepEqual(controller.signal.reason, { loaded: 100, total: bytes.length });
    });

    test("keeps models apart, and outlives the load's signal", async () => {
      const controller = new AbortController();
      const [first, second] = await Promise.all([load(shop), load(films, { signal: controller.signal })]);
      controller.abort();
      first.dispose();
      first.dispose();
      await assert.rejects(async () => first.predict(REVIEW), { code: "disposed" });
      assert.equal((await second.predict(REVIEW)).best, REVIEWED);
      second.dispose();
    });
  });
}

test("Node has no HTTP cache to go around, so it asks once", async () => {
  await assert.rejects(loadHere(`${server.url}/counted`), { code: "not-found" });
  assert.equal(refusals, 1);
});

test("a thread answers calls in order, and rejects those that dispose cuts off", async () => {
  const model = await loadInThread(shop);
  const calls = [model.entity("heron"), model.predict("", { top: -1 }), model.entity((() => 0) as never), model.entity("piper")];
  const outcomes = await Promise.all(calls.map((call) => call.catch((error: TakgError) => ({ id: error.code }))));
  assert.deepEqual(outcomes.map((outcome) => (outcome as { id: string }).id), ["heron", "bad-query", "bad-query", "piper"]);
  const waiting = model.predict("kettle");
  model.dispose();
  await assert.rejects(waiting, { code: "disposed" });
});
