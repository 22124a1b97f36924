import type { Estimate, Estimation } from "takg/worker";
import { fill, h, messageOf } from "../dom.ts";
import type { Mark } from "../editor/marks.ts";
import { amount } from "../format.ts";
import type { Panel, PanelHost, Selection } from "../panel.ts";
import { counted } from "../wording.ts";
import { chart } from "./chart.ts";
import { FactsForm } from "./facts.ts";
import { Option } from "./option.ts";
import { Targets } from "./targets.ts";
import { paragraphs, type Part } from "./texts.ts";

/** Stands for a thing that the catalogue does not list. */
const NEW_ENTITY = "-";

/** The model's estimates for the selected entity, the facts behind them, and what moved them. */
export class EstimatePanel implements Panel {
  readonly tab: HTMLElement;
  readonly body: HTMLElement;

  readonly #host: PanelHost;
  readonly #headline = h("b");
  readonly #error = h("p", { class: "error", role: "alert" });
  readonly #chart = h("div");
  readonly #targets: Targets;
  readonly #facts: FactsForm;
  readonly #asEntity: Option;
  readonly #asSeveral: Option;
  /** Whether the reader wants the stored facts of a candidate, once they have said. */
  readonly #trusted = new Map<string, boolean>();
  #candidate = "";
  #split = true;

  constructor(host: PanelHost) {
    const { targets, facts } = host.model.description;
    this.#host = host;
    this.#targets = new Targets(targets, host);
    this.#facts = new FactsForm(facts, host);
    this.#asEntity = new Option((checked) => {
      this.#trusted.set(this.#candidate, checked);
      host.refresh();
    });
    this.#asSeveral = new Option((checked) => {
      this.#split = checked;
      host.refresh();
    });
    this.tab = h("span", {}, "Estimate ", this.#headline);
    const options = h("div", { class: "options" }, this.#asEntity.element, this.#asSeveral.element);
    this.body = h("div", { class: "estimate" }, this.#targets.element, options, this.#facts.element, this.#error, this.#chart);
  }

  async show(selection: Selection): Promise<Mark[]> {
    const parts = this.#partsOf(selection.text);
    try {
      return this.#draw(await this.#estimate(selection, parts), parts);
    } catch (error) {
      // Most likely a fact that is half typed, so the form stays as it is.
      this.body.classList.add("stale");
      fill(this.#error, messageOf(error));
      fill(this.#headline);
      return [];
    }
  }

  async showTab(selection: Selection): Promise<void> {
    // The panel says what went wrong once it is opened.
    await this.#estimate(selection, this.#partsOf(selection.text)).catch(() => fill(this.#headline));
  }

  /** Asks the model, and puts the chosen figure on the tab. */
  async #estimate(selection: Selection, parts: Part[]): Promise<Estimation> {
    const entity = this.#entityOf(selection);
    const estimation = await this.#host.model.estimate({ texts: parts.map(({ text }) => text), entity, facts: this.#facts.givenFor(entity) });
    const { target, value } = this.#chosenOf(estimation);
    fill(this.#headline, amount(value, this.#host.wording.column(target).unit));
    return estimation;
  }

  #chosenOf({ estimates }: Estimation): Estimate {
    return estimates.find(({ target }) => target === this.#targets.chosen.name)!;
  }

  /** A mere guess lends the estimate none of its facts, unless the reader says so. */
  #entityOf({ candidate, settled }: Selection): string {
    this.#asEntity.element.hidden = !candidate;
    if (!candidate) return NEW_ENTITY;
    this.#candidate = candidate.id;
    const trusted = this.#trusted.get(candidate.id) ?? settled;
    this.#asEntity.show(trusted, "Use what is known of ", h("bdi", {}, candidate.name));
    return trusted ? candidate.id : NEW_ENTITY;
  }

  #partsOf(text: string): Part[] {
    const parts = paragraphs(text);
    this.#asSeveral.element.hidden = parts.length < 2;
    this.#asSeveral.show(this.#split, `Read the paragraphs as ${counted(parts.length, this.#host.wording.text)}`);
    return this.#split ? parts : [{ text, start: 0 }];
  }

  #draw(estimation: Estimation, parts: Part[]): Mark[] {
    const estimate = this.#chosenOf(estimation);
    const { element, marks } = chart(estimate, this.#targets.chosen, parts, this.#host.wording);
    this.body.classList.remove("stale");
    fill(this.#error);
    fill(this.#chart, element);
    this.#targets.show(estimation.estimates);
    this.#facts.show(estimation, estimate.ask);
    return marks;
  }
}
