import type { Description } from "takg/worker";
import { button, byId, fill, h } from "./dom.ts";
import type { Wording } from "./wording.ts";

const LABEL_LENGTH = 32;

/** Dresses the page in a model's title, nouns, examples and notes. */
export function showAbout({ examples, notes }: Description, wording: Wording, onExample: (text: string) => void): void {
  document.title = wording.title;
  fill(byId("title"), wording.title);
  fill(byId("lede"), wording.lede);
  fill(byId("text-label"), `Your ${wording.text.one}`);
  byId<HTMLTextAreaElement>("text").placeholder = `Paste or type your ${wording.text.one}…`;

  const chips = examples.map(({ label, text }) =>
    button({ class: "chip" }, () => onExample(text), label || `${text.slice(0, LABEL_LENGTH)}…`),
  );
  fill(byId("examples"), chips.length > 0 && h("span", { class: "eyebrow" }, "Try"), ...chips);
  fill(byId("notes"), ...notes.map((note) => h("p", {}, note)));
}
