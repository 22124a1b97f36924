import type { Candidate, WorkerModel } from "takg/worker";
import type { Catalogue } from "./catalogue.ts";
import { h } from "./dom.ts";
import type { Mark } from "./editor/marks.ts";
import type { Wording } from "./wording.ts";

/** A text, and the entity selected for it. */
export interface Selection {
  text: string;
  /** Undefined when none comes close and the reader has picked none. */
  candidate: Candidate | undefined;
  /** The model is confident of the candidate, or the reader picked it. Otherwise it is only the closest. */
  settled: boolean;
}

/** A view of the selected entity, shown under a tab. */
export interface Panel {
  readonly tab: HTMLElement;
  readonly body: HTMLElement;
  /** Redraws the panel, which is open, and returns what to highlight in the text. */
  show(selection: Selection): Mark[] | Promise<Mark[]>;
  /** Redraws only the tab, while the panel is closed. Most tabs never change. */
  showTab?(selection: Selection): Promise<void>;
}

export interface PanelHost {
  model: WorkerModel;
  catalogue: Catalogue;
  /** Where the model came from: its address, or the name of its file. */
  source: string;
  wording: Wording;
  /** Asks for `show` to be called again. */
  refresh: () => void;
}

/** What a panel says while no entity is selected. */
export function choosePrompt(wording: Wording, what: string): HTMLElement {
  return h("p", { class: "advice" }, `Choose any ${wording.entity.one} above to see ${what}.`);
}
