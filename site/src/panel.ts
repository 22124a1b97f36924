import type { Candidate, WorkerModel } from "takg/worker";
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
  /** Redraws the panel, and returns what to highlight in the text while it is open. */
  show(selection: Selection): Mark[] | Promise<Mark[]>;
}

export interface PanelHost {
  model: WorkerModel;
  wording: Wording;
  /** Asks for `show` to be called again. */
  refresh: () => void;
}
