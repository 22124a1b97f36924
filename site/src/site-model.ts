// The model that is published beside the page. The server's copy comes first,
// so that a new one is picked up at once. A copy is saved for offline use only
// after it has loaded, so nothing broken is ever kept.
import { load, type Progress, TakgError, type WorkerModel } from "takg/worker";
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
  const download = (mode: RequestCache) => fetchModel(mode, saved !== undefined, onProgress);
  try {
    // A server that goes by dates can answer "not modified" for an error page in the browser's cache.
    const { model, copy } = await download("no-cache").catch((error: unknown) => {
      if (!(error instanceof TakgError)) throw error;
      return download("reload");
    });
    await cache?.put(MODEL_URL, copy).catch((error) => console.warn(`No offline copy: ${messageOf(error)}`));
    return { model, warning: "" };
  } catch (error) {
    if (!saved) throw error;
    const warning = error instanceof TakgError ? `Using the model saved on your last visit, because the site's did not load: ${error.message}` : "";
    return { model: await load(saved), warning };
  }
}

/** Loads the server's model. It throws a TakgError only if the server answered, and did not fall silent. */
async function fetchModel(cache: RequestCache, impatient: boolean, onProgress: (progress: Progress) => void) {
  const stalled = new AbortController();
  let timer: number | undefined;
  const expectMore = (more: boolean) => {
    window.clearTimeout(timer);
    if (more && impatient) timer = window.setTimeout(() => stalled.abort(), PATIENCE_MS);
  };
  expectMore(true);
  try {
    const response = await fetch(MODEL_URL, { cache, signal: stalled.signal });
    const copy = response.clone();
    const model = await load(response, {
      onProgress(progress) {
        // Once the file is in, a slow start is no fault of the server's.
        expectMore(progress.loaded !== progress.total);
        onProgress(progress);
      },
    });
    return { model, copy };
  } catch (error) {
    stalled.signal.throwIfAborted();
    throw error;
  } finally {
    expectMore(false);
  }
}
