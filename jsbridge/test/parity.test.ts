// The native program and the wasm module must agree to the last bit.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { type Estimation, load, type Prediction } from "takg";
import { trainInferring } from "./support/inferring.ts";
import { FILMS, takgJSON, temporaryFolder, trainShop } from "./support/takg.ts";
import { sampleTexts } from "./support/texts.ts";

const model = await load(FILMS);
const texts = sampleTexts(model, 1000);

for (const evidence of [0, 10, "all"] as const) {
  test(`1,000 predictions with evidence ${evidence}`, () => {
    const table = join(temporaryFolder(), "texts.csv");
    writeFileSync(table, ["text", ...texts.map((text) => `"${text.replaceAll('"', '""')}"`)].join("\n"));
    const native = takgJSON<Prediction>("predict", "--evidence", String(evidence), "--input", table);
    assert.equal(native.length, texts.length);
    assert.ok(native.some(({ best, named }) => best && named.length > 0));
    texts.forEach((text, i) => assert.deepEqual(model.predict(text, { evidence }), native[i], text));
  });
}

test("inferred edges, and a logistic model", async () => {
  const text = "We saw Acme and Jo Smith";
  const paths = [trainInferring(), trainInferring("--learner", "logistic")];
  const models = await Promise.all(paths.map((path) => load(path)));
  paths.forEach((path, i) => assert.deepEqual([models[i].predict(text)], takgJSON<Prediction>("predict", "-m", path, text)));
  assert.ok(models[0].predict(text).candidates[0].evidence.some(({ path }) => path[0].inferred));
  assert.ok(Object.values(models[0].entity("k")!.inferred!).flat().includes("Jo Smith"));
});

test("estimates, with and without texts, an entity and facts", async () => {
  const path = trainShop("--target", "rating", "--facts", "price");
  const shop = await load(path);
  const feedback = ["😀 The Heron pours beautifully, and I love the walnut handle.", "It leaks, and the lid broke.", ...sampleTexts(shop, 18)];
  const native = (...args: string[]) => takgJSON<Estimation>("estimate", "-m", path, ...args)[0];
  assert.deepEqual(shop.estimate({ texts: feedback }), native("--", ...feedback));
  assert.deepEqual(shop.estimate({ entity: "piper" }), native("--entity", "piper"));
  const full = shop.estimate({ texts: feedback, entity: "-", facts: { price: 9999 } });
  assert.deepEqual(full, native("--entity=-", "--fact", "price=9999", "--", ...feedback));
  assert.ok(full.warnings.length > 0 && full.estimates[0].evidence.some((term) => "doc" in term));
  assert.throws(() => shop.estimate({ facts: { colour: "red" } }), { code: "bad-query", message: /colour/ });
  assert.throws(() => shop.estimate({ texts: "one text" as never }), { code: "bad-query" });
});
