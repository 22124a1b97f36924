import { byId } from "../dom.ts";
import { carried, disjoint, type Mark } from "./marks.ts";
import { drawMirror } from "./mirror.ts";
import { Spotlight } from "./spotlight.ts";

/** The text box, with highlights behind its words. */
export class Editor {
  onChange = () => {};

  readonly #area = byId<HTMLTextAreaElement>("text");
  readonly #mirror = byId("mirror");
  readonly #spotlight = new Spotlight(this.#area, byId("scroller"));
  #drawn = { text: "", marks: [] as Mark[] };

  constructor() {
    this.#area.addEventListener("input", () => this.#changed());
    byId("clear").addEventListener("click", () => {
      this.text = "";
      this.#area.focus();
    });
    this.#changed();
  }

  get text(): string {
    return this.#area.value;
  }

  set text(text: string) {
    this.#area.value = text;
    byId("scroller").scrollTop = 0;
    this.#changed();
  }

  /** Shows marks that were found in `text`, which typing may since have changed. */
  highlight(text: string, marks: Mark[]): void {
    this.#draw(text, disjoint(marks));
  }

  #changed(): void {
    this.#draw(this.#drawn.text, this.#drawn.marks);
    this.onChange();
  }

  #draw(markedText: string, marks: Mark[]): void {
    const { text } = this;
    this.#drawn = { text, marks: carried(marks, markedText, text) };
    drawMirror(this.#mirror, text, this.#drawn.marks);
    this.#spotlight.shine();
  }
}
