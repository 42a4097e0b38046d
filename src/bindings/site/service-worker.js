// Keeps one whole version of the site for use offline. A new one takes over once its tabs are closed.

import { KEPT_HEADER, PREFIX, TABLES_CACHE, partKey } from "./stores.js";
import { FILES, VERSION } from "./version.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const SITE_CACHE = PREFIX + VERSION;

async function store() {
  const requests = FILES.map((name) => new Request(name, { cache: "no-cache" }));
  await (await caches.open(SITE_CACHE)).addAll(requests);
}

async function takeOver() {
  const ours = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const older = ours.filter((name) => name !== SITE_CACHE && name !== TABLES_CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function findKept(request) {
  const range = request.headers.get("Range");
  if (range) {
    const part = await caches.match(partKey(request.url, range), { cacheName: TABLES_CACHE });
    return part && new Response(await part.blob(), { status: 206, headers: { [KEPT_HEADER]: "yes" } });
  }
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return caches.match(url, { cacheName: SITE_CACHE, ignoreVary: true });
}

/** @param {Request} request */
const respond = async (request) => (await findKept(request)) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
