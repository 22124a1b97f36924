import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { load, type RecommendInput } from "takg";
import { trainInferring } from "../../jsbridge/test/support/inferring.ts";
import { host } from "./support/host.ts";
import { exportSite, fileWith, SHOP, train } from "./support/takg.ts";
import { FLASK, KETTLE } from "./support/texts.ts";
import { ask, idle, openFile, shown, visit } from "./support/visit.ts";

const shop = train(...SHOP, "--about", fileWith("about.json", JSON.stringify({ columns: [{ name: "brand", label: "Maker" }] })));
const site = exportSite(shop);
const model = await load(shop);

const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

/** Checks that the open panel lists these entities, in order. */
async function lists(page: Page, entities: { name: string }[]): Promise<void> {
  await idle(page);
  const names = await page.locator(".entities .candidate bdi").filter({ visible: true }).allTextContents();
  assert.deepEqual(names, entities.map(({ name }) => name));
}

test("similar entities follow the selection, with the paths that they share", async (t) => {
  const page = await visit(t, (await host(t, site)).url);
  await ask(page, KETTLE, "Heron");
  await openTab(page, "Similar");
  await lists(page, model.similar("heron", { top: 6 }));
  await shown(page, ".similar .hop", /^MakerBrightwell$/);

  await ask(page, FLASK, "Tundra");
  await lists(page, model.similar("tundra", { top: 6 }));
});

test("what training guessed is marked, in the neighbourhood and in the evidence", async (t) => {
  const page = await visit(t, (await host(t, exportSite(trainInferring()))).url);
  await ask(page, "We saw Acme and Jo Smith", "Kettle");
  await shown(page, ".branch.inferred", /\(inferred\).*Jo Smith/);

  await openTab(page, "Graph");
  await shown(page, ".neighbours .branch:not(.inferred)", /^Made byAcme$/);
  const guess = await shown(page, ".neighbours .branch.inferred", "(inferred)");
  assert.equal(await guess.locator(".nodes").evaluate((nodes) => getComputedStyle(nodes).borderLeftStyle), "dashed");
  await shown(page, ".inferred .discovered", "Jo Smith");
  await shown(page, ".legend", /Inferred.*Discovered/);
});

test("marks give recommendations, outlive a reload, stay with their model and can be cleared", async (t) => {
  const page = await visit(t, (await host(t, site)).url);
  const recommends = (marks: RecommendInput) => lists(page, model.recommend({ ...marks, top: 6 }).recommendations);
  const openPanel = async () => {
    await ask(page, KETTLE, "Heron");
    await openTab(page, "For you");
  };
  await openPanel();
  await page.getByRole("button", { name: "Like Heron Gooseneck Kettle", exact: true }).click();
  await recommends({ liked: ["heron"] });
  await shown(page, ".reasons li", "like Heron Gooseneck Kettle, which you liked");
  await shown(page, "[aria-pressed=true]:focus", /^Like$/);

  const [first] = model.recommend({ liked: ["heron"] }).recommendations;
  await page.getByRole("button", { name: `Dislike ${first.name}` }).click();
  await recommends({ liked: ["heron"], disliked: [first.id] });

  await openFile(page, "Open a model", shop);
  await shown(page, "[role=tab][aria-selected=true]", "Why");
  await openPanel();
  await shown(page, ".recommend .advice", "Like a few items");

  await page.reload();
  await openPanel();
  await recommends({ liked: ["heron"], disliked: [first.id] });
  await page.getByRole("button", { name: `Remove your dislike of ${first.name}` }).click();
  await recommends({ liked: ["heron"] });

  await page.getByRole("button", { name: "Clear my marks" }).click();
  await shown(page, ".recommend .advice", "Like a few items");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});
