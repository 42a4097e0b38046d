// Fetches the engine, its network and its tables, and tells how far that has come.
// They are stored gzipped, because not every host compresses.

/** @typedef {?{loaded: number, total: number}} Progress `null` when nothing is under way. */

/** Each file's size as stored. scripts/site.sh fills this in. @type {Record<string, number>} */
const SIZES = {};

/** The files that have arrived. @type {Map<string, Blob>} */
export const files = new Map();
/** @type {Map<string, {loaded: number, done: Promise<Blob>}>} */
const underWay = new Map();
/** @type {((progress: Progress) => void)[]} */
const listeners = [];

/** @param {(progress: Progress) => void} listener */
export function onDownload(listener) {
  listeners.push(listener);
}

function report() {
  const progress = { loaded: 0, total: 0 };
  for (const [name, { loaded }] of underWay) {
    progress.loaded += loaded;
    progress.total += SIZES[name];
  }
  for (const listener of listeners) listener(underWay.size ? progress : null);
}

/** @param {string} name @param {{loaded: number}} count */
async function fetchAndUnpack(name, count) {
  const response = await fetch(new URL(`${name}.packed`, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the host answers ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      count.loaded += chunk.length;
      report();
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).blob();
}

/** A file, fetched once. After a failure the next call tries again. @param {string} name */
export async function download(name) {
  const known = files.get(name) ?? underWay.get(name)?.done;
  if (known) return known;
  const count = { loaded: 0 };
  const done = fetchAndUnpack(name, count)
    .then(
      (file) => (files.set(name, file), file),
      (error) => Promise.reject(Object.assign(new Error(`${name}: ${error.message}`), { name: "DownloadError" })),
    )
    .finally(() => {
      underWay.delete(name);
      report();
    });
  underWay.set(name, Object.assign(count, { done }));
  report();
  return done;
}

export const downloadAll = () => Promise.all(Object.keys(SIZES).map(download));
