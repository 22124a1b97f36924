// The exported page, from a click on a like or a dislike until the new list is laid out.
import { serveFiles } from "../../../jsbridge/test/support/files.ts";
import { REVIEW, takg, temporaryFolder } from "../../../jsbridge/test/support/takg.ts";
import type { Contender } from "../task.ts";
import { newPage } from "./javascript.ts";

/** Runs in the page. */
function timeClick(button: HTMLElement): Promise<number> {
  return new Promise((resolve) => {
    const panel = button.closest(".recommend")!;
    const start = performance.now();
    new MutationObserver(() => {
      panel.getBoundingClientRect();
      resolve((performance.now() - start) / 1000);
    }).observe(panel, { childList: true });
    button.click();
  });
}

export const page: Contender = {
  column: "Web worker",
  async enter({ model }) {
    const site = temporaryFolder();
    takg("export", "site", "-m", model!, site);
    const [server, tab] = [await serveFiles(site), await newPage()];
    await tab.goto(server.url);
    await tab.locator("#text").fill(REVIEW);
    await tab.getByRole("tab", { name: "For you" }).click();
    await tab.locator(".question button").first().evaluate(timeClick);
    return {
      lap: async () => ({ seconds: await tab.locator(".recommend .entities .opinion button").first().evaluate(timeClick) }),
      stop: () => tab.close().finally(() => server.close()),
    };
  },
};
