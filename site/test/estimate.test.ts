import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Estimation } from "takg";
import { amount } from "../src/format.ts";
import { host } from "./support/host.ts";
import { exportSite, takg } from "./support/takg.ts";
import { DARK_KNIGHT, OFF_TOPIC } from "./support/texts.ts";
import { ask, assertLit, shown, visit } from "./support/visit.ts";

const films = exportSite();
const UNKNOWN = ["A loud summer sequel, all special effects and explosions.", "The action is relentless, and the audience cheered."];

/** Waits until the page shows what `takg estimate` answers to the same question. */
async function agrees(page: Page, ...args: string[]): Promise<void> {
  const { estimates } = JSON.parse(takg("estimate", "--json", ...args)) as Estimation;
  assert.equal(estimates.length, 2);
  for (const { value, low, high } of estimates) {
    await shown(page, ".target", `${amount(value, "USD")}80% likely ${amount(low, "USD")} to ${amount(high, "USD")}`);
  }
}

test("a film in the training data fills in its facts, and shows the actual figure", async (t) => {
  const page = await visit(t, (await host(t, films)).url);
  await ask(page, DARK_KNIGHT, "The Dark Knight");
  await page.getByRole("tab", { name: "Estimate" }).click();
  await agrees(page, DARK_KNIGHT);
  await shown(page, ".actual", "$158M");
  await shown(page, ".caveats", /in the training data.*2005–09/);
  await shown(page, ".chart .clue", "Screens");

  const screens = page.getByLabel("Screens", { exact: true });
  assert.equal(await screens.inputValue(), "4366");
  await screens.fill("12");
  await agrees(page, "--fact", "screens=12", DARK_KNIGHT);
  await page.getByRole("button", { name: "Undo my changes" }).click();
  await agrees(page, DARK_KNIGHT);
  assert.equal(await screens.inputValue(), "4366");

  await page.getByLabel("Use what is known of The Dark Knight").uncheck();
  await agrees(page, "--entity=-", DARK_KNIGHT);
  assert.equal(await page.locator(".actual").count(), 0);
});

test("for an unknown film the page asks for the screens, and checks them", async (t) => {
  const page = await visit(t, (await host(t, films)).url);
  await ask(page, OFF_TOPIC, "Cannot tell");
  await page.getByRole("tab", { name: "Estimate" }).click();
  await agrees(page, "--entity=-", OFF_TOPIC);
  await shown(page, ".asked", "Screens");

  // Whatever film these bring to mind, the reader says that it is another.
  await page.locator("#text").fill(UNKNOWN.join("\n\n"));
  await shown(page, ".option", "2 reviews");
  await page.locator(".ranking label").last().click();
  await shown(page, ".option:has(:checked)", await page.locator(".ranking bdi").last().innerText());
  await page.getByLabel("Use what is known of").uncheck();
  await agrees(page, "--entity=-", ...UNKNOWN);

  // Evidence from every paragraph is highlighted at its own words.
  for (const clue of await page.locator(".chart button.clue").all()) {
    await clue.focus();
    await assertLit(page, clue);
  }
  assert.notEqual(await page.locator("mark.for").count(), 0);

  const screens = page.getByLabel("Screens", { exact: true });
  await screens.fill("lots");
  await shown(page, ".error", "lots");
  await screens.fill("9000000");
  await shown(page, ".warned", "Screens");
  await screens.fill("3000");
  await agrees(page, "--entity=-", "--fact", "screens=3000", ...UNKNOWN);
  await page.getByLabel("Read the paragraphs as 2 reviews").uncheck();
  await agrees(page, "--entity=-", "--fact", "screens=3000", UNKNOWN.join("\n\n"));

  // What was typed for one film is not carried to another.
  await ask(page, DARK_KNIGHT, "The Dark Knight");
  await agrees(page, DARK_KNIGHT);
});
