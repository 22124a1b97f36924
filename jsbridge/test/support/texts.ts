import type { Model } from "takg";

const PLAIN = "the a and of with is was in by directed stars director film story funny dark slow sequel family war love".split(" ");
const AWKWARD = ["😀", "👨‍👩‍👧", "Amélie", "Ame\u0301lie", "千と千尋の神隠し", "فيلم", "#KnivesOut", "Lee's", '"Up"', "<b>", "\ufeff", "\n", "—", "İ"];

/** A seeded generator of whole numbers below a limit. */
export function seeded(seed: number): (limit: number) => number {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}

/** Distinct texts that mix a model's own names with common words and awkward characters. */
export function sampleTexts(model: Model, count: number): string[] {
  const random = seeded(1);
  const pick = <T>(items: T[]) => items[random(items.length)];
  const ids = model.predict("", { top: Infinity, evidence: 0 }).candidates.map(({ id }) => id);
  const texts = new Set<string>();
  while (texts.size < count) {
    const { name, relations } = model.entity(pick(ids))!;
    const names = [name, ...Object.values(relations).flat()];
    const length = random(20) === 0 ? 400 : 1 + random(30);
    texts.add(Array.from({ length }, () => pick(pick([PLAIN, PLAIN, PLAIN, PLAIN, names, AWKWARD]))).join(" "));
  }
  return [...texts];
}
