// What differs in a browser: inflating, the HTTP cache and web workers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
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

/** Paths that answer with a long-lived error page, once. */
const spoiled = new Set<string>();
const unlessSpoiled = (path: string, type: string, file: string): Record<string, RequestListener> => ({
  [path]: (_, response) => {
    if (spoiled.delete(path)) response.writeHead(200, { "Cache-Control": "max-age=3600" }).end("<!doctype html>");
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
const browser = await launchChromium();
after(async () => {
  server.close();
  await browser.close();
});

/** A page with an empty cache. */
async function newPage(): Promise<Page> {
  const page = await browser.newPage();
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

for (const path of ["/shop.takg", "/takg.wasm"]) {
  test(`a retry gets past a bad ${path} in the browser's cache`, async () => {
    const page = await newPage();
    spoiled.add(path);
    assert.equal(await attempt(page, "/index.js", "shop.takg"), "html-page");
    assert.deepEqual(await attempt(page, "/index.js", "shop.takg"), expected);
  });
}

test("the manual's recipe loads a model offline, and keeps no error page", async () => {
  const page = await newPage();
  const recipe = () => page.evaluate(async (path) => ((await import(path)) as { run(): Promise<unknown> }).run(), "/recipe.js");
  spoiled.add("/takg-0.1.0.wasm");
  await assert.rejects(recipe(), /is a web page/);
  assert.equal(await recipe(), 12);
  await page.context().setOffline(true);
  assert.equal(await recipe(), 12);
});

test("a worker that cannot start is an error, not a hang", async () => {
  spoiled.add("/thread.js");
  assert.equal(await attempt(await newPage(), "/worker.js", "shop.takg"), "worker");
});

test("importing fetches only scripts, and dispose ends the worker", async () => {
  const page = await newPage();
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.evaluate((entries) => Promise.all(entries.map((entry) => import(entry))), ["/index.js", "/worker.js", "/films.js"]);
  assert.deepEqual(requests.filter((url) => !url.endsWith(".js")), []);
  assert.deepEqual(page.workers(), []);

  const ended = page.waitForEvent("worker").then((worker) => worker.waitForEvent("close"));
  await attempt(page, "/worker.js", "shop.takg");
  assert.equal((await ended).url(), `${server.url}/thread.js`);
});
