import type { Evidence } from "takg/worker";
import { type Child, h } from "./dom.ts";
import type { Mark, Span, Tone } from "./editor/marks.ts";

/** Evidence that reads alike (the same words, context and path), added up. */
export interface Clue extends Pick<Evidence, "text" | "left" | "right" | "path" | "weight"> {
  /** Ties the clue's row to its marks in the text. */
  id: string;
  spans: Span[];
}

/** Groups evidence into clues, the strongest first. Their ids start with `prefix`. */
export function cluesOf(evidence: Evidence[], prefix: string): Clue[] {
  const clues = new Map<string, Clue>();
  for (const { start, end, text, left, right, path, weight } of evidence) {
    const key = JSON.stringify([text.toLowerCase(), left, right, path]);
    const clue = clues.get(key) ?? { id: `${prefix}-${clues.size}`, text, left, right, path, weight: 0, spans: [] };
    clue.weight += weight;
    if (!clue.spans.some((span) => span.start === start)) clue.spans.push({ start, end });
    clues.set(key, clue);
  }
  return [...clues.values()].sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
}

export function totalWeight(terms: { weight: number }[]): number {
  return terms.reduce((sum, term) => sum + term.weight, 0);
}

export function marksOf(clue: Clue, tone: Tone): Mark[] {
  return clue.spans.map((span) => ({ ...span, tone, clues: [clue.id] }));
}

/** The words of the text, between the contexts that counted. */
export function quotation({ left, text, right, spans }: Clue, tone: Tone): HTMLElement {
  const context = (word: string): Child => word && h("i", { class: "context" }, word);
  const repeats = spans.length > 1 && h("small", {}, `×${spans.length}`);
  return h("span", { class: "quotation" }, context(left), " ", h("b", { class: `mention ${tone}` }, text), " ", context(right), " ", repeats);
}
