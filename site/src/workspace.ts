import type { Candidate, WorkerModel } from "takg/worker";
import { Answer } from "./answer/answer.ts";
import { favourite, read, type Reading } from "./answer/reading.ts";
import { Catalogue } from "./catalogue.ts";
import { fill, h, messageOf } from "./dom.ts";
import type { Editor } from "./editor/editor.ts";
import type { Mark } from "./editor/marks.ts";
import { EstimatePanel } from "./estimate/panel.ts";
import { NeighboursPanel } from "./explore/neighbours.ts";
import { RecommendPanel } from "./explore/recommend.ts";
import { SimilarPanel } from "./explore/similar.ts";
import { latest } from "./latest.ts";
import type { Panel, PanelHost } from "./panel.ts";
import { announce, problem, welcome } from "./states.ts";
import { Tabs } from "./tabs.ts";
import { WhyPanel } from "./why/panel.ts";
import type { Wording } from "./wording.ts";

/** The panels that a model supports, in the order of their tabs. */
function panelsFor(host: PanelHost): Panel[] {
  const panels: Panel[] = [new WhyPanel(host)];
  if (host.model.description.targets.length > 0) panels.push(new EstimatePanel(host));
  if (host.model.description.relations.length > 0) panels.push(new NeighboursPanel(host), new SimilarPanel(host), new RecommendPanel(host));
  return panels;
}

/** Keeps one model's answer in step with the text. */
export class Workspace {
  readonly element = h("div");
  readonly refresh = latest(
    () => this.#update(),
    (error) => this.#rest(problem("No answer", messageOf(error))),
    (busy) => (this.element.ariaBusy = String(busy)),
  );

  readonly #host: PanelHost;
  readonly #editor: Editor;
  readonly #answer: Answer;
  readonly #panels: Panel[];
  readonly #tabs: Tabs;
  #reading: Reading | undefined;
  /** The candidate that the reader chose, if any. */
  #picked: string | undefined;

  constructor(model: WorkerModel, source: string, wording: Wording, editor: Editor) {
    this.#host = { model, catalogue: new Catalogue(model), source, wording, refresh: this.refresh };
    this.#editor = editor;
    this.#answer = new Answer(wording, model.description.fields);
    this.#answer.onPick = (id) => {
      this.#picked = id;
      this.refresh();
    };
    this.#panels = panelsFor(this.#host);
    this.#tabs = new Tabs(this.#panels, this.refresh);
  }

  async #update(): Promise<void> {
    const { text } = this.#editor;
    if (text.trim() === "") return this.#rest(welcome(this.#host.wording));

    const reading = this.#reading?.text === text ? this.#reading : await this.#read(text);
    const candidate = this.#selected(reading);
    const selection = { text, candidate, settled: this.#picked !== undefined || reading.best !== null };
    const { open } = this.#tabs;
    await Promise.all(
      this.#panels.map(async (panel, i) => {
        if (i === open) this.#present(reading, await panel.show(selection));
        else await panel.showTab?.(selection);
      }),
    );
  }

  /** Shows the open panel together with its highlights, without waiting for the panels behind it. */
  #present({ text, named, others }: Reading, marks: Mark[]): void {
    if (!this.#answer.element.isConnected) fill(this.element, this.#answer.element, this.#tabs.element);
    const alsoNamed = named.filter(({ id }) => others.includes(id));
    this.#highlight(text, [...marks, ...alsoNamed.map((span): Mark => ({ ...span, tone: "other", clues: [] }))]);
  }

  async #read(text: string): Promise<Reading> {
    const reading = await read(this.#host.model, this.#host.catalogue, text);
    // A choice lasts through small edits, but not into a text about something else.
    const stillListed = reading.candidates.some(({ id }) => id === this.#picked);
    if (!stillListed || reading.candidates[0].id !== this.#reading?.candidates[0]?.id) this.#picked = undefined;
    this.#reading = reading;
    this.#answer.show(reading, this.#selected(reading)?.id);
    announce(this.#answer.summary(reading));
    return reading;
  }

  #selected(reading: Reading): Candidate | undefined {
    return reading.candidates.find(({ id }) => id === this.#picked) ?? favourite(reading);
  }

  #rest(state: HTMLElement): void {
    this.#reading = undefined;
    fill(this.element, state);
    this.#highlight("", []);
    announce("");
  }

  #highlight(text: string, marks: Mark[]): void {
    // Once another model has taken the page, a late answer from this one is dropped.
    if (this.element.isConnected) this.#editor.highlight(text, marks);
  }
}
