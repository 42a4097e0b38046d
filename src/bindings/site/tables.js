// Reads hosted tables by HTTP ranges, and keeps what it has read.
//
// The engine cannot wait for a promise, so the requests are synchronous, and what has been kept
// comes back through the service worker.

import { KEPT_HEADER, TABLES_CACHE, partKey } from "./stores.js";

/** @typedef {import("./notices.js").NoticeKind} NoticeKind */

/** Each table's name and length. */
const LIST = "list.json";
/** A part has a few kilobytes. */
const STALL_MILLISECONDS = 8000;
/** How long a stalled host is left alone, so that not every move waits for it. */
const REST_MILLISECONDS = 60_000;

/** The parts read for this request, with their bytes if they have yet to be kept. @type {Map<string, ArrayBuffer | null>} */
const parts = new Map();
/** The tables that could not be fetched for this request. @type {Set<string>} */
const unreachable = new Set();
/** Those that arrived, and that the engine refused. @type {Set<string>} */
const damaged = new Set();
let hasRanges = false;
let restsUntil = 0;

/** @param {NoticeKind} notice */
const tell = (notice) => postMessage({ notice });

/** @param {string} name */
const urlOf = (name) => new URL(`tables/${encodeURIComponent(name)}`, location.href).href;

/**
 * The host's answer, unless there is a trouble, which the page is told of.
 * @param {string} name @param {string} [range]
 */
function get(name, range) {
  if (performance.now() < restsUntil) return undefined;
  const request = new XMLHttpRequest();
  request.open("GET", urlOf(name), false);
  request.responseType = "arraybuffer";
  request.timeout = STALL_MILLISECONDS;
  if (range) {
    request.setRequestHeader("Range", range);
    // The browser's own cache would serve ranges that the host cannot, and would hold on to damaged parts.
    request.setRequestHeader("Cache-Control", "no-cache");
  }
  const began = performance.now();
  try {
    request.send();
  } catch {
    // Browsers differ in what they throw, so the time tells a stall.
    const hasStalled = performance.now() - began > STALL_MILLISECONDS / 2;
    if (hasStalled) restsUntil = performance.now() + REST_MILLISECONDS;
    return void tell(hasStalled ? "stalled" : "offline");
  }
  if (request.status === (range ? 206 : 200)) return request;
  if (request.status === 200) restsUntil = Infinity;
  return void tell(request.status === 200 ? "noRanges" : "offline");
}

/** @param {string} name @param {number} offset @param {number} length */
function getPart(name, offset, length) {
  const range = `bytes=${offset}-${offset + length - 1}`;
  const request = get(name, range);
  if (!request) return undefined;
  parts.set(partKey(urlOf(name), range), request.getResponseHeader(KEPT_HEADER) ? null : request.response);
  return new Uint8Array(request.response);
}

/** @type {import("../javascript/instance.js").HostedTables} */
export const hostedTables = {
  list() {
    const request = get(LIST);
    return request && new Uint8Array(request.response);
  },
  read(name, offset, length) {
    // A host without ranges would send a whole table, so a small file is tried first.
    hasRanges ||= getPart(LIST, 0, 1) !== undefined;
    const bytes = hasRanges ? getPart(name, offset, length) : undefined;
    if (!bytes) unreachable.add(name);
    return bytes;
  },
  noteFault(name) {
    if (unreachable.has(name)) return;
    damaged.add(name);
    tell("damaged");
  },
};

/** Ends a request: keeps the parts that it fetched, and throws away those of damaged tables. */
export async function keepParts() {
  const read = [...parts];
  const damagedKeys = [...damaged].map((name) => partKey(urlOf(name), ""));
  for (const collection of [parts, unreachable, damaged]) collection.clear();
  // A site without HTTPS has no caches.
  if (read.length === 0 || !("caches" in globalThis)) return;
  const cache = await caches.open(TABLES_CACHE);
  for (const [key, bytes] of read) {
    if (damagedKeys.some((start) => key.startsWith(start))) await cache.delete(key);
    else if (bytes) await cache.put(key, new Response(bytes));
  }
}
