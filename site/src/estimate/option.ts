import { type Child, fill, h } from "../dom.ts";

/** A check box whose label changes with the text. */
export class Option {
  readonly element: HTMLElement;

  readonly #box = h("input", { type: "checkbox" });
  readonly #label = h("span");

  constructor(onChange: (checked: boolean) => void) {
    this.#box.addEventListener("change", () => onChange(this.#box.checked));
    this.element = h("label", { class: "option" }, this.#box, this.#label);
  }

  show(checked: boolean, ...label: Child[]): void {
    this.#box.checked = checked;
    fill(this.#label, ...label);
  }
}
