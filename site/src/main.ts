// The page's entry point: it loads a model, and hands the page to it.
import { load, type WorkerModel } from "takg/worker";
import { showAbout } from "./about.ts";
import { runBatch } from "./batch/dialog.ts";
import { button, byId, fill, messageOf } from "./dom.ts";
import { Editor } from "./editor/editor.ts";
import { acceptDrops, chooseFile } from "./files.ts";
import { loadSiteModel, MODEL_URL } from "./site-model.ts";
import { loading, notify, problem } from "./states.ts";
import { wordingOf } from "./wording.ts";
import { Workspace } from "./workspace.ts";

const editor = new Editor();
const output = byId("output");
const csvButton = byId<HTMLButtonElement>("open-csv");
let current: WorkerModel | undefined;
let chosen: File | undefined;

function use(model: WorkerModel, source: string): void {
  current?.dispose();
  current = model;
  const wording = wordingOf(model.description);
  const workspace = new Workspace(model, source, wording, editor);
  showAbout(model.description, wording, (text) => (editor.text = text));
  fill(output, workspace.element);
  csvButton.disabled = false;
  editor.onChange = workspace.refresh;
  workspace.refresh();
}

async function openSiteModel(): Promise<void> {
  const { element, onProgress } = loading();
  fill(output, element);
  try {
    const { model, warning } = await loadSiteModel(onProgress);
    // The reader may have opened a model of their own meanwhile.
    if (current) return model.dispose();
    use(model, MODEL_URL);
    if (warning) notify(warning);
  } catch (error) {
    const retry = button({ class: "primary" }, () => void openSiteModel(), "Try again");
    if (!current) fill(output, problem("The model did not load", messageOf(error), retry));
  }
}

async function openModel(file: File): Promise<void> {
  chosen = file;
  const model = await load(file);
  // A smaller file, chosen later, may have loaded first.
  if (file === chosen) use(model, file.name);
  else model.dispose();
}

async function openTable(file: File): Promise<void> {
  if (!current) throw new Error("no model has loaded yet");
  await runBatch(file, current);
}

function open(file: File, opener: (file: File) => Promise<void>): void {
  notify("");
  opener(file).catch((error) => notify(`Could not open ${file.name}: ${messageOf(error)}`));
}

byId("open-model").addEventListener("click", () => chooseFile(".takg", (file) => open(file, openModel)));
csvButton.addEventListener("click", () => chooseFile(".csv,.tsv,.txt", (file) => open(file, openTable)));
acceptDrops((file) => open(file, /\.takg$/i.test(file.name) ? openModel : openTable));

// Browsers refuse service workers over plain HTTP and in some private windows. The page then works only online.
navigator.serviceWorker?.register("sw.js").catch((error) => console.warn(`No offline copy: ${messageOf(error)}`));
void openSiteModel();
