import type { Estimation, FactInfo } from "takg/worker";
import { button, fill, h } from "../dom.ts";
import type { PanelHost } from "../panel.ts";
import type { Column } from "../wording.ts";

/** The most important facts are always in view; the others fold away. */
const FIRST_FACTS = 3;
const SUGGESTIONS = 200;

interface Field {
  element: HTMLElement;
  input: HTMLInputElement;
  hint: HTMLElement;
  /** What the hint says when nothing is amiss. */
  note: string;
}

/** A field for each fact. It shows the entity's stored value until the reader types another. */
export class FactsForm {
  readonly element: HTMLElement;

  readonly #fields = new Map<string, Field>();
  readonly #reset: HTMLElement;
  readonly #folded = h("details");
  /** What was typed for each entity, so that one's facts never colour another's estimate. */
  readonly #typed = new Map<string, Map<string, string>>();
  #given = new Map<string, string>();

  constructor(facts: FactInfo[], { wording, refresh }: PanelHost) {
    const elements = facts
      .toSorted((a, b) => b.importance - a.importance)
      .map((fact, i) => {
        const field = fieldFor(fact, wording.column(fact.name), `fact-${i}`);
        field.input.addEventListener("input", () => {
          this.#given.set(fact.name, field.input.value);
          refresh();
        });
        this.#fields.set(fact.name, field);
        return field.element;
      });
    this.#reset = button({ class: "link" }, () => {
      this.#given.clear();
      refresh();
    }, "Undo my changes");

    const others = elements.slice(FIRST_FACTS);
    fill(this.#folded, h("summary", {}, `${others.length} more`), h("div", { class: "fields" }, ...others));
    this.element = h(
      "section",
      { class: "facts", hidden: facts.length === 0 },
      h("div", { class: "section-head" }, h("h3", {}, "Facts"), this.#reset),
      h("div", { class: "fields" }, ...elements.slice(0, FIRST_FACTS)),
      others.length > 0 && this.#folded,
    );
  }

  /** Turns the form to an entity, and returns what the reader has typed for it. */
  givenFor(entity: string): Record<string, string> {
    this.#given = this.#typed.get(entity) ?? new Map<string, string>();
    this.#typed.set(entity, this.#given);
    this.#reset.hidden = this.#given.size === 0;
    for (const [name, value] of this.#given) setValue(this.#fields.get(name)!.input, value);
    return Object.fromEntries(this.#given);
  }

  /** `ask` names the missing fact that would help most. */
  show({ facts, warnings }: Estimation, ask: string): void {
    for (const [name, { element, input, hint, note }] of this.#fields) {
      if (!this.#given.has(name)) setValue(input, facts.find(({ fact }) => fact === name)?.value ?? "");
      const warning = warnings.find(({ fact }) => fact === name)?.message;
      fill(hint, warning ?? (name === ask ? `Know this? It would help the most. ${note}` : note));
      element.classList.toggle("asked", name === ask);
      element.classList.toggle("warned", warning !== undefined);
      if (warning && this.#folded.contains(element)) this.#folded.open = true;
    }
  }
}

/** Writing even the same value would move the caret. */
function setValue(input: HTMLInputElement, value: string): void {
  if (input.value !== value) input.value = value;
}

function fieldFor(fact: FactInfo, { label, unit, note }: Column, id: string): Field {
  const samples = { number: fact.median, date: fact.median, labels: fact.labels.slice(0, fact.many ? 2 : 1).join("|") };
  const suggestions = fact.labels.slice(0, SUGGESTIONS).map((value) => h("option", { value }));
  const input = h("input", {
    id,
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: samples[fact.kind] && `e.g. ${samples[fact.kind]}`,
    list: suggestions.length > 0 && `${id}-labels`,
    "aria-describedby": `${id}-hint`,
  });
  const hint = h("small", { id: `${id}-hint` });
  const caption = h("label", { for: id }, unit ? `${label} (${unit})` : label);
  const element = h("div", { class: "field" }, caption, input, h("datalist", { id: `${id}-labels` }, ...suggestions), hint);
  return { element, input, hint, note };
}
