import { byId } from "../dom.ts";
import { carried, disjoint, type Mark } from "./marks.ts";
import { drawMirror } from "./mirror.ts";
import { Spotlight } from "./spotlight.ts";

/** Past this many characters, laying out both the text and its mirror can take more than a frame. */
const LONG_TEXT = 10_000;

/** The text box, with highlights behind its words. */
export class Editor {
  onChange = () => {};

  readonly #area = byId<HTMLTextAreaElement>("text");
  readonly #mirror = byId("mirror");
  readonly #sheet = this.#mirror.parentElement!;
  readonly #spotlight = new Spotlight(this.#area, byId("scroller"));
  #drawn = { text: "", marks: [] as Mark[] };

  constructor() {
    this.#area.addEventListener("input", () => this.#edited());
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

  /** In a long text, the key, the mirror and the answer each get a frame of their own. */
  #edited(): void {
    const area = this.#area;
    if (area.textLength < LONG_TEXT) return this.#changed();
    // A new line needs room at once, or the text would scroll away from its mirror.
    if (area.scrollHeight > area.clientHeight) this.#sheet.style.minHeight = `${area.scrollHeight}px`;
    afterPaint(() => {
      this.#catchUp();
      afterPaint(() => this.onChange());
    });
  }

  #changed(): void {
    this.#catchUp();
    this.onChange();
  }

  #catchUp(): void {
    if (this.text !== this.#drawn.text) this.#draw(this.#drawn.text, this.#drawn.marks);
  }

  #draw(markedText: string, marks: Mark[]): void {
    const { text } = this;
    this.#drawn = { text, marks: carried(marks, markedText, text) };
    drawMirror(this.#mirror, text, this.#drawn.marks);
    this.#sheet.style.minHeight = "";
    this.#spotlight.shine();
  }
}

function afterPaint(task: () => void): void {
  requestAnimationFrame(() => setTimeout(task));
}
