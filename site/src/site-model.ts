// The model that is published beside the page. The server's copy comes first,
// so that a new one is picked up at once. A copy is saved for offline use only
// after it has loaded, so nothing broken is ever kept.
import { load, type Progress, type WorkerModel } from "takg/worker";
import { messageOf } from "./dom.ts";

export const MODEL_URL = new URL("model.takg", document.baseURI).href;
/** How long a silent server is waited for, when there is a saved copy to use instead. */
const PATIENCE_MS = 4000;

export interface SiteModel {
  model: WorkerModel;
  /** Why the saved copy is in use, when the server answered with something that would not load. */
  warning: string;
}

export async function loadSiteModel(onProgress: (progress: Progress) => void): Promise<SiteModel> {
  // The cache is missing over plain HTTP, and refused in some private windows.
  const cache = await globalThis.caches?.open("takg models").catch(() => undefined);
  const saved = await cache?.match(MODEL_URL);

  const stalled = new AbortController();
  const wait = () => (saved ? window.setTimeout(() => stalled.abort(), PATIENCE_MS) : undefined);
  let timer = wait();
  let response: Response | undefined;
  try {
    response = await fetch(MODEL_URL, { cache: "no-cache", signal: stalled.signal });
    const copy = response.clone();
    const model = await load(response, {
      onProgress(progress) {
        window.clearTimeout(timer);
        timer = wait();
        onProgress(progress);
      },
    });
    window.clearTimeout(timer);
    await cache?.put(MODEL_URL, copy).catch((error) => console.warn(`No offline copy: ${messageOf(error)}`));
    return { model, warning: "" };
  } catch (error) {
    if (!saved) throw error;
    const warning = response ? `Using the model saved on your last visit, because the site's did not load: ${messageOf(error)}` : "";
    return { model: await load(saved), warning };
  }
}
