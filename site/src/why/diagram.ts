import type { Hop } from "takg/worker";
import { type Clue, endsAtWord, quotation, relationLabel } from "../clues.ts";
import { h, measured } from "../dom.ts";
import type { Tone } from "../editor/marks.ts";
import { weight } from "../format.ts";

/**
 * Draws clues as a tree: the entity, a branch for each of its relations, and on
 * each branch the paths that end at words of the text. It is made of nested
 * lists, so it wraps on a phone and a screen reader can walk it.
 */
export function diagram(entity: string, clues: Clue[]): HTMLElement {
  const strongest = Math.abs(clues[0].weight);
  const branches = grouped(clues, ({ path }) => path[0].relation).map((group) => branch(group, strongest));
  return h(
    "div",
    { class: "diagram" },
    h(
      "div",
      { class: "diagram-head" },
      h("bdi", { class: "root" }, entity),
      h("span", { class: "eyebrow", "aria-hidden": "true" }, "In the text"),
      h("span", { class: "eyebrow", "aria-hidden": "true" }, "Weight"),
    ),
    h("ul", { class: "branches", "aria-label": "Paths to the text" }, ...branches),
  );
}

export function toneOf(clue: Clue): Tone {
  return clue.weight < 0 ? "against" : kindOf(clue.path);
}

function kindOf([first]: Hop[]): Tone {
  if (first.relation === "self") return "name";
  return endsAtWord(first) ? "word" : "fact";
}

/** Groups clues, keeping the order in which each key first appears. */
function grouped(clues: Clue[], keyOf: (clue: Clue) => string): Clue[][] {
  return [...new Set(clues.map(keyOf))].map((key) => clues.filter((clue) => keyOf(clue) === key));
}

function branch(clues: Clue[], strongest: number): HTMLElement {
  const [{ relation }] = clues[0].path;
  const byNode = grouped(clues, ({ path }) => path[0].to).flat();
  return h(
    "li",
    { class: `branch ${kindOf(clues[0].path)}` },
    h("span", { class: "stem" }, h("span", { class: "relation" }, relationLabel(relation))),
    h("ul", { class: "leaves" }, ...byNode.map((clue) => h("li", {}, leaf(clue, strongest)))),
  );
}

function leaf(clue: Clue, strongest: number): HTMLElement {
  const tone = toneOf(clue);
  const steps = clue.path.map((hop, i) =>
    h(
      "span",
      { class: "hop" },
      i > 0 && h("span", { class: "relation" }, relationLabel(hop.relation)),
      // The root already shows the entity's own name.
      !endsAtWord(hop) && hop.relation !== "self" && h("bdi", { class: "node" }, hop.to),
    ),
  );
  return h(
    "button",
    { type: "button", class: "clue", "data-clues": clue.id, title: "Show in the text" },
    h("span", { class: "steps" }, ...steps),
    quotation(clue, tone),
    measured(h("span", { class: `meter ${tone}` }), { share: Math.abs(clue.weight) / strongest }),
    h("span", { class: "figure" }, h("span", { class: "unseen" }, "weight "), weight(clue.weight)),
  );
}
