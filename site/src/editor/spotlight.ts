/**
 * Ties highlights to the rows that explain them. Both carry `data-clues`, and
 * pointing at one lights up every element that shares an id with it.
 */
export class Spotlight {
  /** Finds what the reader points at. A redraw may replace that element, so it is never kept. */
  #source: () => Element | null | undefined = focusedClue;

  constructor(area: HTMLTextAreaElement, scroller: HTMLElement) {
    const follow = (source: () => Element | null | undefined) => {
      this.#source = source;
      this.shine();
    };
    document.addEventListener("pointermove", (event) => follow(() => clueAt(event, area)));
    document.addEventListener("focusin", () => follow(focusedClue));
    area.addEventListener("beforeinput", () => (this.#source = focusedClue));
    document.addEventListener("click", (event) => {
      if (event.target === area) return follow(() => clueAt(event, area));
      const row = event.target instanceof Element ? event.target.closest("[data-clues]") : null;
      follow(() => (row?.isConnected ? row : focusedClue()));
      if (row) scroller.querySelector("mark.lit")?.scrollIntoView({ block: "nearest" });
    });
  }

  /** Lights the source and its partners. Call it after drawing either. */
  shine(): void {
    const ids = idsOf(this.#source());
    for (const element of document.querySelectorAll("[data-clues]")) {
      element.classList.toggle("lit", idsOf(element).some((id) => ids.includes(id)));
    }
  }
}

function focusedClue(): Element | null | undefined {
  return document.activeElement?.closest("[data-clues]");
}

function clueAt({ clientX, clientY }: MouseEvent, area: HTMLTextAreaElement): Element | null | undefined {
  const stack = document.elementsFromPoint(clientX, clientY);
  // The marks lie behind the text area, so they are never on top.
  return stack[0] === area ? stack.find((element) => element.matches("mark")) : stack.at(0)?.closest("[data-clues]");
}

function idsOf(element: Element | null | undefined): string[] {
  return element?.getAttribute("data-clues")?.match(/\S+/g) ?? [];
}
