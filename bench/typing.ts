// Times the page's main thread in Chromium while a reader types into a long text.
// The figures are CPU time from a trace, so other work on the machine adds little to them.
import type { Page } from "playwright-core";
import { load } from "takg";
import { launchChromium } from "../jsbridge/test/support/chromium.ts";
import { serveFiles } from "../jsbridge/test/support/files.ts";
import { FILMS, takg, temporaryFolder } from "../jsbridge/test/support/takg.ts";
import { seeded } from "../jsbridge/test/support/texts.ts";
import { report } from "./report.ts";

const WORDS = 5000;
const TYPED = "and then Heath Ledger walks into the room, ";
const PAUSE_MS = 150;
const FRAME_MS = 1000 / 60;

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  /** The thread's CPU time, in microseconds. */
  tdur?: number;
  args: { data?: { type?: string } };
}

/** The model's examples, between the names of its films, in paragraphs of so many words. */
async function longText(paragraph: number): Promise<string> {
  const model = await load(FILMS);
  const names = model.predict("", { top: Infinity, evidence: 0 }).candidates.map(({ name }) => name).sort();
  const { examples } = model.description;
  const random = seeded(1);
  const words: string[] = [];
  while (words.length < WORDS) words.push(...`${examples[random(examples.length)].text} Compare ${names[random(names.length)]}.`.split(" "));
  return words.slice(0, WORDS).map((word, i) => word + ((i + 1) % paragraph ? " " : "\n\n")).join("").trim();
}

/** Types at a place in the text. For each key, it gives the CPU time that went into each frame, in ms. */
async function typeAt(page: Page, text: string, share: number): Promise<number[][]> {
  const area = page.locator("#text");
  await area.fill(text);
  await area.evaluate((box: HTMLTextAreaElement, at) => box.setSelectionRange(at, at), Math.round(share * text.length));
  await page.keyboard.type(" so ");
  await page.locator("[aria-busy=true]").waitFor({ state: "detached" });

  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  for (const key of TYPED) {
    await page.keyboard.press(key);
    await page.waitForTimeout(PAUSE_MS);
  }
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: TraceEvent[] };
  const { pid, tid } = traceEvents.find(isKey)!;
  return framesByKey(traceEvents.filter((event) => event.pid === pid && event.tid === tid));
}

function isKey({ name, args }: TraceEvent): boolean {
  return name === "EventDispatch" && args.data?.type === "keydown";
}

/** A frame's work is every task since the key or the last frame, up to the one that commits it. */
function framesByKey(events: TraceEvent[]): number[][] {
  const keys: number[][] = [];
  let spent = 0;
  let committed = false;
  // In this order, a task comes after the events inside it.
  for (const event of events.toSorted((a, b) => a.ts + (a.dur ?? 0) - b.ts - (b.dur ?? 0) || b.ts - a.ts)) {
    if (isKey(event)) {
      keys.push([]);
      spent = 0;
    }
    committed ||= event.name === "Commit";
    if (event.name !== "RunTask") continue;
    spent += (event.tdur ?? 0) / 1000;
    if (!committed) continue;
    keys.at(-1)?.push(spent);
    [spent, committed] = [0, false];
  }
  return keys;
}

function reportKeys(label: string, keys: number[][]): void {
  const busiest = keys.map((frames) => Math.max(0, ...frames)).sort((a, b) => a - b);
  const late = busiest.filter((ms) => ms > FRAME_MS).length;
  report(label, `median ${busiest[busiest.length >> 1].toFixed(1)} ms, worst ${Math.max(...busiest).toFixed(1)} ms, ${late} of ${keys.length} over a frame`);
}

const site = temporaryFolder();
takg("export", "site", site);
const server = await serveFiles(site);
const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(server.url);
await page.locator(".welcome").waitFor();

console.log(`The busiest frame after each key, typing into ${WORDS} words on the page (the film model)`);
const [single, several] = [await longText(WORDS), await longText(100)];
reportKeys("One paragraph, at its end", await typeAt(page, single, 1));
reportKeys("One paragraph, at its start", await typeAt(page, single, 0));
reportKeys("Fifty paragraphs, in the middle", await typeAt(page, several, 0.5));
await browser.close();
server.close();
