import type { Candidate } from "takg/worker";
import { qualified } from "../catalogue.ts";
import { type Child, fill, h, measured } from "../dom.ts";
import { probability } from "../format.ts";
import type { Wording } from "../wording.ts";
import { favourite, qualifier, type Reading } from "./reading.ts";

/** The verdict, the ranked candidates, and the other entities that the text names. */
export class Answer {
  readonly element = h("div", { class: "answer" });
  onPick: (id: string) => void = () => {};

  readonly #wording: Wording;
  readonly #fields: string[];

  constructor(wording: Wording, fields: string[]) {
    this.#wording = wording;
    this.#fields = fields;
  }

  show(reading: Reading, selected: string | undefined): void {
    const rows = reading.candidates.map((candidate) => this.#row(reading, candidate, selected));
    const legend = h("legend", { class: "unseen" }, `The likeliest ${this.#wording.entity.many}. Choose one to see why.`);
    this.element.classList.toggle("unsure", reading.best === null);
    fill(this.element, this.#verdict(reading), h("fieldset", { class: "ranking" }, legend, ...rows), this.#alsoNamed(reading));
  }

  /** The verdict in a sentence, for a screen reader. */
  summary(reading: Reading): string {
    const [top] = reading.candidates;
    if (reading.best === null) return `${this.#cannotTell()}.`;
    return `${top.name} ${qualifier(reading, top.id, this.#fields)}, ${probability(top.probability)} likely.`;
  }

  #cannotTell(): string {
    return `Cannot tell which ${this.#wording.entity.one} this is`;
  }

  #verdict(reading: Reading): HTMLElement {
    const { entity, text } = this.#wording;
    if (reading.best === null) {
      const advice = favourite(reading)
        ? `No ${entity.one} reaches 50%. A name or a detail may settle it.`
        : `No ${entity.one} comes close. The ${text.one} may be too general, or about something else.`;
      return h("div", { class: "verdict" }, h("h2", {}, this.#cannotTell()), h("p", { class: "advice" }, advice));
    }
    return h(
      "div",
      { class: "verdict" },
      h("p", { class: "eyebrow" }, `This ${text.one} is about`),
      h("h2", {}, ...this.#name(reading, reading.best)),
      h("p", { class: "chance" }, h("b", {}, probability(reading.candidates[0].probability)), " likely"),
    );
  }

  #row(reading: Reading, candidate: Candidate, selected: string | undefined): HTMLElement {
    const radio = h("input", { type: "radio", name: "candidate", value: candidate.id, checked: candidate.id === selected });
    radio.addEventListener("change", () => this.onPick(candidate.id));
    return h(
      "label",
      {},
      radio,
      h("span", { class: "candidate" }, ...this.#name(reading, candidate.id)),
      measured(h("span", { class: "meter" }), { share: candidate.probability }),
      h("span", { class: "figure" }, probability(candidate.probability)),
    );
  }

  #alsoNamed(reading: Reading): Child {
    const items = reading.others.map((id) => h("li", {}, ...this.#name(reading, id)));
    const unlisted = new Set(reading.named.map(({ id }) => id).filter((id) => id !== reading.best)).size - items.length;
    if (unlisted > 0) items.push(h("li", { class: "aside" }, `and ${unlisted} more`));
    const heading = reading.best === null ? "Named" : "Also named";
    return items.length > 0 && h("div", { class: "named" }, h("span", {}, heading), h("ul", { "aria-label": heading }, ...items));
  }

  #name(reading: Reading, id: string): Child[] {
    return qualified(reading.entities.get(id)!.name, qualifier(reading, id, this.#fields));
  }
}
