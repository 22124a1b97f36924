import type { Estimate, TargetInfo } from "takg/worker";
import { type Child, fill, h, measured } from "../dom.ts";
import { amount } from "../format.ts";
import type { PanelHost } from "../panel.ts";
import type { Wording } from "../wording.ts";

/** A card for each estimate, with its interval. The chosen card is the one explained. */
export class Targets {
  readonly element: HTMLElement;
  chosen: TargetInfo;

  readonly #wording: Wording;
  readonly #cards = new Map<string, { target: TargetInfo; figures: HTMLElement }>();
  readonly #caveats = h("p", { class: "caveats" });

  constructor(targets: TargetInfo[], { wording, refresh }: PanelHost) {
    this.chosen = targets[0];
    this.#wording = wording;
    const cards = targets.map((target) => {
      const radio = h("input", { type: "radio", name: "target", checked: target === this.chosen, hidden: targets.length === 1 });
      radio.addEventListener("change", () => {
        this.chosen = target;
        refresh();
      });
      const figures = h("span", { class: "figures" });
      this.#cards.set(target.name, { target, figures });
      return h("label", { class: "target" }, h("span", { class: "eyebrow" }, wording.column(target.name).label), radio, figures);
    });
    const legend = h("legend", { class: "unseen" }, "Estimates. Choose one to see what moved it.");
    this.element = h("div", {}, h("fieldset", { class: "targets" }, legend, ...cards), this.#caveats);
  }

  show(estimates: Estimate[]): void {
    for (const estimate of estimates) {
      const { target, figures } = this.#cards.get(estimate.target)!;
      fill(figures, ...figuresOf(estimate, target, this.#wording.column(target.name).unit));
    }
    const trained = estimates.some((estimate) => estimate.trained);
    const unfair = `This ${this.#wording.entity.one} was in the training data, so the estimate is no fair test. `;
    fill(this.#caveats, trained && unfair, this.#wording.column(this.chosen.name).note);
  }
}

function figuresOf(estimate: Estimate, target: TargetInfo, unit: string): Child[] {
  const { value, low, high, actual } = estimate;
  return [
    h("b", { class: "value" }, amount(value, unit)),
    range(estimate, target),
    h("span", { class: "interval" }, `80% likely ${amount(low, unit)} to ${amount(high, unit)}`),
    actual !== null && h("span", { class: "actual" }, "Actual ", h("b", {}, amount(actual, unit))),
  ];
}

/** The interval on an axis that spans what training usually saw, so that it visibly narrows. */
function range({ value, low, high, actual }: Estimate, target: TargetInfo): HTMLElement {
  const scaled = (x: number) => (target.scale === "log" ? Math.log(x) : x);
  const points = [target.low, target.high, low, high, actual ?? value].map(scaled).filter(Number.isFinite);
  const [least, most] = [Math.min(...points), Math.max(...points)];
  const at = (x: number) => Math.max(0, (scaled(x) - least) / (most - least)) || 0;
  return h(
    "span",
    { class: "range" },
    measured(h("span", { class: "band" }), { at: at(low), share: at(high) - at(low) }),
    measured(h("span", { class: "point" }), { at: at(value) }),
    actual !== null && measured(h("span", { class: "point actual-point" }), { at: at(actual) }),
  );
}
