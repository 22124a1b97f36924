import { button, h } from "./dom.ts";
import type { Panel } from "./panel.ts";

/** Shows one panel at a time, with the keys of the ARIA tabs pattern. */
export class Tabs {
  readonly element: HTMLElement;
  open = 0;

  readonly #panels: Panel[];
  readonly #tabs: HTMLElement[];

  constructor(panels: Panel[], onOpen: () => void) {
    const open = (i: number) => {
      this.#open(i);
      this.#tabs[i].focus();
      onOpen();
    };
    this.#panels = panels;
    this.#tabs = panels.map((panel, i) =>
      button({ role: "tab", id: `tab-${i}`, "aria-controls": `panel-${i}` }, () => open(i), panel.tab),
    );
    const list = h("div", { role: "tablist" }, ...this.#tabs);
    list.addEventListener("keydown", (event) => {
      const moves: Record<string, number> = { ArrowLeft: this.open - 1, ArrowRight: this.open + 1, Home: 0, End: -1 };
      if (!(event.key in moves)) return;
      event.preventDefault();
      open((moves[event.key] + panels.length) % panels.length);
    });
    const bodies = panels.map(({ body }, i) => h("div", { role: "tabpanel", id: `panel-${i}`, "aria-labelledby": `tab-${i}` }, body));
    this.element = h("div", { class: "tabs" }, list, ...bodies);
    this.#open(0);
  }

  #open(index: number): void {
    this.open = index;
    this.#tabs.forEach((tab, i) => {
      tab.setAttribute("aria-selected", String(i === index));
      tab.tabIndex = i === index ? 0 : -1;
      this.#panels[i].body.parentElement!.hidden = i !== index;
    });
  }
}
