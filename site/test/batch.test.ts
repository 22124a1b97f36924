import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import Papa from "papaparse";
import { host } from "./support/host.ts";
import { exportSite, fileWith, SHOP, train } from "./support/takg.ts";
import { FLASK, KETTLE } from "./support/texts.ts";
import { downloadResults, openFile, shown, visit } from "./support/visit.ts";

const shop = exportSite(train(...SHOP, "--target", "rating"));

function rowsOf(path: string): Record<string, string>[] {
  return Papa.parse<Record<string, string>>(readFileSync(path, "utf8"), { header: true, skipEmptyLines: true }).data;
}

test("a dropped CSV comes back with an answer for each row, and no formulas", async (t) => {
  const page = await visit(t, (await host(t, shop)).url);
  await page.locator(".welcome").waitFor();
  const texts = [KETTLE, `=1+1\n"${FLASK}" ☕`, "", "word ".repeat(210_000), ...Array<string>(200).fill(FLASK)];
  const dataTransfer = await page.evaluateHandle((csv) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([csv], "inbox.csv"));
    return transfer;
  }, Papa.unparse(texts.map((text, n) => ({ n, text }))));
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await shown(page, "dialog", "Identified 202 of 204 texts. 1 could not be read");

  const rows = rowsOf(await downloadResults(page));
  assert.deepEqual(rows.map(({ n }) => Number(n)), [...texts.keys()]);
  assert.deepEqual(rows.slice(0, 5).map(({ best }) => best), ["heron", "tundra", "", "", "tundra"]);
  const [kettle, formula, , tooLong] = rows;
  assert.match(kettle.top_evidence, /Heron/);
  assert.ok(Number(kettle.rating_low) < Number(kettle.rating_estimate) && Number(kettle.rating_estimate) < Number(kettle.rating_high));
  assert.equal(formula.text, `'${texts[1]}`);
  assert.match(tooLong.error, /limit/);
});

test("the reader can choose another column", async (t) => {
  const page = await visit(t, (await host(t, shop)).url);
  await openFile(page, "Run a CSV", fileWith("two.csv", `subject;body\n${FLASK};${KETTLE} ${KETTLE}\n`));
  assert.equal(rowsOf(await downloadResults(page))[0].best, "heron");
  await page.getByLabel("Column to read").selectOption("subject");
  assert.equal(rowsOf(await downloadResults(page))[0].best, "tundra");
  await page.keyboard.press("Escape");

  await openFile(page, "Run a CSV", fileWith("broken.csv", 'text\nfine\n"never closed\n'));
  await shown(page, "#notice", /broken\.csv: row 3/);
});
