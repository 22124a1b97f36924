import type { WorkerModel } from "takg/worker";
import { button, fill, h, messageOf } from "../dom.ts";
import { count } from "../format.ts";
import { counted, wordingOf } from "../wording.ts";
import { readTable, textColumn, writeTable } from "./csv.ts";
import { answerTable, type Results } from "./results.ts";

/** Runs the model over a CSV file in a dialog, and offers the results for download. */
export async function runBatch(file: File, model: WorkerModel): Promise<void> {
  const table = await readTable(file);
  const texts = counted(table.rows.length, wordingOf(model.description).text);

  const column = h("select", {}, ...table.header.map((name, i) => h("option", {}, name || `Column ${i + 1}`)));
  column.selectedIndex = textColumn(table);
  const bar = h("progress", { max: table.rows.length, "aria-label": "Rows done" });
  const status = h("p", { role: "status" });
  const download = h("a", { class: "primary", download: `${file.name.replace(/\.\w+$/, "")}-results.csv` }, "Download results");
  const dialog = h(
    "dialog",
    { class: "card", "aria-labelledby": "batch-title" },
    h("h2", { id: "batch-title" }, file.name),
    h("label", { class: "field" }, "Column to read", column),
    bar,
    status,
    h("div", { class: "actions" }, button({ class: "quiet" }, () => dialog.close(), "Close"), download),
  );

  let run = new AbortController();
  function stop() {
    run.abort();
    URL.revokeObjectURL(download.href);
    download.removeAttribute("href");
  }
  async function start() {
    stop();
    const { signal } = (run = new AbortController());
    bar.value = 0;
    fill(status, `Reading ${texts} on this device…`);
    try {
      const results = await answerTable(model, table, column.selectedIndex, signal, (done) => (bar.value = done));
      download.href = URL.createObjectURL(writeTable(results));
      fill(status, summary(results, texts));
    } catch (error) {
      if (!signal.aborted) fill(status, `Stopped: ${messageOf(error)}`);
    }
  }

  column.addEventListener("change", () => void start());
  dialog.addEventListener("close", () => {
    stop();
    dialog.remove();
  });
  document.querySelector("dialog")?.close();
  document.body.append(dialog);
  dialog.showModal();
  await start();
}

function summary({ identified, failed }: Results, texts: string): string {
  const failures = failed > 0 ? ` ${count(failed)} could not be read; the error column says why.` : "";
  return `Identified ${count(identified)} of ${texts}.${failures}`;
}
