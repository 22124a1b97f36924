// Times the way from bytes in hand to the first prediction. Each try has a new
// process or a new page, so that nothing is compiled yet.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "takg";
import { launchChromium } from "../jsbridge/test/support/chromium.ts";
import { serveFiles } from "../jsbridge/test/support/files.ts";
import { DIST, FILMS, REVIEW } from "../jsbridge/test/support/takg.ts";
import { loadFastText, normalise, trainFastText } from "./fasttext.ts";
import { median, report } from "./measure.ts";

const TRIES = 9;
const CHILD = "--once";

/** fastText's package takes no bytes, so it reads its two files from the system's cache. */
async function once(model: string): Promise<number> {
  const [file, wasm] = model === "fastText" ? [] : [readFileSync(model), readFileSync(join(DIST, "takg.wasm"))];
  const start = performance.now();
  if (file) (await load(file, { wasm })).predict(REVIEW);
  else (await loadFastText()).predict(normalise(REVIEW), 5, 0);
  return performance.now() - start;
}

function inNode(model: string): string {
  const args = [...process.execArgv, process.argv[1], CHILD, model];
  return summary(Array.from({ length: TRIES }, () => Number(execFileSync(process.execPath, args, { encoding: "utf8" }))));
}

async function inChromium(): Promise<string> {
  const server = await serveFiles(DIST, { "/": (_, response) => response.end() });
  const browser = await launchChromium();
  const times = [];
  while (times.length < TRIES) {
    const page = await browser.newPage();
    await page.goto(server.url);
    const time = page.evaluate(
      async ([entry, review]) => {
        const { load } = (await import(entry)) as typeof import("takg");
        const [file, wasm] = await Promise.all(["films.takg", "takg.wasm"].map(async (name) => (await fetch(name)).arrayBuffer()));
        const start = performance.now();
        (await load(file, { wasm })).predict(review);
        return performance.now() - start;
      },
      ["/index.js", REVIEW],
    );
    times.push(await time);
    await page.close();
  }
  server.close();
  await browser.close();
  return summary(times);
}

const summary = (times: number[]) => `${median(times).toFixed(0)} ms`;

if (process.argv[2] === CHILD) {
  console.log(await once(process.argv[3]));
} else {
  trainFastText();
  console.log(`From bytes in hand to the first prediction (median of ${TRIES} cold starts)`);
  report("fastText, in Node", inNode("fastText"));
  report("takg, the same films, in Node", inNode(process.argv[2]));
  report("takg, the shipped model, in Node", inNode(FILMS));
  report("takg, the shipped model, in Chromium", await inChromium());
}
