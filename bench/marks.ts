// Times the page's recommendations in Chromium, from a click on a mark until the new list is laid out.
import { launchChromium } from "../jsbridge/test/support/chromium.ts";
import { serveFiles } from "../jsbridge/test/support/files.ts";
import { REVIEW, takg, temporaryFolder } from "../jsbridge/test/support/takg.ts";
import { median, report } from "./measure.ts";

const MARKS = 40;

/** Runs in the page. */
function timeClick(button: HTMLElement): Promise<number> {
  return new Promise((resolve) => {
    const panel = button.closest(".recommend")!;
    const start = performance.now();
    new MutationObserver(() => {
      panel.getBoundingClientRect();
      resolve(performance.now() - start);
    }).observe(panel, { childList: true });
    button.click();
  });
}

const site = temporaryFolder();
takg("export", "site", site);
const server = await serveFiles(site, {});
const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(new URL("index.html", server.url).href);
await page.locator("#text").fill(REVIEW);
await page.getByRole("tab", { name: "For you" }).click();

const times = [await page.locator(".question button").first().evaluate(timeClick)];
while (times.length < MARKS) {
  const dislikes = times.length % 3 === 0;
  times.push(await page.locator(".recommend .entities button").nth(dislikes ? 1 : 0).evaluate(timeClick));
}
await browser.close();
server.close();

console.log(`From a mark to new recommendations on the page (${MARKS} marks, the film model)`);
report("First", `${times[0].toFixed(1)} ms`);
report("Median", `${median(times).toFixed(1)} ms`);
report("Slowest", `${Math.max(...times).toFixed(1)} ms`);
