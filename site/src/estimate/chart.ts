import type { Estimate, TargetInfo } from "takg/worker";
import { byStrength, type Clue, cluesOf, endsAtWord, marksOf, quotation, relationLabel, totalWeight } from "../clues.ts";
import { type Child, h, measured } from "../dom.ts";
import type { Mark, Tone } from "../editor/marks.ts";
import { effect } from "../format.ts";
import type { Wording } from "../wording.ts";
import type { Part } from "./texts.ts";

// Facts usually outweigh any one word, so each kind has rows of its own.
const FACT_ROWS = 5;
const TEXT_ROWS = 7;

interface Row {
  label: Child[];
  weight: number;
  clue?: Clue;
}

/** Bars for what pushed an estimate up and down, and the marks for those that are in the text. */
export function chart(estimate: Estimate, target: TargetInfo, parts: Part[], wording: Wording): { element: HTMLElement; marks: Mark[] } {
  const rows = [...factRows(estimate, wording), ...textRows(estimate, parts)].sort(byStrength);
  rows.push({ label: [h("span", { class: "aside" }, "Everything else")], weight: estimate.score - estimate.bias - totalWeight(rows) });

  const up = Math.max(0, ...rows.map((row) => row.weight));
  const down = Math.max(0, ...rows.map((row) => -row.weight));
  const width = up + down || 1;
  const items = rows.map(({ label, weight, clue }) => {
    const bar = measured(h("span", { class: `push ${toneOf(weight)}` }), {
      zero: down / width,
      at: (down + Math.min(0, weight)) / width,
      share: Math.abs(weight) / width,
    });
    const cells = [h("span", { class: "cause" }, ...label), bar, h("span", { class: "figure" }, effect(weight, target.scale))];
    const link = clue && { type: "button", "data-clues": clue.id, title: "Show in the text" };
    return h("li", {}, h(clue ? "button" : "div", { class: "clue", ...link }, ...cells));
  });

  const heading = h("div", { class: "section-head" }, h("h3", {}, "What pushed it up and down"));
  return {
    element: h("section", { class: "chart" }, heading, h("ul", {}, ...items)),
    marks: rows.flatMap(({ clue }) => (clue ? marksOf(clue, toneOf(clue.weight)) : [])),
  };
}

function toneOf(weight: number): Tone {
  return weight < 0 ? "against" : "for";
}

function factRows({ evidence }: Estimate, wording: Wording): Row[] {
  return evidence
    .filter((term) => "fact" in term)
    .slice(0, FACT_ROWS)
    .map(({ fact, value, weight }) => ({
      label: [h("span", { class: "aside" }, wording.column(fact).label), " ", h("bdi", {}, value)],
      weight,
    }));
}

function textRows({ evidence }: Estimate, parts: Part[]): Row[] {
  const passages = evidence
    .filter((term) => "doc" in term)
    .map((term) => ({ ...term, start: term.start + parts[term.doc].start, end: term.end + parts[term.doc].start }));
  return cluesOf(passages, "estimate")
    .slice(0, TEXT_ROWS)
    .map((clue) => {
      const path = clue.path.filter((hop) => !endsAtWord(hop)).map((hop) => `${relationLabel(hop.relation)} ${hop.to}`.trim());
      return { label: [quotation(clue, toneOf(clue.weight)), " ", h("span", { class: "aside" }, path.join(" → "))], weight: clue.weight, clue };
    });
}
