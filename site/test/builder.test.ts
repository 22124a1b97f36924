// "Use your own data", from files to a site.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test, type TestContext } from "node:test";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { host, OFFLINE } from "./support/host.ts";
import { exportSite, fileWith, SHOP, takg, train } from "./support/takg.ts";
import { KETTLE } from "./support/texts.ts";
import { unzip } from "./support/unzip.ts";
import { ask, idle, shown, visit } from "./support/visit.ts";

const CATALOGUE = join(import.meta.dirname, "data/products.xlsx");
const FEEDBACK = join(import.meta.dirname, "../../testdata/shop/feedback.csv");
const newFolder = () => join(dirname(fileWith("mark", "")), "site");
const filesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();

const site = newFolder();
takg("export", "site", "--builder", "-m", train(...SHOP.slice(0, 2)), site);

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

async function openBuilder(t: TestContext, onRequest?: (url: string) => void): Promise<Page> {
  const page = await visit(t, (await host(t, site)).url);
  page.context().on("request", (request) => onRequest?.(request.url()));
  await press(page, "Use your own data");
  return page;
}

async function choose(page: Page, ...paths: string[]): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Choose files");
  await (await chooser).setFiles(paths);
  await idle(page);
}

async function assign(page: Page, column: string, role: string): Promise<void> {
  await page.getByLabel(`Role of ${column}`, { exact: true }).selectOption(role);
  await idle(page);
}

async function assertAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
  assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)), []);
}

async function download(page: Page, name: string): Promise<string> {
  const started = page.waitForEvent("download");
  await press(page, name);
  return (await started).path();
}

test("the title, the form and the buttons are stacked, and Train needs no scrolling", async (t) => {
  const page = await openBuilder(t);
  await choose(page, CATALOGUE, FEEDBACK);
  const boxOf = async (part: string) => (await page.locator(`dialog.builder > ${part}`).boundingBox())!;
  const [header, form, footer] = [await boxOf("header"), await boxOf("fieldset"), await boxOf("footer")];
  assert.ok(header.y + header.height <= form.y && form.y + form.height <= footer.y, JSON.stringify({ header, form, footer }));
  assert.ok(footer.y + footer.height <= page.viewportSize()!.height);
});

test("a workbook and a CSV become a site that answers offline, and no request carries them", async (t) => {
  const requests: string[] = [];
  const page = await openBuilder(t, (url) => requests.push(url));
  await choose(page, CATALOGUE, FEEDBACK);
  await shown(page, ".left-out", /supplier phone.*phone numbers/);
  await assign(page, "material", "ignored");
  await assign(page, "price", "shown");
  await shown(page, ".contents", /will hold.*brand, category, feature, price.*stays out.*material, rating, supplier phone/);
  await press(page, "Train");
  await shown(page, ".built", /held-out texts, the first answer was right/);
  await ask(page, KETTLE, "Heron");

  await press(page, "Report");
  const report = page.frameLocator("iframe");
  await report.getByText(/bag of words/i).first().waitFor();
  assert.doesNotMatch(await report.locator("body").evaluate((body) => getComputedStyle(body).fontFamily), /Times/, "the report is styled");
  await page.keyboard.press("Escape");

  const model = await download(page, "Download model");
  const built = unzip(await download(page, "Download site"), newFolder());
  // The visit has checked that every request is a GET. These name only the site's own files, with no query.
  const own = new Set(filesIn(site).map((name) => new URL(name, page.url()).href));
  assert.deepEqual(requests.filter((url) => !own.has(url)), []);

  const exported = exportSite(model);
  assert.deepEqual(filesIn(built), filesIn(exported));
  assert.deepEqual(...([built, exported].map((folder) => readFileSync(join(folder, ".takg-export"), "utf8").split("\n").sort()) as [string[], string[]]));
  assert.ok(!filesIn(built).some((name) => /builder|train\.wasm/.test(name)));

  const published = await host(t, built);
  const reader = await visit(t, published.url);
  await reader.locator(".welcome").waitFor();
  await reader.waitForFunction(() => navigator.serviceWorker.controller);
  published.fault = OFFLINE;
  await reader.reload();
  await ask(reader, "The Oakhollow kettle whistles far too loudly", "Piper");
  assert.equal(await reader.getByText("Use your own data").count(), 0);

  const native = train("--entities", CATALOGUE, "--texts", FEEDBACK, "--ignore", "material", "--show", "price");
  const answers = (path: string) => takg("predict", "-m", path, "--json", "--evidence", "0", "--input", FEEDBACK);
  assert.ok(answers(model) === answers(native), "the command line trains a model that answers otherwise");
});

test("an error names its row, and the choices outlast it and the corrected file", async (t) => {
  const page = await openBuilder(t);
  const stock = (last: string) => fileWith("stock.csv", Buffer.from(`Artikel;Marke;Lager\nCrème Torch;Oakhollow;Nord\n${last};Brightwell;Süd\n`, "latin1"));
  await choose(page, stock("Wren Timer"));
  await shown(page, ".table-card .error", "is not UTF-8");
  await page.getByLabel("Encoding").selectOption("windows-1252");
  await page.getByLabel("This file holds").selectOption("entities");
  await idle(page);
  await assign(page, "Artikel", "name");
  await assign(page, "Lager", "ignored");
  await choose(page, stock('"Wren Timer'));
  await press(page, "Train");
  await shown(page, "footer .error", "stock.csv:3");

  await choose(page, stock("Wren Timer"));
  await press(page, "Train");
  await shown(page, ".built", "add labelled texts");
  await press(page, "Change the data");
  await choose(page, fileWith("inbox.csv", "entity,text\nWren Timer,It never rings at all\nWern Timer,It rings far too soon\n"));
  await press(page, "Train");
  await shown(page, ".built .skipped", /^1 row: .*inbox\.csv:3:.*Wern Timer/);
  await ask(page, "My Crème Torch is out of gas", "Crème Torch");
  const held = takg("inspect", "-m", await download(page, "Download model"), "Crème Torch");
  assert.ok(held.includes("Oakhollow") && !held.includes("Nord"), held);
});

test("training can be cancelled, the sample shop needs no file, and a download has its corrections", async (t) => {
  const page = await openBuilder(t);
  await press(page, "Try the sample shop");
  await shown(page, ".contents", /brand.*three different texts/);
  await assertAccessible(page);
  // Both clicks are in one task, so the second always comes in time.
  await page.locator(".builder footer").evaluate((footer) => [".primary", ".quiet"].forEach((name) => footer.querySelector<HTMLElement>(name)!.click()));
  await shown(page, ".builder footer", "Close");
  assert.equal(await page.locator(".built").count(), 0);
  await press(page, "Train");
  await shown(page, ".built", "Your model is ready");
  await assertAccessible(page);
  await press(page, "No name given");
  await shown(page, ".verdict h2", "Piper");

  // Undoing one correction reloads the model, and the download must still have the other.
  await press(page, "None of them");
  await shown(page, ".verdict h2", "Cannot tell");
  const corrected = await page.locator("#text").inputValue();
  await ask(page, KETTLE, "Heron");
  await press(page, "None of them");
  await shown(page, "#corrections", "2 corrections");
  await press(page, "Undo");
  await shown(page, ".verdict h2", "Heron");
  const model = await download(page, "Download model");
  assert.deepEqual([corrected, KETTLE].map((text) => (JSON.parse(takg("predict", "-m", model, "--json", text)) as { best: unknown }).best), [null, "heron"]);
});

test("data that is too large points to the command line", async (t) => {
  const page = await openBuilder(t);
  await choose(page, fileWith("huge.csv", new Uint8Array(50_000_001)));
  await shown(page, ".table-card .error", "use takg on the command line");
});
