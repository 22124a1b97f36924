/**
 * Ties highlights to the rows that explain them. Both carry `data-clues`, and
 * pointing at one lights up every element that shares an id with it.
 */
export function linkHighlights(area: HTMLTextAreaElement, scroller: HTMLElement): void {
  const sourceOf = (event: Event) => {
    // The marks lie behind the text area, so they are never an event's target.
    if (event.target === area && event instanceof MouseEvent) {
      return document.elementsFromPoint(event.clientX, event.clientY).find((element) => element.matches("mark"));
    }
    return event.target instanceof Element ? event.target.closest("[data-clues]") : null;
  };

  for (const type of ["pointermove", "focusin"]) {
    document.addEventListener(type, (event) => light(sourceOf(event)));
  }
  document.addEventListener("click", (event) => {
    const source = sourceOf(event);
    light(source);
    if (event.target !== area && source) scroller.querySelector("mark.lit")?.scrollIntoView({ block: "nearest" });
  });
}

function light(source: Element | null | undefined): void {
  const ids = idsOf(source);
  for (const element of document.querySelectorAll("[data-clues]")) {
    element.classList.toggle("lit", idsOf(element).some((id) => ids.includes(id)));
  }
}

function idsOf(element: Element | null | undefined): string[] {
  return element?.getAttribute("data-clues")?.match(/\S+/g) ?? [];
}
