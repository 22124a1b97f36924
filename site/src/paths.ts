// The pieces of a path through the graph, as every panel draws them.
import type { Hop } from "takg/worker";
import { h } from "./dom.ts";
import type { Wording } from "./wording.ts";

/** An edge, without the node that it leads to. */
export type Step = Omit<Hop, "to">;

/** Such a hop ends at the word itself, so it has no node of its own to draw. */
export function endsAtWord({ relation }: Step): boolean {
  return relation === "describedAs" || relation === "description";
}

export function stepLabel({ relation, inferred }: Step, wording: Wording): string {
  if (relation === "self") return "Name";
  if (relation === "describedAs" && inferred) return "Themes (inferred)";
  const { label } = wording.column(relation.replace(/^\^/, ""));
  return `${relation.startsWith("^") ? "← " : ""}${label}${inferred ? " (inferred)" : ""}`;
}

/** A relation and its node. Without `labelled`, the caller has drawn the relation. */
export function hopElement(hop: Hop, wording: Wording, labelled = true): HTMLElement {
  return h(
    "span",
    { class: hop.inferred ? "hop inferred" : "hop" },
    labelled && h("span", { class: "relation" }, stepLabel(hop, wording)),
    // Whatever a path starts from already shows its own name.
    !endsAtWord(hop) && hop.relation !== "self" && h("bdi", { class: "node" }, hop.to),
  );
}

/** A branch of a tree that grows from an entity. */
export function branch(step: Step, tone: string, wording: Wording, leaves: HTMLElement): HTMLElement {
  const stem = h("span", { class: "stem" }, h("span", { class: "relation" }, stepLabel(step, wording)));
  return h("li", { class: `branch ${tone}${step.inferred ? " inferred" : ""}` }, stem, leaves);
}

/** Groups items that take the same step. A guess never shares a group with a fact. */
export function byStep<T>(items: T[], stepOf: (item: T) => Step): T[][] {
  return grouped(items, (item) => JSON.stringify([stepOf(item).relation, stepOf(item).inferred]));
}

/** Groups items, keeping the order in which each key first appears. */
export function grouped<T>(items: T[], keyOf: (item: T) => string): T[][] {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}
