// What differs in a browser: inflating, the HTTP cache and web workers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import type { Page, Worker } from "playwright-core";
import { load } from "takg";
import { launchChromium } from "./support/chromium.ts";
import { faults } from "./support/faults.ts";
import { serveFiles } from "./support/files.ts";
import { DIST, ROOT, trainShop } from "./support/takg.ts";

const TEXT = "😀 The <b>Heron</b> by Brightwell pours slowly.";
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const shop = trainShop();
const expected = (await load(shop)).predict(TEXT);

/** The code under "Work offline" in the manual, as a function. */
function offlineRecipe(): string {
  const manual = readFileSync(join(ROOT, "docs/javascript.md"), "utf8");
  const code = /## Work offline.*?from "takg";(.*?)```/s.exec(manual)![1];
  return `import { load } from "/index.js"; export async function run() { ${code} return model.description.entities; }`;
}

/** Paths that answer with a long-lived error page. */
const spoiled = new Set<string>();
const asked: string[] = [];
const unlessSpoiled = (path: string, type: string, file: string): Record<string, RequestListener> => ({
  [path]: (_, response) => {
    asked.push(path);
    if (spoiled.has(path)) response.writeHead(200, { "Cache-Control": "max-age=3600" }).end("<!doctype html>");
    else response.writeHead(200, { "Content-Type": type }).end(readFileSync(file));
  },
});
const server = await serveFiles(DIST, {
  "/": (_, response) => response.writeHead(200, { "Content-Type": "text/html", "Content-Security-Policy": POLICY }).end(),
  ...unlessSpoiled("/shop.takg", "application/octet-stream", shop),
  ...unlessSpoiled("/takg.wasm", "text/plain", join(DIST, "takg.wasm")),
  ...unlessSpoiled("/thread.js", "text/javascript", join(DIST, "thread.js")),
  ...unlessSpoiled("/shop-v3.takg", "application/octet-stream", shop),
  ...unlessSpoiled("/takg-0.1.0.wasm", "application/wasm", join(DIST, "takg.wasm")),
  "/recipe.js": (_, response) => response.writeHead(200, { "Content-Type": "text/javascript" }).end(offlineRecipe()),
  ...Object.fromEntries(faults(shop).map(({ path, serve }) => [path, serve])),
});
afterEach(() => spoiled.clear());
const browser = await launchChromium();
after(async () => {
  server.close();
  await browser.close();
});

/** A page with an empty cache. */
async function newPage(): Promise<Page> {
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.goto(server.url);
  return page;
}

/** Loads a model in the page, and gives its prediction or the error's code. */
function attempt(page: Page, entry: string, source: string): Promise<unknown> {
  return page.evaluate(
    async ([entry, source, text]) => {
      const { load, TakgError } = (await import(entry)) as typeof import("takg/worker");
      try {
        const model = await load(source);
        return await Promise.resolve(model.predict(text)).finally(() => model.dispose());
      } catch (error) {
        return error instanceof TakgError ? error.code : String(error);
      }
    },
    [entry, source, TEXT],
  );
}

for (const entry of ["/index.js", "/worker.js"]) {
  test(`${entry} names each fault, and then predicts as Node does`, async () => {
    const page = await newPage();
    const uncaught: Error[] = [];
    page.on("pageerror", (error) => uncaught.push(error));
    for (const { path, code } of faults(shop)) assert.equal(await attempt(page, entry, path), code, path);
    assert.deepEqual(await attempt(page, entry, "shop.takg"), expected);
    assert.deepEqual(uncaught, []);
  });
}

const POISONINGS = [
  { entry: "/index.js", paths: ["/shop.takg"], code: "html-page" },
  { entry: "/index.js", paths: ["/takg.wasm"], code: "html-page" },
  { entry: "/worker.js", paths: ["/thread.js"], code: "worker" },
  { entry: "/worker.js", paths: ["/shop.takg", "/takg.wasm", "/thread.js"], code: "html-page" },
];

for (const { entry, paths, code } of POISONINGS) {
  for (const reloads of [false, true]) {
    test(`${reloads ? "a later visit" : "a retry"} gets past a bad ${paths.join(", ")} in the browser's cache`, async () => {
      const page = await newPage();
      for (const path of paths) spoiled.add(path);
      assert.equal(await attempt(page, entry, "shop.takg"), code);
      spoiled.clear();
      if (reloads) await page.reload();
      assert.deepEqual(await attempt(page, entry, "shop.takg"), expected);
    });
  }
}

test("only the file at fault is fetched again, and only once", async () => {
  const page = await newPage();
  await attempt(page, "/index.js", "shop.takg");
  asked.length = 0;
  spoiled.add("/shop-v3.takg");
  assert.equal(await attempt(page, "/index.js", "shop-v3.takg"), "html-page");
  assert.deepEqual(asked, ["/shop-v3.takg", "/shop-v3.takg"]);
});

test("the manual's recipe loads a model offline, and keeps no error page", async () => {
  const page = await newPage();
  const recipe = () => page.evaluate(async (path) => ((await import(path)) as { run(): Promise<unknown> }).run(), "/recipe.js");
  spoiled.add("/takg-0.1.0.wasm");
  await assert.rejects(recipe(), /is a web page/);
  spoiled.clear();
  assert.equal(await recipe(), 12);
  await page.context().setOffline(true);
  assert.equal(await recipe(), 12);
});

test("importing fetches only scripts, and dispose ends the worker", async () => {
  const page = await newPage();
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.evaluate((entries) => Promise.all(entries.map((entry) => import(entry))), ["/index.js", "/worker.js", "/films.js"]);
  assert.deepEqual(requests.filter((url) => !url.endsWith(".js")), []);
  assert.deepEqual(page.workers(), []);

  const ended = new Promise<Worker>((resolve) => page.once("worker", (worker) => worker.once("close", resolve)));
  await attempt(page, "/worker.js", "shop.takg");
  assert.equal((await ended).url(), `${server.url}/thread.js`);
});
