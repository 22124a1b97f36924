import { cluesOf, marksOf, totalWeight } from "../clues.ts";
import { button, fill, h } from "../dom.ts";
import type { Mark } from "../editor/marks.ts";
import { weight } from "../format.ts";
import { choosePrompt, type Panel, type PanelHost, type Selection } from "../panel.ts";
import type { Wording } from "../wording.ts";
import { diagram, toneOf } from "./diagram.ts";

const FIRST_CLUES = 7;
/** A weight below this would be shown as 0.0. */
const FAINT = 0.05;

/** The paths from the selected entity to the text, and how they add up to its score. */
export class WhyPanel implements Panel {
  readonly tab = h("span", {}, "Why");
  readonly body: HTMLElement;

  readonly #paths = h("div");
  readonly #sum = h("p", { class: "sum" });
  readonly #more: HTMLElement;
  readonly #foot: HTMLElement;
  readonly #wording: Wording;
  #expanded = false;

  constructor({ wording, refresh }: PanelHost) {
    this.#wording = wording;
    this.#more = button({ class: "link" }, () => {
      this.#expanded = !this.#expanded;
      refresh();
    });
    this.#foot = h("div", { class: "panel-foot" }, this.#more, this.#sum);
    this.body = h("div", {}, this.#paths, this.#foot);
  }

  show({ candidate }: Selection): Mark[] {
    this.#foot.hidden = !candidate;
    if (!candidate) {
      fill(this.#paths, choosePrompt(this.#wording, "what points to it"));
      return [];
    }

    const clues = cluesOf(candidate.evidence, "why").filter((clue) => Math.abs(clue.weight) >= FAINT);
    const shown = this.#expanded ? clues : clues.slice(0, FIRST_CLUES);
    const nothing = h("p", { class: "advice" }, "Nothing in the text points to ", h("bdi", {}, candidate.name), ".");
    fill(this.#paths, shown.length > 0 ? diagram(candidate.name, shown, this.#wording) : nothing);

    this.#more.hidden = clues.length <= FIRST_CLUES;
    fill(this.#more, this.#expanded ? "Show fewer" : `Show ${clues.length - FIRST_CLUES} more`);

    const drawn = totalWeight(shown);
    const terms = { "These clues": drawn, "The rest": candidate.score - candidate.bias - drawn, Baseline: candidate.bias, Score: candidate.score };
    fill(this.#sum, ...Object.entries(terms).map(([name, value]) => h("span", {}, `${name} `, h("b", {}, weight(value)), " ")));

    return shown.flatMap((clue) => marksOf(clue, toneOf(clue)));
  }
}
