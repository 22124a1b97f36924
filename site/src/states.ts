// What the page shows when it has no answer to show.
import type { Progress } from "takg/worker";
import { button, byId, type Child, fill, h } from "./dom.ts";
import type { Wording } from "./wording.ts";

const ANNOUNCEMENT_PAUSE_MS = 700;

export function welcome({ entity, text }: Wording): HTMLElement {
  const key = (tone: string, term: string, meaning: string) =>
    h("li", { class: tone }, h("b", { class: `mention ${tone}` }, term), " ", h("span", {}, meaning));
  return h(
    "div",
    { class: "resting welcome" },
    h("h2", {}, "The answer appears as you type"),
    h("p", {}, `Every clue is a path from the ${entity.one} to your words.`),
    h(
      "ul",
      {},
      key("name", "Names", "what it is called"),
      key("fact", "Facts", "who and what it is linked to"),
      key("word", "Words", `how other ${text.many} describe it`),
    ),
  );
}

export function loading(): { element: HTMLElement; onProgress: (progress: Progress) => void } {
  const bar = h("progress", { "aria-label": "Loading the model" });
  const detail = h("p", {}, "You can start typing.");
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
  return {
    element: h("div", { class: "resting" }, h("h2", {}, "Loading the model"), bar, detail),
    onProgress({ loaded, total }) {
      if (total) bar.value = loaded / total;
      detail.textContent = total ? `${megabytes(loaded)} of ${megabytes(total)} MB` : `${megabytes(loaded)} MB`;
    },
  };
}

export function problem(heading: string, cause: string, action?: Child): HTMLElement {
  return h("div", { class: "resting problem", role: "alert" }, h("h2", {}, heading), h("p", {}, cause), action);
}

/** Shows a message above the page, which goes on working. "" removes it. */
export function notify(message: string): void {
  const dismiss = button({ class: "link" }, () => notify(""), "Dismiss");
  fill(byId("notice"), message && h("p", {}, message), message && dismiss);
}

let pendingAnnouncement: number | undefined;

/** Tells a screen reader, once typing pauses and only if there is something new. */
export function announce(message: string): void {
  const region = byId("announcement");
  window.clearTimeout(pendingAnnouncement);
  if (region.textContent === message) return;
  region.textContent = "";
  pendingAnnouncement = window.setTimeout(() => (region.textContent = message), ANNOUNCEMENT_PAUSE_MS);
}
