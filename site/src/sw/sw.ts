// The service worker, which keeps the page's own files for offline use. The
// page keeps the model, because only it can tell that one is sound.
declare const self: ServiceWorkerGlobalScope;
/** Set by the build: the folder of assets, and the integrity hash of each file in it. */
declare const BUILD: { folder: string; integrity: Record<string, string> };

const { scope } = self.registration;
// Several sites may share an origin, and so a store of caches.
const CACHE_PREFIX = `takg page ${scope} `;
const CACHE = CACHE_PREFIX + BUILD.folder;
const PAGE = `${scope}index.html`;
const PATIENCE_MS = 4000;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldCaches().then(() => self.clients.claim())));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET") return;
  if (address === scope || address === PAGE) event.respondWith(freshPage(request));
  else if (address.startsWith(`${scope}${BUILD.folder}/`)) event.respondWith(savedAsset(request));
});

async function install(): Promise<void> {
  // A server that goes by dates can answer "not modified" for an error page in the browser's cache.
  await saveFiles("no-cache").catch(() => saveFiles("reload"));
  await self.skipWaiting();
}

/** Saves every file or fails, which leaves the previous version in charge until the next visit. */
async function saveFiles(mode: RequestCache): Promise<void> {
  // Hosts may add to a page, so it has no hash; naming this build's folder shows that it is ours.
  const page = await fetch(PAGE, { cache: mode });
  if (!page.ok || !(await page.clone().text()).includes(BUILD.folder)) throw new Error(`${PAGE} is not this build's page`);

  const cache = await caches.open(CACHE);
  const assets = Object.entries(BUILD.integrity);
  await cache.addAll(assets.map(([name, integrity]) => new Request(`${BUILD.folder}/${name}`, { integrity, cache: mode })));
  // A copy, because a browser will not show a stored response that came through a redirect.
  await cache.put(PAGE, new Response(page.body, page));
}

async function dropOldCaches(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** The server's page, or the saved one when the server is unreachable, failing or silent. */
async function freshPage(request: Request): Promise<Response> {
  const saved = await caches.match(PAGE, { cacheName: CACHE });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!saved) return fresh;
  return Promise.race([
    fresh.then((response) => (response.status < 500 ? response : saved)).catch(() => saved),
    new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, saved)),
  ]);
}

async function savedAsset(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

export {};
