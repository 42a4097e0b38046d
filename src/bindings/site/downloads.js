// Fetches the engine and its data files, and tells how far that has come.
// They are stored compressed, because not every host does that.

import { XzReadableStream } from "xz-decompress";
import { SIZES } from "./build.js";

/** @typedef {?{loaded: number, total: number}} Progress `null` when nothing is under way. */

/** A download that brings nothing for so long has failed. */
const STALL_MILLISECONDS = 15_000;

/** The files that have arrived. @type {Map<string, Blob>} */
export const files = new Map();
/** @type {Map<string, Promise<Blob>>} */
const underWay = new Map();
/** The bytes so far of those under way. @type {Map<string, number>} */
const loaded = new Map();
/** @type {((progress: Progress) => void)[]} */
const listeners = [];

/** @param {(progress: Progress) => void} listener */
export function onDownload(listener) {
  listeners.push(listener);
}

function report() {
  const progress = { loaded: 0, total: 0 };
  for (const [name, bytes] of loaded) {
    progress.loaded += bytes;
    progress.total += SIZES[name];
  }
  for (const listener of listeners) listener(loaded.size ? progress : null);
}

/**
 * The first move waits for the engine, which xz makes a third smaller than gzip does. The data gains little.
 * @param {string} name @param {Blob} packed
 */
function unpack(name, packed) {
  const stream = packed.stream();
  return name.endsWith(".wasm") ? new XzReadableStream(stream) : stream.pipeThrough(new DecompressionStream("gzip"));
}

/** @param {string} name */
async function fetchAndUnpack(name) {
  const controller = new AbortController();
  let watchdog = 0;
  /** @param {number} bytes */
  function count(bytes) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => controller.abort(), STALL_MILLISECONDS);
    loaded.set(name, (loaded.get(name) ?? 0) + bytes);
    report();
  }
  try {
    count(0);
    const response = await fetch(`${name}.packed`, { signal: controller.signal });
    if (!response.ok || !response.body) throw new Error(`the host answers ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, next) {
        count(chunk.length);
        next.enqueue(chunk);
      },
    });
    const packed = await new Response(response.body.pipeThrough(counter)).blob();
    if (packed.size !== SIZES[name]) throw new Error("it has the wrong length");
    return await new Response(unpack(name, packed)).blob();
  } catch (cause) {
    throw Object.assign(new Error(`${name} could not be downloaded`, { cause }), { name: "DownloadError" });
  } finally {
    clearTimeout(watchdog);
    loaded.delete(name);
    report();
  }
}

/** A file, fetched once. After a failure the next call tries again. @param {string} name */
export async function download(name) {
  const known = files.get(name) ?? underWay.get(name);
  if (known) return known;
  const done = fetchAndUnpack(name);
  underWay.set(name, done);
  try {
    files.set(name, await done);
    return done;
  } finally {
    underWay.delete(name);
  }
}

export const downloadAll = () => Promise.all(Object.keys(SIZES).map(download));
