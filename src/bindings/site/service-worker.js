// Keeps one whole version of the site for use offline. A new one takes over once its tabs are closed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// scripts/site.sh fills these in.
const VERSION = "";
/** @type {string[]} */
const FILES = [];

// Other sites on the same host share the store.
const PREFIX = `moara ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function store() {
  const requests = FILES.map((name) => new Request(name, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
